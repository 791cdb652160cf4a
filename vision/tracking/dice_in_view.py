"""The dice that a camera sees. The networks run on what has come to rest, a few times each."""

import itertools
import math
import statistics
from dataclasses import replace

import numpy as np

from ..observation import Sighting
from ..reader import Reader, upright
from ..reader.finding import same_die
from ..reader.quality import Quality
from ..reader.search import Found
from ..reading import Box, Die, Picture
from .changes import Spot
from .patches import Patch

READ_AGAIN_S = 0.16  # a die teeters on its edge for less
SLIP = 0.1  # lengths of a die
THING_KEPT_S, MISSED_S = 2.0, 1.5
LEAST_READS, MOST_READS = 2, 3
WINDOW_MARGIN = 0.7  # lengths of a die
WORTH_FOLLOWING = 0.08  # the chance of being a die, unless something of that size has arrived
WORTH_READING_AGAIN = 0.02
ONE_DIE, TWO_DICE = (0.3, 1.9), (1.6, 3.2)  # the lengths of the spots that they make, in a die's
FROM_THE_END = 0.65  # of such a spot to a die's middle, likewise
WAYS_KEPT = 0.9  # of the evidence for the way up, at each reading: a camera can be turned


class DiceInView:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._ids = reader, itertools.count()
        self._ways = np.zeros(upright.WAYS)
        self._dice: dict[Patch, tuple[Die, float]] = {}  # with the chance of being one
        self.patches: list[Patch] = []
        self.missed: dict[Patch, tuple[float, tuple[Die, float]]] = {}  # with when they went
        self.die_px: float | None = None

    @property
    def dice(self) -> tuple[Die, ...]:
        return tuple(replace(die, box=p.box) for p, die, chance in self._seen() if chance > 0.5)

    @property
    def up(self) -> int:
        return upright.likeliest(self._ways)

    @property
    def sightings(self) -> tuple[Sighting, ...]:
        return tuple(
            Sighting(
                patch.id,
                Box(*(round(length, 1) for length in patch.box)),
                round(chance, 3),
                die.value,
                tuple(round(belief, 3) for belief in die.beliefs),
                "disagree" if patch.turns > 1 else die.doubt,
                round(die.tilt, 4),
                (round(die.normal[0], 3), round(die.normal[1], 3)),
                final=not self._is_unfinished(patch),
            )
            for patch, die, chance in self._seen()
        )

    @property
    def dice_patches(self) -> list[Patch]:
        """Hidden ones too."""
        return [patch for patch in self.patches if self._dice[patch][1] > 0.5]

    @property
    def badly_seen(self) -> list[Patch]:
        """A hand may have been in the way."""
        return [patch for patch, die, _ in self._seen() if patch.by_a_hand and die.doubt]

    @property
    def is_reading(self) -> bool:
        return any(self._is_unfinished(patch) for patch, _, _ in self._seen())

    def read_everywhere(self, picture: Picture, time: float) -> None:
        self.patches = [patch for patch in self.patches if not patch.hidden]
        self._add(picture, time, self._reader.search.everywhere(picture, self._ways), None, [])

    def read_spot(self, picture: Picture, time: float, spot: Spot) -> None:
        box = spot.box
        usual = max(picture.shape[:2]) / 14 if spot.in_hand else 0.8 * min(box[2:])
        die_px = self.die_px or max(usual, 12)
        window = Box.around(*box.centre, *(side + 2 * WINDOW_MARGIN * die_px for side in box[2:]))
        known = [patch.box for patch, _, chance in self._seen() if chance > 0.5]
        suspects = [Box.around(at.real, at.imag, die_px, die_px) for at in _places(spot, die_px)]
        thorough = spot.is_new and not spot.in_hand
        found = self._reader.search.within(
            picture, window, die_px, thorough, suspects, known, self._ways
        )
        before = [*self.patches]
        self._add(picture, time, found, self.die_px, suspects)
        for patch in self.patches:
            patch.by_a_hand |= spot.in_hand and patch not in before

    def follow(self, picture: Picture, time: float, patches: list[Patch]) -> None:
        steps = {patch: patch.follow(picture) for patch in patches}
        shown = [step for patch, step in steps.items() if not patch.hidden]
        drift = min(shown, key=abs, default=0)  # the calmest die's step may be the camera's
        for patch, step in steps.items():
            patch.slip += 0 if patch.hidden else step - drift
            if abs(patch.slip) > SLIP * patch.box.size and self._is_unfinished(patch):
                patch.slip, patch.read_at = 0, time
        self.patches = [
            patch
            for patch in self.patches
            if self._dice[patch][1] > 0.5 or time - patch.read_at < THING_KEPT_S
        ]

    def let_go(self, patches: list[Patch], time: float) -> None:
        """Clearly read dice are looked for a while longer. Anything else is better read anew."""
        for patch in (patch for patch in patches if patch.hidden):
            die, chance = self._dice[patch]
            if chance > 0.5 and not die.doubt:
                self.missed[patch] = time, (die, chance)
        self.patches = [patch for patch in self.patches if patch not in patches]

    def look_for_missed(self, picture: Picture, time: float) -> None:
        """A die from under a resting hand may be part of the table by now, and so no change."""
        self.missed = {p: was for p, was in self.missed.items() if time - was[0] < MISSED_S}
        for patch, (_, weighed) in [*self.missed.items()]:
            patch.follow(picture)
            if patch.hidden:
                continue
            del self.missed[patch]
            if not any(same_die(patch.box, die.box) for die in self.dice):
                self.patches = [*(p for p in self.patches if not same_die(p.box, patch.box)), patch]
                self._dice[patch] = weighed

    def read_again(self, picture: Picture, time: float) -> None:
        due = [
            patch
            for patch, _, _ in self._seen()
            if self._is_unfinished(patch) and time - patch.read_at >= READ_AGAIN_S
        ]
        for patch in due:
            first = patch.finding
            patch.finding = self._reader.search.again(picture, first, patch.box, self._ways)
            later = replace(first, views=patch.finding.views[len(first.views) :])
            are_clear = min(first.faces.max(), later.faces.max()) > 0.9
            patch.reads, patch.read_at = patch.reads + 1, time
            if are_clear and later.face != first.face:  # it tipped over, or cannot be read
                patch.turns, patch.finding = patch.turns + 1, later
                patch.reads = 1 if patch.turns < 2 else MOST_READS
                patch.remember(picture)
            elif self._dice[patch][0].doubt == "unclear":  # it may have been read as it slid
                located = self._reader.search.up_close(picture, later)
                is_better = located.support > first.support + 1
                patch.finding = (
                    located if is_better else replace(located, views=patch.finding.views)
                )
            patch.finding = self._reader.lesson.recalled(picture, patch.finding, patch.box)
        if due:
            self._weigh(picture)

    def _seen(self) -> list[tuple[Patch, Die, float]]:
        return [(patch, *self._dice[patch]) for patch in self.patches if not patch.hidden]

    def _is_unfinished(self, patch: Patch) -> bool:
        die, chance = self._dice[patch]
        wanted = MOST_READS if die.doubt == "unclear" and chance > WORTH_FOLLOWING else LEAST_READS
        return chance > WORTH_READING_AGAIN and patch.reads < wanted

    def _add(
        self, picture: Picture, time: float, found: Found, die_px: float | None, suspects: list[Box]
    ) -> None:
        if found.ways.any():
            self._ways = WAYS_KEPT * self._ways + found.ways
        known = [patch.box for patch, _, chance in self._seen() if chance > 0.5]
        findings = self._reader.recalled(picture, found).findings
        for finding, chance in self._reader.weighing.presences(findings, die_px).items():
            box = finding.box
            is_suspect = any(same_die(box, suspect) for suspect in suspects)
            if (chance > WORTH_FOLLOWING or is_suspect) and not any(
                same_die(box, b) for b in known
            ):
                patch = Patch(next(self._ids), box, finding, time).remember(picture)
                if chance > 0.5 or not patch.is_blank:
                    known.append(box)
                    self.let_go([p for p in self.patches if same_die(p.box, box)], time)
                    self.patches.append(patch)
        self._weigh(picture)

    def _weigh(self, picture: Picture) -> None:
        weighing, quality = self._reader.weighing, Quality(picture.shape[1::-1], 255)
        shown = [patch for patch in self.patches if not patch.hidden]
        chances = weighing.chances([patch.finding for patch in shown], self.die_px)
        dice = [finding for finding, chance in chances.items() if chance > 0.5]
        self._dice = {patch: self._dice[patch] for patch in self.patches if patch.hidden}
        for patch in shown:
            chance = chances[patch.finding]
            self._dice[patch] = (
                weighing.die(patch.finding, chance, dice, quality, self._ways),
                chance,
            )
        if sure := [die.box.size for die in self.dice if not die.doubt]:
            size = statistics.median(sure)
            self.die_px = math.sqrt(size * (self.die_px or size))


def _places(spot: Spot, die_px: float) -> list[complex]:
    """Where dice would lie if they had made the spot."""
    is_one = (spot.is_new or spot.stopped) and ONE_DIE[0] < spot.box.size / die_px < ONE_DIE[1]
    places = [complex(*spot.box.centre)] * is_one
    if spot.ends and TWO_DICE[0] < abs(axis := spot.ends[1] - spot.ends[0]) / die_px < TWO_DICE[1]:
        step = axis / abs(axis) * FROM_THE_END * die_px
        places += [spot.ends[0] + step, spot.ends[1] - step]
    return places
