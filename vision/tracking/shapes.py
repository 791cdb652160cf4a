"""The separate shapes in a mask."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from ..reading import Array, Box

AROUND = np.exp(1j * np.linspace(0, math.tau, 36, endpoint=False))


@dataclass(frozen=True)
class Shape:
    contour: Array
    part: tuple[slice, slice]  # its rows and columns
    inside: Array  # a mask of that part
    area: int
    at_edge: bool

    def share_of(self, mask: Array) -> float:
        return cv2.countNonZero(np.bitwise_and(self.inside, mask[self.part])) / self.area

    def box_of(self, some: Array) -> Box:
        """Around some of its pixels."""
        x, y, width, height = cv2.boundingRect(some)
        return Box(self.part[1].start + x, self.part[0].start + y, width, height)

    @property
    def ends(self) -> tuple[complex, complex]:
        """Of its longest axis."""
        rows, columns = np.nonzero(self.inside)
        places = columns + self.part[1].start + 0.5 + 1j * (rows + self.part[0].start + 0.5)
        steps = places - places.mean()
        axis = np.exp(0.5j * np.angle((steps**2).sum()))
        along = (steps / axis).real
        return places.mean() + axis * along.min(), places.mean() + axis * along.max()

    @property
    def roundness(self) -> float:
        """How much of its widest circle is its own outline."""
        framed = cv2.copyMakeBorder(self.inside, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
        _, radius, _, (x, y) = cv2.minMaxLoc(cv2.distanceTransform(framed, cv2.DIST_L2, 3))
        beyond = complex(x, y) + (1.18 * radius + 0.5) * AROUND
        rows, columns = (
            at.round().astype(int).clip(0, side - 1)
            for at, side in zip((beyond.imag, beyond.real), framed.shape, strict=True)
        )
        return round(float((framed[rows, columns] == 0).mean()), 2)


def shapes(mask: Array, least_area: float) -> Iterator[Shape]:
    for contour in _outlines(mask):
        x, y, width, height = cv2.boundingRect(contour)
        if width * height < least_area:
            continue
        inside = np.zeros((height, width), np.uint8)
        cv2.drawContours(inside, [contour], 0, 255, -1, offset=(-x, -y))
        at_edge = min(x, y, mask.shape[1] - x - width, mask.shape[0] - y - height) <= 0
        if (area := cv2.countNonZero(inside)) >= least_area:
            yield Shape(contour, np.s_[y : y + height, x : x + width], inside, area, at_edge)


def square(reach: float) -> Array:
    return np.ones((2 * round(reach) + 1,) * 2, np.uint8)


def joined(mask: Array, reach: float) -> Array:
    return np.asarray(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, square(reach)))


def solid(mask: Array, reach: float) -> Array:
    """With its holes filled, and without the thin lines that a creeping camera draws on edges."""
    closed = joined(mask, reach)
    cv2.drawContours(closed, _outlines(closed), -1, 255, -1)
    return np.asarray(cv2.morphologyEx(closed, cv2.MORPH_OPEN, square(reach), borderValue=0))


def _outlines(mask: Array) -> list[Array]:
    return [*cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]]
