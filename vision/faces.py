"""Names the top face in a box, and counts its pips as a second opinion."""

import json
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from .reading import Array, Box, Picture
from .runtime import open_network
from .scaling import cut_square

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
        return np.rot90(cv2.flip(crop, 1) if self.mirrored else crop, self.turns)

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
            for box, summary, heat in zip(batch, summaries, maps, strict=True):
                views.append(self._decode(summary, heat, box, pose))
        return views

    def _decode(self, summary: Array, heat: Array, box: Box, pose: Pose) -> View:
        beliefs = np.exp(summary[:7] - summary[:7].max())
        tilted, covered = (1 / (1 + np.exp(-summary[7:9].clip(-30, 30)))).tolist()
        (x, y), length = box.centre, box.size / pose.zoom
        right, down = pose.undone(*(summary[9:11].clip(-1, 1) * length).tolist())
        width, height = pose.undone(*(np.exp(summary[11:13].clip(-1, 1)) * length).tolist())
        better = Box.around(x + right, y + down, abs(width), abs(height))
        side, spots = length * self._margin, (pose.undone(*spot) for spot in _peaks(heat))
        pips = tuple((x + side * u, y + side * v) for u, v in spots)
        up = pose.undone(*summary[13:15].tolist())
        return View(beliefs / beliefs.sum(), tilted, covered, better, pips, up)


def _peaks(heat: Array) -> list[tuple[float, float]]:
    """From the crop's middle, in lengths of its side."""
    rows, columns = np.nonzero((heat > PIP_LOGIT) & (heat == cv2.dilate(heat, np.ones((3, 3)))))
    spots = (np.column_stack([columns, rows]) + 0.5) / len(heat) - 0.5
    return [(u, v) for u, v in spots.tolist()]
