"""The cheap detector that runs on every frame: what moves, and what is not the table."""

import math
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from ..observation import Mover, Region
from ..reading import Array, Box, Picture
from ..scaling import resized
from .background import Background, moved, moved_planes
from .camera_motion import camera_motion, relief
from .differences import Light, differences, faint_differences, planes
from .movers import movers
from .shapes import Shape, shapes, solid, square

# Of the shrunken frame: its long side, and the least of a die.
SHORTEST_SIDE_PX, LONGEST_SIDE_PX, DIE_PX = 128, 480, 8
STEADY, SHAKY = 0.08, 0.3  # pixels that a frame may be off by
QUIET_PIXELS = 3  # fewer changed ones are noise
SMALL_DIE_PX, LARGE_DIE = 30, 1 / 14  # until one has been seen; the latter of the picture
SPECK, HAND = 0.08, 5.0  # areas of a die
THING_STAYS_S, HAND_STAYS_S = 0.8, 6.0  # still, before it is part of the table
PATIENCE_S = 0.4  # after that, a small thing is read even if it seems to move


@dataclass(frozen=True)
class Spot:
    """A place that has come to rest and has not been read."""

    box: Box
    in_hand: bool
    is_new: bool  # something has arrived, rather than left
    may_hide_a_die: bool = False  # one lay there, or something small moved there
    ends: tuple[complex, ...] = ()  # of a thing that lies apart
    stopped: bool = False  # something small stopped moving there, and left no region

    @property
    def is_promising(self) -> bool:
        is_compact = self.box.size < 3 * min(self.box[2:])
        return self.may_hide_a_die or (self.is_new and is_compact and not self.in_hand)


@dataclass(frozen=True)
class Change:
    regions: tuple[Region, ...] = ()
    movers: tuple[Mover, ...] = ()
    spots: tuple[Spot, ...] = ()
    camera: Array | None = None
    everything: bool = False  # the light or the view changed too much to compare


