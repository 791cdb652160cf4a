"""Names the top face in a box, and counts its pips as a second opinion."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from ..reading import Array, Box, Picture
from ..scaling import cut_square
from .locator import NEIGHBOURS
from .runtime import open_network

CROP_PX = 64
PIP_LOGIT = -0.5  # a belief of 0.38
BATCH = 16  # bounds the memory that a heap of dice takes


@dataclass(frozen=True)
class Pose:
    """A way to show a crop that changes its pixels but not its answer, and so tests the answer."""

    mirrored: bool = False
    turns: int = 0  # quarters, anticlockwise
    zoom: float = 1

    def shown(self, crop: Picture) -> Picture:
        crop = cv2.flip(crop, 1) if self.mirrored else crop
        return np.rot90(crop, self.turns) if self.turns else crop

    def undone(self, right: float, down: float) -> tuple[float, float]:
        """A direction in the shown crop, as it lies in the picture."""
        for _ in range(self.turns):
            right, down = -down, right
        return -right if self.mirrored else right, down


@dataclass(frozen=True)
class View:
    """One look at one box."""

    beliefs: Array  # in "no die", then in 1 to 6
    tilted: float
    covered: float
    box: Box  # a better one
    pips: tuple[tuple[float, float], ...]
    up: tuple[float, float]  # the top face's normal, rightwards and downwards in the picture


class FaceReader:
    def __init__(self, threads: int, folder: Path | None) -> None:
        self._network = open_network("faces", threads, folder)
        self._margin = json.loads(self._network.get_modelmeta().custom_metadata_map["crop_margin"])

    def view(self, picture: Picture, boxes: list[Box], pose: Pose) -> list[View]:
        views, margin = [], self._margin / pose.zoom
        for first in range(0, len(boxes), BATCH):
            batch = boxes[first : first + BATCH]
            crops = [pose.shown(cut_square(picture, box, margin, CROP_PX)) for box in batch]
            summaries, maps = self._network.run(None, {"pictures": np.stack(crops)})
            for box, summary, heat in zip(batch, summaries.tolist(), maps, strict=True):
                views.append(self._decode(summary, heat, box, pose))
        return views

    def _decode(self, summary: list[float], heat: Array, box: Box, pose: Pose) -> View:
        odds = [math.exp(logit - max(summary[:7])) for logit in summary[:7]]
        beliefs = np.array(odds) / sum(odds)
        tilted, covered = (0.5 + 0.5 * math.tanh(logit / 2) for logit in summary[7:9])
        (x, y), length = box.centre, box.size / pose.zoom
        shape = [min(max(number, -1), 1) for number in summary[9:13]]
        right, down = pose.undone(shape[0] * length, shape[1] * length)
        width, height = pose.undone(math.exp(shape[2]) * length, math.exp(shape[3]) * length)
        better = Box.around(x + right, y + down, abs(width), abs(height))
        side, spots = length * self._margin, (pose.undone(*spot) for spot in _peaks(heat))
        pips = tuple((x + side * u, y + side * v) for u, v in spots)
        return View(beliefs, tilted, covered, better, pips, pose.undone(*summary[13:15]))


def _peaks(heat: Array) -> list[tuple[float, float]]:
    """From the crop's middle, in lengths of its side."""
    is_peak, cells = (heat > PIP_LOGIT) & (heat == cv2.dilate(heat, NEIGHBOURS)), len(heat)
    spots = (divmod(at, cells) for at in np.flatnonzero(is_peak).tolist())
    return [((x + 0.5) / cells - 0.5, (y + 0.5) / cells - 0.5) for y, x in spots]
