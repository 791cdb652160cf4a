"""Tells a hand from the table: it was not there before, and it reaches in from the edge."""

import math
from collections import deque
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from ..reading import Array, Box
from .glance import Glance, Overlay, differences

KEEP_EVERY_S, KEPT = 0.7, 14
USUAL_SHARE = 0.3  # of the kept glances must show a thing for it to be part of the table
THROWS_KEPT, THROWS_AGREEING = 4, 2
LARGEST_ARM = 0.75  # of the picture; a larger change is another view, not a hand
DIE_RADIUS = 0.68  # in box lengths


class TableMemory:
    """How the table has looked lately, and how it looked at the last few throws."""

    def __init__(self) -> None:
        self._lately: deque[Glance] = deque(maxlen=KEPT)
        self._at_throws: deque[Glance] = deque(maxlen=THROWS_KEPT)
        self._kept_at = -math.inf

    def note(self, glance: Glance, time: float) -> None:
        if time - self._kept_at >= KEEP_EVERY_S:
            self._lately.append(glance)
            self._kept_at = time

    def note_throw(self, glance: Glance) -> None:
        self._at_throws.append(glance)

    def hand_around(
        self, now: Glance, boxes: Sequence[Box], since: float, reach: float, share: float
    ) -> bool:
        """Whether a hand fills that share of the ring within `reach` box lengths of the dice.

        Only glances from before `since`, when the dice came, can say what the table looks like.
        """
        dice = now.discs(boxes, DIE_RADIUS)
        ring = now.discs(boxes, reach) & ~dice
        enough, strange = share * np.count_nonzero(ring), np.ones_like(ring)
        rim = np.pad(np.zeros_like(ring[1:-1, 1:-1]), 1, constant_values=True)
        for familiar, unseen in self._familiar(now, since):
            strange &= ~familiar
            rim |= unseen
            if np.count_nonzero(strange & ring) <= enough:
                return False
        return bool(np.count_nonzero(_arms(strange & ~dice, rim) & ring) > enough)

    def _familiar(self, now: Glance, since: float) -> Iterator[tuple[Array, Array]]:
        """Ever larger masks of what is known to be table, so that a caller can stop early."""
        lately = [glance for glance in self._lately if glance.time < since]
        groups = [
            (list(self._at_throws), THROWS_AGREEING),
            (lately, max(math.ceil(USUAL_SHARE * len(lately)), 1)),
        ]
        for glances, needed in groups:
            votes = np.zeros(now.small.shape[:2], np.uint8)
            for glance in dict.fromkeys(glances) if len(glances) >= needed else ():
                overlay = Overlay(glance, now)
                same = ~differences(overlay, now)[1]
                votes += same * np.uint8(glances.count(glance))
                yield votes >= needed, overlay.unseen


def _arms(strange: Array, rim: Array) -> Array:
    solid = cv2.morphologyEx(strange.view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    if solid.mean() > LARGEST_ARM:
        return np.zeros_like(strange)
    joined = cv2.dilate(solid, np.ones((5, 5), np.uint8))  # a hand's outline breaks up easily
    labels = cv2.connectedComponents(joined)[1]
    return np.asarray(np.isin(labels, labels[rim]) & (solid > 0))
