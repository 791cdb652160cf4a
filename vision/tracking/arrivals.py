"""Where something of a die's size has appeared. The locator can miss a die on a busy mat."""

from collections.abc import Sequence

import cv2
import numpy as np

from ..reading import Box
from .glance import Glance, Overlay, differences

ONE_DIE = 0.25, 1.35  # a blot's area, in squares of a die's box
TWO_DICE = 0.8, 2.8
ELONGATED = 1.45
MOST_PLACES = 6


def arrivals(now: Glance, earlier: Sequence[Glance], die_px: float) -> list[Box]:
    """Boxes on whatever differs from most of the earlier glances."""
    votes = np.zeros(now.small.shape[:2], np.uint8)
    for glance in earlier:
        votes += differences(Overlay(glance, now), now)[0]
    changed = cv2.morphologyEx(
        (2 * votes > len(earlier)).view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)
    )
    square, boxes = (die_px * now.scale) ** 2, []
    for outline in cv2.findContours(changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), (width, height), degrees = cv2.minAreaRect(outline)
        area, length = cv2.contourArea(outline) / square, max(width, height)
        shifts = [0.0] * (ONE_DIE[0] < area < ONE_DIE[1])
        if TWO_DICE[0] < area < TWO_DICE[1] and length > ELONGATED * min(width, height):
            shifts = [-0.23 * length, 0.23 * length]
        way = np.radians(degrees + 90 * (height > width))
        for shift in shifts:
            right, down = x + 0.5 + shift * np.cos(way), y + 0.5 + shift * np.sin(way)
            boxes.append(Box.around(right / now.scale, down / now.scale, die_px, die_px))
    return boxes[:MOST_PLACES]
