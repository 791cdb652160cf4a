"""Small patches of motion, and whether they move alone. A fingertip does not."""

from collections.abc import Callable

import cv2
import numpy as np

from ..observation import Mover
from ..reading import Array, Box
from .shapes import joined, shapes

LEAST_AREA = 0.16  # areas of a die
LONGEST, OWN_SHADOW, AROUND = 4.5, 0.5, 2.0  # lengths of a die
MOST = 12


def movers(
    moving: Array, faint: Callable[[], Array], small: float, large: float, scale: int
) -> tuple[Mover, ...]:
    """`small` and `large` are the least and the most that a die's length may be."""
    found = [
        (shape.area, box)
        for shape in shapes(joined(moving, small / 4), LEAST_AREA * small**2)
        if (box := shape.box_of(shape.inside)).size < LONGEST * large
    ]
    if not found:
        return ()
    sums, die = cv2.integral((faint() | moving) // 255), (small + large) / 2
    return tuple(
        Mover(
            box.centre[0] * scale, box.centre[1] * scale, area * scale**2, _company(sums, box, die)
        )
        for area, box in sorted(found, reverse=True)[:MOST]
    )


def _company(sums: Array, box: Box, die: float) -> float:
    (changed, area), (own, own_area) = (_sum(sums, box, die * x) for x in (AROUND, OWN_SHADOW))
    return round((changed - own) / max(area - own_area, 1), 2)


def _sum(sums: Array, box: Box, margin: float) -> tuple[int, int]:
    """How many pixels within a margin of the box are set, and how many there are."""
    (left, right), (top, bottom) = (
        np.clip((round(start - margin), round(start + length + margin)), 0, side - 1).tolist()
        for start, length, side in zip(box[:2], box[2:], sums.shape[::-1], strict=True)
    )
    inside = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    return int(inside), (right - left) * (bottom - top)
