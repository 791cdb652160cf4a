"""Follows each die from look to look, to tell when it lies still, and lets the looks vote."""

import math
from collections import Counter, deque
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..reading import Array, Box, Die, Picture
from ..scaling import cut_square

PATCH_PX = 32  # for one length of a die's box
ALIKE = 0.82  # correlation of two patches; a die that turned by ten degrees falls below it

# In lengths of a die's box.
SAME_DIE = 0.8
SEARCH = 1.5  # the side of the square in which a patch is looked for
SLIP = 0.08  # against the other dice, before it has moved
DRIFT_PER_S = 3.5  # of all the dice together, as under a hand-held phone
TURN = 1.5  # in lengths of that drift

MOST_VOTES = 8
CLEAR_VOTE = 0.8  # confidence at which a vote for another face is a disagreement


def _detail(picture: Picture, box: Box, margin: float) -> Array:
    """Pips and edges, without the noise and the light."""
    crop = cut_square(picture, box, margin, round(PATCH_PX * margin))
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return cv2.GaussianBlur(grey, (0, 0), 0.9) - cv2.blur(grey, (9, 9))


@dataclass(frozen=True, eq=False)
class Sighting:
    """A die, and how it and its surroundings looked."""

    die: Die
    detail: Array
    time: float

    @classmethod
    def of(cls, die: Die, picture: Picture, time: float) -> "Sighting":
        return cls(die, _detail(picture, die.box, SEARCH), time)

    def likeness(self, other: "Sighting") -> float:
        return self._match(other.detail)[0]

    def find(self, picture: Picture, x: float, y: float) -> tuple[float, Array]:
        """How like itself it looks near a point, and how far it has gone to get there.

        Pixels tell this far better than boxes do, which jitter when the reader is in doubt.
        """
        box = self.die.box
        likeness, offset = self._match(_detail(picture, Box.around(x, y, *box[2:]), SEARCH))
        return likeness, np.subtract((x, y), box.centre) + offset * box.size

    def at(self, box: Box) -> "Sighting":
        return replace(self, die=replace(self.die, box=box))

    def _match(self, window: Array) -> tuple[float, Array]:
        rim = (len(self.detail) - PATCH_PX) // 2 + 2
        scores = cv2.matchTemplate(window, self.detail[rim:-rim, rim:-rim], cv2.TM_CCOEFF_NORMED)
        _, best, _, place = cv2.minMaxLoc(scores)
        return best, np.subtract(place, rim) / PATCH_PX


class Track:
    """One die that stays in one place, though it may be spinning there."""

    def __init__(self, first: Sighting) -> None:
        self.since = first.time  # when it last moved or turned
        self._seen = deque([first], MOST_VOTES)
        self._slip = np.zeros(2)

    @property
    def last(self) -> Sighting:
        return self._seen[-1]

    @property
    def votes(self) -> list[Die]:
        return [seen.die for seen in self._seen if seen.time >= self.since]

    @property
    def disagrees(self) -> bool:
        value = self.voted().die.value
        others = [die for die in self.votes if die.value != value]
        return 4 * len(others) > len(self.votes) or any(d.confidence > CLEAR_VOTE for d in others)

    def voted(self) -> Sighting:
        tally = [sum(d.confidence for d in self.votes if d.value == face) for face in range(7)]
        votes = [die for die in self.votes if die.value == np.argmax(tally)]
        doubts = [die.doubt for die in votes if die.doubt]
        doubt = Counter(doubts).most_common()[0][0] if 2 * len(doubts) > len(votes) else None
        tilt = sum(die.tilt for die in self.votes) / len(self.votes)
        die = replace(votes[-1], box=self.last.die.box, doubt=doubt, tilt=tilt)
        return replace(self.last, die=die)

    def follow(self, sighting: Sighting, likeness: float, slip: Array) -> None:
        self._slip = 0.7 * self._slip + slip  # so that rounding never adds up
        if likeness < ALIKE or math.hypot(*self._slip) > SLIP * sighting.die.box.size:
            self.since, self._slip = self._flickering_since(sighting), np.zeros(2)
        self._seen.append(sighting)

    def _flickering_since(self, sighting: Sighting) -> float:
        """A face that comes back, unmoved and unturned, is a bad picture and not a moving die."""
        for seen in list(self._seen)[-4:-1] if self.last.die.value != sighting.die.value else ():
            unmoved = seen.die.box.dice_from(sighting.die.box) < SLIP
            if unmoved and seen.likeness(sighting) > ALIKE:
                return min(seen.time, self.since)
        return sighting.time


def follow(tracks: list[Track], sightings: list[Sighting], picture: Picture) -> list[Track]:
    """A track for each sighting, and for each sure die that the reader overlooked this once."""
    pairs: dict[Sighting, Track] = {}
    gaps = [(t.last.die.box.dice_from(s.die.box), t, s) for t in tracks for s in sightings]
    for gap, track, sighting in sorted(gaps, key=lambda entry: entry[0]):
        if gap < SAME_DIE and sighting not in pairs and track not in pairs.values():
            pairs[sighting] = track
    found = {new: old.last.find(picture, *new.die.box.centre) for new, old in pairs.items()}
    drift = _drift(pairs, found)
    overlooked = [
        track
        for track in tracks
        if track not in pairs.values()
        and not track.voted().die.doubt
        and track.last.find(picture, *track.last.die.box.centre)[0] > ALIKE
    ]
    for sighting, (likeness, step) in found.items():
        # A hand-held camera also turns, which moves far dice against each other.
        pairs[sighting].follow(sighting, likeness, _shortened(step - drift, TURN * drift))
    return [pairs.get(sighting) or Track(sighting) for sighting in sightings] + overlooked


def _shortened(step: Array, by: Array) -> Array:
    length = math.hypot(*step)
    return step * max(1 - math.hypot(*by) / length, 0) if length else step


def _drift(pairs: dict[Sighting, Track], found: dict[Sighting, tuple[float, Array]]) -> Array:
    """The calmest die's step is the camera's, if a camera could have made it."""
    steps = {new: step for new, (likeness, step) in found.items() if likeness > ALIKE}
    if steps:
        calmest = min(steps, key=lambda sighting: math.hypot(*steps[sighting]))
        elapsed = calmest.time - pairs[calmest].last.time
        if math.hypot(*steps[calmest]) <= DRIFT_PER_S * elapsed * calmest.die.box.size:
            return steps[calmest]
    return np.zeros(2)
