"""Finds what might be a die, at any size, whatever it shows."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from ..reading import Box, Picture
from ..scaling import fitted, sampled
from .runtime import open_network

CELL_PX = 4
SIDES_DIVIDE_BY = 16
FAINTEST_LOGIT = -1.8  # a score of 0.14
BEST_PX = 32  # the size at which the network sees a die best
SAME_BOX, SAME_THING = 0.75, 0.45  # overlaps
NEIGHBOURS = np.ones((3, 3), np.uint8)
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

    def find(self, picture: Picture, die_px: float | None = None) -> list[Candidate]:
        """The likeliest first. If the dice's size is known, one scale is enough."""
        sides = long_sides(full := max(picture.shape[:2]))
        if die_px:
            sides = [max(min(round(full * BEST_PX / die_px), sides[0]), sides[-1])]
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
        fours = padded.reshape(1, len(padded), -1, 3 * CELL_PX)
        blocks = self._network.run(None, {"pictures": fours})[0][0]
        blocks = blocks.reshape(*blocks.shape[:2], 5, 2, 2)  # each holds two rows of two cells
        heat = blocks[:, :, 0].transpose(0, 2, 1, 3).reshape(2 * len(blocks), -1)
        is_peak = (heat > FAINTEST_LOGIT) & (heat == cv2.dilate(heat, NEIGHBOURS))
        rows, columns = np.divmod(np.flatnonzero(is_peak), heat.shape[1])
        peaks = blocks[rows // 2, columns // 2, :, rows % 2, columns % 2]
        logit, right_by, down_by, log_width, log_height = peaks.T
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
    gain = min(WHITE / (1 + int(sampled(picture, 160, 120).max())), MOST_GAIN)
    return cv2.convertScaleAbs(picture, alpha=gain) if gain > 1.05 else picture
