"""Follows each die from look to look, to tell when it lies still, and lets the looks vote."""

import math
from collections import Counter, deque
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..reading import Array, Box, Die, Picture
from ..scaling import cut_square

PATCH_PX, PATCH_SLACK_PX = 36, 3
ALIKE = 0.82  # correlation of two patches; a die that turned by ten degrees falls below it

# In lengths of a die's box.
SAME_DIE = 0.8
SLIP = 0.1  # against the other dice, before it has moved
DRIFT_PER_S = 3.5  # of all the dice together, as under a hand-held phone

MOST_VOTES = 8
CLEAR_VOTE = 0.8  # confidence at which a vote for another face is a disagreement


@dataclass(frozen=True, eq=False)
class Sighting:
    """A die, and how it looked."""

    die: Die
    patch: Array
    time: float

    @classmethod
    def of(cls, die: Die, picture: Picture, time: float) -> "Sighting":
        crop = cut_square(picture, die.box, 1.1, PATCH_PX).astype(np.float32)
        detail = cv2.GaussianBlur(crop, (0, 0), 0.9) - cv2.blur(crop, (9, 9))
        return cls(die, cv2.cvtColor(detail, cv2.COLOR_BGR2GRAY), time)

    def likeness(self, other: "Sighting") -> float:
        middle = other.patch[PATCH_SLACK_PX:-PATCH_SLACK_PX, PATCH_SLACK_PX:-PATCH_SLACK_PX]
        return float(cv2.matchTemplate(self.patch, middle, cv2.TM_CCOEFF_NORMED).max())

    def at(self, box: Box) -> "Sighting":
        return replace(self, die=replace(self.die, box=box))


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
        return replace(
            self.last, die=replace(votes[-1], box=self.last.die.box, doubt=doubt, tilt=tilt)
        )

    def follow(self, sighting: Sighting, slip: Array) -> bool:
        """False if the die has left this place."""
        self._slip += slip
        if np.hypot(*self._slip) > SLIP * sighting.die.box.size:
            return False
        if self.last.likeness(sighting) < ALIKE:
            # A face that comes back unturned is a flickering picture, not a moving die.
            earlier = list(self._seen)[-4:-1] if self.last.die.value != sighting.die.value else []
            same = [seen.time for seen in earlier if seen.likeness(sighting) > ALIKE]
            self.since = min(same[0], self.since) if same else sighting.time
        self._seen.append(sighting)
        return True


def follow(tracks: list[Track], sightings: list[Sighting]) -> list[Track]:
    """One track for each sighting: the old one if that die lay still, or else a new one."""
    pairs: dict[Sighting, Track] = {}
    gaps = [(t.last.die.box.dice_from(s.die.box), t, s) for t in tracks for s in sightings]
    for gap, track, sighting in sorted(gaps, key=lambda entry: entry[0]):
        if gap < SAME_DIE and sighting not in pairs and track not in pairs.values():
            pairs[sighting] = track
    steps = {s: np.subtract(s.die.box.centre, t.last.die.box.centre) for s, t in pairs.items()}
    drift = np.zeros(2)
    if steps:
        calmest = min(steps, key=lambda sighting: math.hypot(*steps[sighting]))
        elapsed = calmest.time - pairs[calmest].last.time
        if math.hypot(*steps[calmest]) <= DRIFT_PER_S * elapsed * calmest.die.box.size:
            drift = steps[calmest]
    return [
        pairs[s] if s in pairs and pairs[s].follow(s, steps[s] - drift) else Track(s)
        for s in sightings
    ]
