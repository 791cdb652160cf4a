"""What the glances between two rests show: did a die leave the table, or only slide?"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..reading import Array, Box
from .glance import Glance, Overlay, differences

# In lengths of a die's box.
PATH_RADIUS = 1.05
NEAR_PATH_RADIUS = 2.2  # on a plain table the camera can drift unnoticed
SHADOW_RADIUS = 0.78  # a die, with the darkest of its shadow
CORE_RADIUS = 0.3

LITTER = 0.3  # of a die's area: so much of a bare path may still look different
GONE = 0.35  # of a die's core must look different, for the die to be gone
UNCHANGED = 0.08  # of a spot
SAME_PATTERN = 0.5  # correlation
STILL_THERE = 0.4  # of its contrast with the table
FAINTEST_DIE = 15  # grey levels
MOST_GLANCES = 24


class Evidence:
    """Boxes are in the pixels of the later rest."""

    def __init__(self, before: Overlay, between: Sequence[Glance], faces: list[int]) -> None:
        self._before, self._now = before, before.onto
        self._between = [glance for glance in between if glance is not self._now]
        self._faces = sorted(faces)
        self._compared: dict[Glance, tuple[Overlay, Array, Array, Array]] = {}

    def left(self, value: int, start: Box, end: Box, bystanders: Sequence[Box]) -> bool:
        """Whether the whole way from its old place to its new one was ever bare table.

        A die that slides is on that way at every moment, and so is any hand that hides it.
        """
        now = self._now
        path = now.paths([(start, end)], PATH_RADIUS)
        near_path = now.paths([(start, end)], NEAR_PATH_RADIUS)
        litter = LITTER * (end.size * now.scale) ** 2
        for glance in self._telling:
            overlay, strange, unlike_before, unlike_now = self._compare(glance)
            seen = [
                (now.discs([overlay.place(die.box)], 0.1), die.value == value)
                for die in glance.dice
                if all(overlay.place(die.box).dice_from(other) > 0.5 for other in bystanders)
            ]
            if (
                np.count_nonzero(strange & path) < litter
                and _is_gone(now, start, self._before, overlay, unlike_before)
                and _is_gone(now, end, now, overlay, unlike_now)
                and not any((spot & (near_path if alike else path)).any() for spot, alike in seen)
                and not (start.dice_from(end) < 1 and self._shows_through(overlay, start, end))
            ):
                return True
        return False

    def _shows_through(self, overlay: Overlay, start: Box, end: Box) -> bool:
        """Neither rest shows the table under dice that overlap, and a blurred die is no table."""
        now = self._now
        core = now.discs([end], CORE_RADIUS)
        ring = now.discs([end], PATH_RADIUS) & ~now.discs([start, end], SHADOW_RADIUS)
        if not ring.any():
            return False
        then, die = (
            small[core].mean(axis=0) - small[ring].mean(axis=0)
            for small in (overlay.small, now.small)
        )
        return bool(die @ die > FAINTEST_DIE**2 and then @ die > STILL_THERE * (die @ die))

    def was_there(self, box: Box) -> bool:
        """Whether that spot looks as it did at the last rest, when no die was found on it."""
        spot = self._now.discs([box], 2 * CORE_RADIUS)
        if (spot & self._under_dice[0]).any():
            return False
        unchanged = self._changed[spot].sum() < UNCHANGED * spot.sum()
        return bool(unchanged and _correlation(self._before, self._now, spot) > SAME_PATTERN)

    @cached_property
    def _changed(self) -> Array:
        return differences(self._before, self._now)[0]

    @cached_property
    def tumbled(self) -> bool:
        """Whether a face was clearly seen that lay on top neither before nor after."""
        known = {*self._faces, *(die.value for die in self._now.dice)}
        seen = (die for glance in self._between for die in glance.dice)
        return any(die.doubt is None and die.value not in known for die in seen)

    def were_away(self, spares: int) -> bool:
        """Whether a still picture ever showed none of the dice, but for so many spares."""
        return any(glance.calm and len(glance.dice) <= spares for glance in self._between)

    @cached_property
    def strayed(self) -> bool:
        """Whether a die was seen where none lies now."""
        return any(
            all(
                self._compare(glance)[0].place(seen.box).dice_from(die.box) > 1
                for die in self._now.dice
            )
            for glance in self._telling
            for seen in glance.dice
        )

    @cached_property
    def _telling(self) -> list[Glance]:
        """The emptiest first. One that shows the old faces shows a shaken camera at most."""
        glances = [
            glance
            for glance in reversed(self._between)
            if sorted(die.value for die in glance.dice) != self._faces
        ]
        return sorted(glances, key=lambda glance: len(glance.dice))[:MOST_GLANCES]

    @cached_property
    def _under_dice(self) -> tuple[Array, Array]:
        old = [self._before.place(die.box) for die in self._before.other.dice]
        new = [die.box for die in self._now.dice]
        return self._now.discs(old, SHADOW_RADIUS), self._now.discs(new, SHADOW_RADIUS)

    def _compare(self, glance: Glance) -> tuple[Overlay, Array, Array, Array]:
        """The overlay; what is not table, by either rest; and what differs from each rest."""
        if glance not in self._compared:
            overlay, (old, new) = Overlay(glance, self._now), self._under_dice
            unlike_before, strange_before = differences(self._before, overlay)
            unlike_now, strange_now = differences(self._now, overlay)
            strange = (strange_before | old) & (strange_now | new) & ~(old & new)
            self._compared[glance] = overlay, strange, unlike_before, unlike_now
        return self._compared[glance]


def _is_gone(now: Glance, box: Box, rest: Glance | Overlay, glance: Overlay, unlike: Array) -> bool:
    """By its colour or, for a die of the table's colour, by its pattern."""
    core = now.discs([box], CORE_RADIUS)
    if unlike[core].sum() >= GONE * core.sum():
        return True
    return _correlation(rest, glance, now.discs([box], 2 * CORE_RADIUS)) < SAME_PATTERN


def _correlation(first: Glance | Overlay, second: Glance | Overlay, mask: Array) -> float:
    if not mask.any():
        return 1
    a, b = (view.relief[mask] - view.relief[mask].mean() for view in (first, second))
    return float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-6))
