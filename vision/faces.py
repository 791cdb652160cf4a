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
PIP_LOGIT = -0.7  # a belief of one third
BATCH = 16  # bounds the memory that a heap of dice takes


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

    def view(
        self, picture: Picture, boxes: list[Box], mirrored: bool = False, zoom: float = 1
    ) -> list[View]:
        """Mirroring and zooming change the pixels but not the answer, so they test it."""
        views, margin = [], self._margin / zoom
        for first in range(0, len(boxes), BATCH):
            batch = boxes[first : first + BATCH]
            crops = [cut_square(picture, box, margin, CROP_PX) for box in batch]
            feed = np.stack([cv2.flip(crop, 1) for crop in crops] if mirrored else crops)
            summaries, maps = self._network.run(None, {"pictures": feed})
            for box, summary, heat in zip(batch, summaries, maps, strict=True):
                views.append(self._decode(summary, heat, box, box.size * margin, mirrored))
        return views

    def _decode(self, summary: Array, heat: Array, box: Box, side: float, mirrored: bool) -> View:
        beliefs = np.exp(summary[:7] - summary[:7].max())
        tilted, covered = (1 / (1 + np.exp(-summary[7:9].clip(-30, 30)))).tolist()
        (x, y), way, length = box.centre, -1 if mirrored else 1, side / self._margin
        right, down = (summary[9:11].clip(-1, 1) * length).tolist()
        width, height = (np.exp(summary[11:13].clip(-1, 1)) * length).tolist()
        pips = tuple((x + way * side * u, y + side * v) for u, v in _peaks(heat))
        better = Box.around(x + way * right, y + down, width, height)
        up = way * float(summary[13]), float(summary[14])
        return View(beliefs / beliefs.sum(), tilted, covered, better, pips, up)


def _peaks(heat: Array) -> list[tuple[float, float]]:
    """From the crop's middle, in lengths of its side."""
    rows, columns = np.nonzero((heat > PIP_LOGIT) & (heat == cv2.dilate(heat, np.ones((3, 3)))))
    spots = (np.column_stack([columns, rows]) + 0.5) / len(heat) - 0.5
    return [(u, v) for u, v in spots.tolist()]
