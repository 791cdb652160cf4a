"""One thing that might be a die: what the networks' several views of it add up to."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .faces import View
from .locator import Candidate
from .reading import Array, Box

# Beliefs from 0 to 1, chosen on the dev photos.
IS_A_DIE, NEARLY_A_DIE = 0.5, 0.25
SURE_ON_AVERAGE, SURE_IN_EACH_VIEW = 0.9, 0.6
SURE_OF_PLACE = 0.25  # the locator's score
COVERED = 0.5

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
        return for_it / (for_it + (float(self.beliefs[0]) + 0.03) * (1 - placed) ** 2)

    @property
    def is_die(self) -> bool:
        return self.presence > IS_A_DIE

    @property
    def is_covered(self) -> bool:
        return sum(view.covered for view in self.views) > COVERED * len(self.views)

    @property
    def up(self) -> Array:
        return np.asarray(np.mean([view.up for view in self.views], axis=0))

    @cached_property
    def is_clear(self) -> bool:
        """The views agree on a face, and the pips that they counted bear it out."""
        named = [float(view.beliefs[self.value]) for view in self.views]
        counted = sum(len(view.pips) == self.value for view in self.views)
        return (
            min(named) > SURE_IN_EACH_VIEW
            and sum(named) > SURE_ON_AVERAGE * len(named)
            and counted >= 2
            and self.candidate.score > SURE_OF_PLACE
        )

    def hints_at_a_die(self, at_the_edge: bool) -> bool:
        """Of a die that is mostly hidden, or cut off, too little shows to name a face."""
        score, no_die = self.candidate.score, float(self.beliefs[0])
        if self.is_covered:
            return no_die < 0.35 or (at_the_edge and score > 0.2 and no_die < 0.8)
        return score > 0.45 and no_die < 0.75

    def with_view(self, view: View) -> "Finding":
        return Finding(self.candidate, (*self.views, view))


def same_die(first: Box, second: Box) -> bool:
    inside = first.shared_area(second) / min(first.area, second.area)
    return first.overlap(second) > SAME_DIE or inside > PART_OF_A_DIE


def fits_among(box: Box, dice: list[Finding]) -> bool:
    """Whether it could be one more of these dice: of their size, and none of them."""
    sized = (LIKE_SIZE[0] < box.size / die.box.size < LIKE_SIZE[1] for die in dice)
    return not dice or (any(sized) and not any(same_die(box, die.box) for die in dice))


def distinct(findings: list[Finding]) -> list[Finding]:
    """The dice among them, without any part or double of a likelier one."""
    kept: list[Finding] = []
    for found in sorted(findings, key=lambda found: -found.presence):
        if found.is_die and not any(same_die(found.box, other.box) for other in kept):
            kept.append(found)
    return kept