class Changes:
    """Compares a shrunken frame with the last one, and with the background."""

    def __init__(self, picture: Picture, time: float, die_px: float | None) -> None:
        self._start(picture, time, _scale(picture, die_px))

    def _start(self, picture: Picture, time: float, scale: int) -> None:
        self._scale, self._began, self._shaken_at = scale, time, -math.inf
        self.small = self._shrunk(picture)
        self._relief, self._last = relief(self.small), planes(self.small)
        self._background, size = Background(self._last), self.small.shape[:2]
        self._is_calm, self._has_hand, self._clock, self._read_at = True, False, 0.0, 0.0
        self._moved_at = np.zeros(size, np.float32)
        self._moving, self._hands, self._kept = np.zeros((3, *size), np.uint8)
        # A look beside a hand is a hasty one, so the place is read again when the hand has left.
        self._unread, self._unseen = np.zeros((2, *size), np.uint8)
        self._movers: tuple[Mover, ...] = ()

    def update(self, picture: Picture, time: float, die_px: float | None) -> Change:
        self.small, self._clock = self._shrunk(picture), time - self._began
        now, background = planes(self.small), self._background
        light, is_shaky = (
            Light.between(self._last, now, background.strange),
            time - self._shaken_at < 1,
        )
        self._moving = differences(self._last, now, light, SHAKY if is_shaky else STEADY)
        if self._is_calm and cv2.countNonZero(self._moving) < QUIET_PIXELS and not light.is_step:
            self._last = now
            background.renew(now, self._clock)
            if self._scale != (scale := _scale(picture, die_px)):
                self._start(picture, time, scale)
            return Change()

        camera = self._follow_camera(now, is_shaky)
        if camera is not None:
            self._shaken_at, light = time, Light.between(self._last, now, background.strange)
            self._moving = differences(self._last, now, light, SHAKY)
        background.compare(now)
        is_relit = light.is_step and not self._has_hand  # a hand darkens the picture too
        if is_relit or cv2.countNonZero(background.strange) > 0.8 * background.strange.size:
            self._start(picture, time, self._scale)
            return Change(camera=camera, everything=True)

        slip = SHAKY if is_shaky or camera is not None else STEADY
        faint = partial(faint_differences, self._last, now, light, slip)
        self._last, self._moved_at[self._moving > 0] = now, self._clock
        self._unread |= self._moving
        self._unseen |= self._moving
        small = (die_px or SMALL_DIE_PX) / self._scale
        large = (die_px or LARGE_DIE * max(picture.shape[:2])) / self._scale
        if cv2.countNonZero(background.strange) > HAND * large**2 / 2:
            background.forget_hands(now, large)
        regions, spots = self._regions(small, large)
        self._has_hand = any(r.area > 2 * HAND * (large * self._scale) ** 2 for r in regions)
        stopped, self._movers = self._movers, movers(self._moving, faint, small, large, self._scale)
        # A die that hardly differs from the table makes no region, but it was seen to move.
        boxes = [Box.around(x, y, *[1.5 * large * self._scale] * 2) for x, y, *_ in stopped[:3]]
        boxes = [
            box for box in boxes if self.is_quiet(box) and not self._kept[self._part(box)].any()
        ]
        spots += tuple(
            Spot(box, in_hand=False, is_new=False, may_hide_a_die=True, stopped=True)
            for box in boxes
            if len(self._movers) < 2
        )
        self._is_calm = not (regions or self._movers)
        return Change(regions, self._movers, spots, camera)

    def is_quiet(self, box: Box) -> bool:
        part = self._moving[self._part(box)]
        return bool(np.count_nonzero(part) <= 0.1 * part.size)

    def mark_read(self, spot: Spot) -> None:
        self._unseen[self._part(spot.box)], self._read_at = 0, self._clock
        if not spot.in_hand:
            self._unread[self._part(spot.box)] = 0

    def _part(self, box: Box) -> tuple[slice, slice]:
        x, y, width, height = (length / self._scale for length in box)
        rows = slice(max(int(y), 0), max(math.ceil(y + height), 0))
        return rows, slice(max(int(x), 0), max(math.ceil(x + width), 0))

    def _shrunk(self, picture: Picture) -> Picture:
        return resized(picture, *(max(side // self._scale, 4) for side in picture.shape[1::-1]))

    def _follow_camera(self, now: Array, is_shaky: bool) -> Array | None:
        """Moves every memory along with the camera, and gives its motion in the frame's pixels."""
        before, self._relief = self._relief, relief(self.small)
        matrix = camera_motion(before, self._relief, self._hands, is_shaky or not self._has_hand)
        if matrix is None:
            return None
        height, width = now.shape[1:]
        matrix[:, 2] *= width / before.shape[1]
        corners = np.array([(0, 0, 1), (width, height, 1)])
        if np.abs(corners @ matrix.T - corners[:, :2]).max() < 0.2:
            return None

        self._last = moved_planes(self._last, matrix, now)
        self._background.move(matrix, now)
        self._moved_at, self._unread, self._unseen = (
            moved(plane, matrix, plane) for plane in (self._moved_at, self._unread, self._unseen)
        )
        return np.asarray(matrix * (1, 1, self._scale))

    def _regions(self, small: float, large: float) -> tuple[tuple[Region, ...], tuple[Spot, ...]]:
        """`small` and `large` are the least and the most that a die's length may be."""
        background, reach = self._background, small / 6.5
        kept, self._hands = np.zeros((2, *self._hands.shape), np.uint8)
        regions, spots = [], []
        # What is thrown near a moving hand can be read without waiting for the hand.
        ready = (self._unseen & background.strange) > cv2.dilate(self._moving, square(reach))
        for shape in shapes(solid(background.strange, reach), SPECK * small**2):
            is_hand = is_as_large_as_a_hand(shape.area / large**2, shape.at_edge)
            moving = shape.share_of(self._moving)
            is_ghost = moving < 0.1 and background.is_ghost(self._last, shape, is_hand)
            waiting = self._waiting(shape, is_hand, moving, ready)
            is_due = cv2.countNonZero(waiting) >= (0.4 if is_hand else 0.15) * small**2
            if is_due:
                box = Box(*(length * self._scale for length in shape.box_of(waiting)))
                ends = () if is_hand or is_ghost else tuple(x * self._scale for x in shape.ends)
                spots.append(Spot(box, is_hand, not is_ghost, ends=ends))
            stays = 0 if is_ghost else HAND_STAYS_S if is_hand else THING_STAYS_S
            if is_due or moving * shape.area > SPECK * small**2 or self._still_for(shape) <= stays:
                kept[shape.part] |= shape.inside
            if not is_ghost:
                self._hands[shape.part] |= shape.inside * is_hand
                regions.append(self._region(shape, moving, small, large))
        self._kept = background.learn(self._last, kept, self._hands, self._clock, large)
        self._unread &= self._kept
        self._unseen &= self._kept
        return tuple(regions), tuple(spots)

    def _waiting(self, shape: Shape, is_hand: bool, moving: float, ready: Array) -> Array:
        """The part of a shape to read: all of a small one that rests, else what rests of it."""
        since = max(self._read_at, self._background.strange_since(shape))
        if not is_hand and (moving < 0.25 or self._clock - since > PATIENCE_S):
            return shape.inside * (shape.share_of(self._unread) > 0.15)
        return np.asarray(shape.inside * ready[shape.part])

    def _still_for(self, shape: Shape) -> float:
        """Not counting a few pixels of noise."""
        times = self._moved_at[shape.part][shape.inside > 0]
        return self._clock - float(np.partition(times, at := int(0.85 * len(times)))[at])

    def _region(self, shape: Shape, moving: float, small: float, large: float) -> Region:
        outline = (cv2.approxPolyDP(shape.contour, small / 8, True)[:, 0] + 0.5) * self._scale
        area, may_be_a_cup = shape.area * self._scale**2, shape.area > HAND * large**2
        return Region(
            tuple(map(tuple, outline.round().tolist())),
            area,
            round(moving * area),
            shape.at_edge,
            shape.roundness if may_be_a_cup and moving < 0.1 else 0,
        )


def is_as_large_as_a_hand(dice: float, at_edge: bool) -> bool:
    """Several dice and their shadows make a large region too, but it seldom reaches the edge."""
    return dice > HAND * (1 if at_edge else 4)


def _scale(picture: Picture, die_px: float | None) -> int:
    """A power of two, since halving is quick."""
    side = max(picture.shape[:2])
    halvings = math.floor(math.log2(min((die_px or 1) / DIE_PX, side / SHORTEST_SIDE_PX)))
    return int(2 ** max(halvings, math.ceil(math.log2(side / LONGEST_SIDE_PX)), 0))
