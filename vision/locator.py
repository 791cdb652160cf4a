"""Finds what might be a die, at any size, whatever it shows."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from .reading import Box, Picture
from .runtime import open_network
from .scaling import fitted

CELL_PX = 4
SIDES_DIVIDE_BY = 16
FAINTEST_SCORE = 0.1
SAME_BOX, SAME_THING = 0.75, 0.45  # overlaps
MOST_CANDIDATES = 120
WHITE, MOST_GAIN = 230, 6  # dim pictures are brightened, as they were in training


@dataclass(frozen=True)
class Candidate:
    box: Box
    score: float
    is_rival: bool = False  # a likelier box lies over it, though perhaps a badly sized one


class Locator:
    def __init__(self, threads: int, folder: Path | None) -> None:
        self._network = open_network("locator", threads, folder)

    def find(self, picture: Picture) -> list[Candidate]:
        """The likeliest first."""
        sides = long_sides(max(picture.shape[:2]))
        level, found = _brightened(fitted(picture, sides[0])), []
        for side in sides:
            level = fitted(level, side)
            found += self._peaks(level, picture)
        boxes, scores = [one.box for one in found], [one.score for one in found]
        leading = set(cv2.dnn.NMSBoxes(boxes, scores, 0, SAME_THING))
        kept = cv2.dnn.NMSBoxes(boxes, scores, 0, SAME_BOX)[:MOST_CANDIDATES]
        return [Candidate(boxes[at], scores[at], at not in leading) for at in kept]

    def _peaks(self, level: Picture, picture: Picture) -> list[Candidate]:
        height, width = level.shape[:2]
        below, right = -height % SIDES_DIVIDE_BY, -width % SIDES_DIVIDE_BY
        padded = cv2.copyMakeBorder(level, 0, below, 0, right, cv2.BORDER_REPLICATE)
        cells = self._network.run(None, {"pictures": padded[None]})[0][0]
        heat, faintest = cells[0], np.log(FAINTEST_SCORE / (1 - FAINTEST_SCORE))
        if heat.max() <= faintest:
            return []
        rows, columns = np.nonzero((heat > faintest) & (heat == cv2.dilate(heat, np.ones((3, 3)))))
        logit, right_by, down_by, log_width, log_height = cells[:, rows, columns]
        boxes = np.column_stack(
            [columns + 0.5 + right_by, rows + 0.5 + down_by, np.exp(log_width), np.exp(log_height)]
        )
        boxes *= CELL_PX * np.array([picture.shape[1] / width, picture.shape[0] / height] * 2)
        return [
            Candidate(Box.around(*box), score)
            for box, score in zip(boxes.tolist(), (1 / (1 + np.exp(-logit))).tolist(), strict=True)
            if max(box[2:]) < 1.2 * max(picture.shape[:2])
        ]


def long_sides(full: int) -> list[int]:
    """The network finds dice of 10 to 64 pixels, so these sizes overlap and cover the rest."""
    finest = min(max(full // 2, min(full, 640)), 1600)
    return [finest, *(side for side in (640, 256, 96) if side * 1.55 < finest)]


def _brightened(picture: Picture) -> Picture:
    gain = min(WHITE / (1 + int(picture[::4, ::4].max())), MOST_GAIN)
    return cv2.convertScaleAbs(picture, alpha=gain) if gain > 1.05 else picture
