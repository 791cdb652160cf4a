"""The table as it is remembered, in the planes of a shrunken frame."""

from collections import deque
from itertools import chain

import cv2
import numpy as np

from ..reading import Array
from .differences import Light, differences, edges, oddness, usual
from .shapes import Shape, square

SLIP = 0.3  # pixels that the memory may be off by
ANYTHING_STAYS_S = 20.0  # however it moves, before it is part of the table
SNAPSHOTS, SNAPSHOT_EVERY_S = 3, 1.7
SHADOW = 4  # lengths of a die, across what a hand may shade
GHOST = 0.6  # an outline this much fainter than the memory's marks where something was taken away
SAME_GRAIN = 0.6  # a correlation: it is the table, in another light
# In the planes' units.
LIKE_THE_TABLE = 0.15  # from its usual colour
SAME_COLOUR = 0.04  # with the same grain too, it is the table, a little out of place


class Background:
    """Its clock starts at 0."""

    def __init__(self, now: Array) -> None:
        self._planes = now
        self._bare_at = np.zeros(now.shape[1:], np.float32)
        # The memory can take in a hand of the table's colour. These know what it hid.
        self._snapshots = deque([(now[0], np.eye(3))], SNAPSHOTS)
        self._snapped_at = 0.0
        self.strange: Array = np.zeros(now.shape[1:], np.uint8)  # where the picture differs

    def renew(self, now: Array, clock: float) -> None:
        self._planes, self._bare_at[:] = now, clock
        self._snap(now, clock)

    def move(self, camera: Array, now: Array) -> None:
        self._planes = moved_planes(self._planes, camera, now)
        self._bare_at = moved(self._bare_at, camera, self._bare_at)
        for _, since in self._snapshots:
            since[:2] = camera @ since

    def compare(self, now: Array) -> None:
        light = Light.between(self._planes, now, self.strange)
        self.strange = differences(self._planes, now, light, SLIP)
        self._planes = self._planes + light.shift

    def strange_since(self, shape: Shape) -> float:
        return float(self._bare_at[shape.part][shape.inside > 0].min())

    def forget_hands(self, now: Array, die: float) -> None:
        """The memory may hold a hand. A large part that looks more like the table replaces it."""
        colour = usual(now, self.strange)
        odd, was = (cv2.blur(oddness(each, colour), (3, 3)) for each in (now, self._planes))
        limit = np.minimum(GHOST * was, LIKE_THE_TABLE)
        likelier, side = self.strange & cv2.compare(odd, limit, cv2.CMP_LT), square(round(die) // 2)
        if cv2.countNonZero(likelier) < side.size / 2:
            return
        # A chequered cloth is odd in every pixel, but not on the whole.
        broad = np.array([cv2.blur(plane, square(die).shape) for plane in self._planes])
        likelier[odd >= 2 * GHOST * oddness(broad, usual(broad, self.strange))] = 0
        whole = cv2.morphologyEx(likelier, cv2.MORPH_CLOSE, square(1))
        likelier &= cv2.dilate(cv2.erode(whole, side), side, iterations=3)
        np.copyto(self._planes, now, where=likelier > 0)
        self.strange &= ~likelier

    def is_ghost(self, now: Array, shape: Shape, is_hand: bool) -> bool:
        """Whether it is the memory that holds the thing, and the picture that shows the table."""
        whole, inside = now[0], shape.inside
        now, table = now[:, *shape.part], self._planes[:, *shape.part]
        if is_hand:
            change = max(abs(cv2.mean(plane, inside)[0]) for plane in now - table)
            grain, had = _grain(now[0], inside), _grain(table[0], inside)
            if change < SAME_COLOUR and 0.8 < cv2.norm(grain) / (cv2.norm(had) + 1e-6) < 1.25:
                return True
            earlier = (
                moved(x, since[:2], whole * 0, cv2.INTER_LINEAR) for x, since in self._snapshots
            )
            grains = chain([had], (_grain(plane[shape.part], inside) for plane in earlier))
            return any(x @ grain > SAME_GRAIN * cv2.norm(x) * cv2.norm(grain) for x in grains)
        rim = inside > cv2.erode(inside, square(2), borderValue=0)
        sharp, was = (float(edges(each)[rim].sum()) for each in (now, table))
        return sharp < GHOST * was

    def learn(self, now: Array, kept: Array, hands: Array, clock: float, die: float) -> Array:
        """All but what is `kept` apart, and the shadows of hands. Gives what stays apart."""
        kept = cv2.dilate(kept, square(2))  # or a soft edge would creep in by degrees
        kept[self._bare_at < clock - ANYTHING_STAYS_S] = 0
        share = np.float32(1) * (kept == 0)
        if hands.any():
            reach = square(round(SHADOW * die) // 2)
            shaded = cv2.blur(cv2.dilate(hands, reach), reach.shape)
            share *= np.where(self.strange, 1, 1 - shaded * np.float32(1 / 255))
        else:
            self._snap(now, clock)
        self._planes = self._planes + (now - self._planes) * share
        self._bare_at[kept == 0] = clock
        return kept

    def _snap(self, now: Array, clock: float) -> None:
        if clock - self._snapped_at > SNAPSHOT_EVERY_S:
            self._snapshots.appendleft((now[0], np.eye(3)))
            self._snapped_at = clock


def _grain(brightness: Array, inside: Array) -> Array:
    return np.asarray((brightness - cv2.blur(brightness, (7, 7)))[inside > 0])


def moved(plane: Array, camera: Array, beyond: Array, way: int = cv2.INTER_NEAREST) -> Array:
    """`beyond` fills in what the camera did not see before."""
    size, mode = plane.shape[::-1], cv2.BORDER_TRANSPARENT
    return np.asarray(cv2.warpAffine(plane, camera, size, beyond.copy(), way, mode))


def moved_planes(planes: Array, camera: Array, now: Array) -> Array:
    pairs = zip(planes, now, strict=True)
    return np.array([moved(plane, camera, beyond, cv2.INTER_LINEAR) for plane, beyond in pairs])
