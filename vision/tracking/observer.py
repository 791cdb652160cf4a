"""From frames to observations. This is the last stage that sees pixels."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from ..observation import UNMOVED, Observation, Region, Trouble
from ..reader import Reader, quality
from ..reading import Box, Die, Picture
from .changes import Change, Changes, Spot, is_as_large_as_a_hand
from .dice_in_view import DiceInView

SHORTEST_GAP_S = 0.055  # 15 frames a second are enough
LONGEST_GAP_S = 1.2  # after more, a whole throw may have gone unseen
SEARCH_S = 3.0  # more, after reading the whole picture: a slow machine would never get further
STALE_S = 0.45  # for so long, a repeated frame is taken for a stall and not for a rest
SEARCH_EVERY_S = 2.0  # between readings of the whole picture
SMALLEST_DIE_PX = 22


@dataclass
class Allowance:
    """Of readings, so that a restless picture cannot use up the processor."""

    most: float
    per_second: float
    _empty_at: float = -math.inf

    def spend(self, time: float) -> bool:
        self._empty_at = max(self._empty_at, time - self.most / self.per_second)
        can = time - self._empty_at >= 1 / self.per_second
        self._empty_at += can / self.per_second
        return can


class Observer:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._view = reader, DiceInView(reader)
        self._changes: Changes | None = None
        self._picture: Picture | None = None
        self._time = self._moved_at = self._searched_at = -math.inf
        self._owes_a_search = False
        self._trouble: Trouble | None = None

    @property
    def dice(self) -> tuple[Die, ...]:
        return self._view.dice

    @property
    def up(self) -> int:
        """The likeliest way up, in quarter turns clockwise from the top of the picture."""
        return self._view.up

    def interrupt(self) -> None:
        self._changes = None

    def observe(self, picture: Picture, time: float) -> Observation | None:
        """None for a frame that has nothing to add."""
        last, elapsed = self._picture, time - self._time
        if last is None or last.shape != picture.shape:
            self._view, self._changes = DiceInView(self._reader), None
        elif self._changes and 0 <= elapsed <= LONGEST_GAP_S + SEARCH_S * (
            self._time == self._searched_at
        ):
            is_stale = time - self._moved_at < STALE_S and np.array_equal(last[::7], picture[::7])
            if elapsed < SHORTEST_GAP_S or is_stale:
                return None
        else:
            self._changes = None
        self._picture, self._time = picture.copy() if picture is last else picture, time
        if self._changes is None:
            return self._start(picture, time)

        change = self._changes.update(picture, time, self._view.die_px)
        if change.everything and quality.is_dark(self._changes.small) != (self._trouble == "dark"):
            return self._start(picture, time)
        if change.movers or any(region.moving for region in change.regions):
            self._moved_at = time
        self._owes_a_search |= change.everything
        if self._trouble != "dark":
            self._read(picture, time, change, self._changes)
        if change.regions or self._trouble:
            self._trouble = self._find_trouble(picture, self._changes, bool(change.spots))
        camera = UNMOVED
        if change.camera is not None:
            a, b, c, d = (round(x, 4) for x in change.camera[[0, 1, 0, 1], [0, 0, 2, 2]].tolist())
            camera = a, b, c, d
        sightings = self._view.sightings
        return Observation(
            time, change.regions, change.movers, sightings, camera, False, self._trouble
        )

    def _start(self, picture: Picture, time: float) -> Observation:
        self._changes, self._view.patches = Changes(picture, time, self._view.die_px), []
        self._view.missed.clear()
        self._promising, self._others = Allowance(24, 5), Allowance(2, 4)
        if not quality.is_dark(self._changes.small):
            self._search(picture, time)
        self._trouble = self._find_trouble(picture, self._changes, True)
        return Observation(time, sightings=self._view.sightings, afresh=True, trouble=self._trouble)

    def _read(self, picture: Picture, time: float, change: Change, changes: Changes) -> None:
        spots = [*change.spots, *self._follow(picture, time, change, changes)]
        may_search = time - self._searched_at >= SEARCH_EVERY_S and not change.everything
        if self._owes_a_search and may_search:
            self._search(picture, time)
        for spot in sorted(spots, key=lambda spot: (not spot.is_new, -spot.box.area)):
            if not self._is_known(spot):
                if not (self._promising if spot.is_promising else self._others).spend(time):
                    continue
                self._view.read_spot(picture, time, spot)
            changes.mark_read(spot)
            self._owes_a_search |= self._may_be_other_dice(spot)
        self._view.read_again(picture, time)

    def _follow(
        self, picture: Picture, time: float, change: Change, changes: Changes
    ) -> list[Spot]:
        """Gives the places to read afresh: where a die has gone from, or a hand has left one."""
        view = self._view
        if change.camera is not None:
            for patch in view.patches:
                patch.move(change.camera)
        hidden, dice = [patch for patch in view.patches if patch.hidden], view.dice_patches
        is_calm = not (change.regions or change.movers or change.everything or view.is_reading)
        view.look_for_missed(picture, time)
        view.follow(picture, time, hidden if is_calm and change.camera is None else view.patches)
        gone = [
            patch
            for patch in [patch for patch in hidden if patch.hidden] + view.badly_seen
            if changes.is_quiet(patch.box) and not self._is_covered(patch.box, change)
        ]
        view.let_go(gone, time)
        return [Spot(p.box, False, not p.hidden, True) for p in gone if p in dice or not p.hidden]

    def _is_covered(self, box: Box, change: Change) -> bool:
        return any(
            is_as_large_as_a_hand(region.area / box.area, region.at_edge) and _holds(region, box)
            for region in change.regions
        )

    def _is_known(self, spot: Spot) -> bool:
        """A die that is followed already fills the spot."""
        return any(die.box.shared_area(spot.box) > 0.6 * spot.box.area for die in self.dice)

    def _may_be_other_dice(self, spot: Spot) -> bool:
        """Something has arrived that no die of the usual size explains."""
        is_explained = any(die.box.shared_area(spot.box) for die in self.dice)
        is_large = min(spot.box[2:]) > 1.8 * (self._view.die_px or math.inf)
        return spot.is_new and not spot.in_hand and is_large and not is_explained

    def _search(self, picture: Picture, time: float) -> None:
        self._view.read_everywhere(picture, time)
        self._owes_a_search, self._searched_at = False, time

    def _find_trouble(self, picture: Picture, changes: Changes, was_read: bool) -> Trouble | None:
        if quality.is_dark(changes.small):
            return "dark"
        if self.dice and max(die.box.size for die in self.dice) < SMALLEST_DIE_PX:
            return "small"
        if any(not die.doubt for die in self.dice):
            return None
        if not was_read and self._trouble != "blurred":
            return None
        return "blurred" if quality.is_blurred(changes.small) else None


def _holds(region: Region, box: Box) -> bool:
    outline = np.array(region.outline, np.float32)
    return cv2.pointPolygonTest(outline, box.centre, True) > -0.7 * box.size
