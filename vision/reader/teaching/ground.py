"""The empty table's own marks. They never move, so place and pixels tell them."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from ...examples import CROP_MARGIN, Crop
from ...reading import Array, Box, Picture
from ...scaling import cut_square, resized

SIDE_PX, RIM_PX = 42, 7  # of a crop; and of what is cut off it, and searched instead
BUMPED = 1.5  # lengths of the mark by which the camera may have moved
UNCHANGED = 0.9  # a correlation
STRAYS = 1.2  # standard deviations, at any one place: a die can share a mark's outline


class Ground:
    def __init__(self, crops: Iterable[Crop]) -> None:
        inner = slice(RIM_PX, -RIM_PX)
        self._marks = [(c, resized(c.picture(), SIDE_PX, SIDE_PX)[inner, inner]) for c in crops]

    def holds(self, picture: Picture, box: Box) -> bool:
        side = max(picture.shape[:2])
        place, size = [at / side for at in box.centre], box.size / side
        for crop, mark in self._marks:
            if math.dist(place, crop.place) < BUMPED * crop.size and 0.7 < size / crop.size < 1.4:
                square = Box.around(*box.centre, crop.size * side, crop.size * side)
                if _shows(cut_square(picture, square, CROP_MARGIN, SIDE_PX), mark):
                    return True
        return False


def _shows(around: Picture, mark: Picture) -> bool:
    _, likeness, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(around, mark, cv2.TM_CCOEFF_NORMED))
    if likeness <= UNCHANGED:
        return False
    difference = _standardised(around[y : y + len(mark), x : x + len(mark)]) - _standardised(mark)
    return bool(np.abs(cv2.blur(difference, (3, 3))).mean(axis=2).max() < STRAYS)


def _standardised(picture: Picture) -> Array:
    centred = picture - picture.mean(axis=(0, 1))
    return np.asarray(centred / (centred.std() or 1))
