"""One thing that might be a die: what the networks' several views of it add up to."""

import statistics
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..reading import Array, Box
from .faces import View
from .locator import Candidate

# Beliefs from 0 to 1, chosen on the dev photos.
IS_A_DIE, NEARLY_A_DIE = 0.5, 0.25
SURE_ON_AVERAGE, SURE_IN_EACH_VIEW = 0.9, 0.6
SURE_OF_PRESENCE = 0.8
SCORE_OF_A_HALF = 0.3
COVERED = 0.5
BORNE_OUT = 4  # times the odds of being a die, if the counted pips match the face
ONE_PIP = 0.15  # any speck or hub passes for a 1

SAME_DIE = 0.45  # overlap of two boxes
PART_OF_A_DIE = 0.75  # share of the smaller box that lies in the larger
LIKE_SIZE = 0.55, 1.6  # ratios between dice of one set, near and far


@dataclass(frozen=True, eq=False)
class Finding:
    candidate: Candidate
    views: tuple[View, ...]

    @property
    def box(self) -> Box:
        return self.views[-1].box

    @cached_property
    def beliefs(self) -> Array:
        return np.asarray(sum(view.beliefs for view in self.views) / len(self.views))

    @cached_property
    def value(self) -> int:
        return int(self.beliefs[1:].argmax()) + 1

    @cached_property
    def presence(self) -> float:
        """The belief that it is a die: both networks' odds, multiplied."""
        placed = self.candidate.score
        # A die shows one face. Belief spread thinly over all six comes from a blot.
        for_it = (float(self.beliefs[self.value]) * placed) ** 2
        if self.value == 1:
            for_it *= ONE_PIP
        elif self._counts_agreeing >= 2:
            for_it *= BORNE_OUT
        return for_it / (for_it + (float(self.beliefs[0]) + 0.03) * (1 - placed) ** 2)

    @property
    def is_die(self) -> bool:
        return self.presence > IS_A_DIE

    @property
    def is_covered(self) -> bool:
        return sum(view.covered for view in self.views) > COVERED * len(self.views)

    @cached_property
    def up(self) -> Array:
        return np.asarray(np.add.reduce([view.up for view in self.views]) / len(self.views))

    @cached_property
    def is_clear(self) -> bool:
        """The views agree on a face, and the pips that they counted bear it out."""
        named = [float(view.beliefs[self.value]) for view in self.views]
        return (
            min(named) > SURE_IN_EACH_VIEW
            and sum(named) > SURE_ON_AVERAGE * len(named)
            and self._counts_agreeing >= 2
            and self.presence > SURE_OF_PRESENCE
        )

    @property
    def _counts_agreeing(self) -> int:
        return sum(len(view.pips) == self.value for view in self.views)

    def hints_at_a_die(self, at_the_edge: bool, wary: bool) -> bool:
        """Of a die that is mostly hidden, or cut off, too little shows to name a face."""
        score, no_die = self.candidate.score, float(self.beliefs[0])
        if self.is_covered:
            return no_die < (0.7 if wary else 0.35) or (
                at_the_edge and score > 0.2 and no_die < (0.995 if wary else 0.7)
            )
        return score > 0.45 and no_die < 0.75

    def with_view(self, view: View) -> "Finding":
        return Finding(self.candidate, (*self.views, view))


def same_die(first: Box, second: Box) -> bool:
    inside = first.shared_area(second) / min(first.area, second.area)
    return first.overlap(second) > SAME_DIE or inside > PART_OF_A_DIE


def fits_among(box: Box, dice: list[Finding]) -> bool:
    """Whether it could be one more of these dice: of their size, and none of them."""
    return _like_sized(box, dice) and not any(same_die(box, die.box) for die in dice)


def halves(found: Finding, dice: list[Finding]) -> list[Candidate]:
    """Dice that touch can be found as one thing. These are the places where each might lie."""
    box = found.candidate.box
    if found.is_clear:
        return []
    clear = [die.box.size for die in dice if die.is_clear]
    size = statistics.median(clear) if clear else 0.62 * box.size
    if not 1.25 < box.size / size < 2.4 or (not clear and found.beliefs[0] > 0.98):
        return []
    if clear and not any(box.shared_area(die.box) for die in dice):
        return []
    across, down = (max(side - size, 0) / 2 for side in box[2:])
    ways = [(-1, -1), (1, 1), *[(-1, 1), (1, -1)] * (min(across, down) > 0.1 * size)]
    x, y = box.centre
    boxes = [Box.around(x + right * across, y + low * down, size, size) for right, low in ways]
    return [Candidate(part, SCORE_OF_A_HALF) for part in boxes]


def distinct(findings: list[Finding]) -> list[Finding]:
    """The dice among them, without any part or double of a likelier one."""
    kept: list[Finding] = []
    for found in sorted(findings, key=lambda found: (not found.is_clear, -found.presence)):
        if found.is_die and not any(_is_part(found, other) for other in kept):
            kept.append(found)
    clear = [die for die in kept if die.is_clear]
    return [
        die for die in kept if die.is_clear or die.presence > 0.9 or _like_sized(die.box, clear)
    ]


def _like_sized(box: Box, dice: list[Finding]) -> bool:
    return not dice or any(LIKE_SIZE[0] < box.size / die.box.size < LIKE_SIZE[1] for die in dice)


def _is_part(found: Finding, die: Finding) -> bool:
    """A side face can pass for a die, but the locator hardly believes in it."""
    (x, y, width, height), pips = die.box, found.views[-1].pips
    within = all(x < u < x + width and y < v < y + height for u, v in pips)
    return same_die(found.box, die.box) or (bool(pips) and within and found.candidate.score < 0.45)
