"""Names the top face in a box, and counts its pips as a second opinion."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from ..odds import belief
from ..reading import Array, Box, Picture
from ..scaling import cut_square
from .locator import NEIGHBOURS
from .runtime import open_network

CROP_PX = 64
PIP_LOGIT = -0.5  # a belief of 0.38
BATCH = 8  # bounds the memory that a heap of dice takes
NO_DIE, EMBLEM = 0, 7  # in a view's beliefs, with the six values between them
NEAR_EACH_WAY = np.arange(-1, 11).reshape(4, 3)  # of the twelve directions
LATER_ANSWERS = [-20.0] + [0.0] * 12  # which the first release's network lacks


@dataclass(frozen=True)
class Pose:
    """A way to show a crop: upright, or with other pixels for the same answer."""

    up: int = 0  # the way that is shown as up, in quarter turns clockwise from the picture's top
    mirrored: bool = False
    zoom: float = 1

    def crop(self, picture: Picture, box: Box, margin: float) -> Picture:
        crop = np.rot90(cut_square(picture, box, margin / self.zoom, CROP_PX), self.up)
        return crop[:, ::-1] if self.mirrored else crop

    def undone(self, right: float, down: float) -> tuple[float, float]:
        """A direction in the shown crop, as it lies in the picture."""
        way = complex(-right if self.mirrored else right, down) * 1j ** (self.up % 4)
        return way.real, way.imag

    def ways(self, logits: Array) -> Array:
        """From the twelve directions in the shown crop to the four ways in the picture."""
        shown = np.logaddexp.reduce(log_shares(logits)[NEAR_EACH_WAY] + (-1.5, 0, -1.5), axis=1)
        return np.asarray(shown[(np.arange(4) - self.up) * (-1 if self.mirrored else 1) % 4])


@dataclass(frozen=True)
class View:
    """One network's look at one box."""

    large: bool
    beliefs: Array
    tilted: float
    covered: float
    box: Box  # a better one
    pips: tuple[tuple[float, float], ...]
    normal: tuple[float, float]  # of the top face, rightwards and downwards in the picture
    ways: Array  # the logarithm of the belief that each way is up
    features: Array | None  # of the face's design, with a length of 1; from the large network


class FaceReader:
    def __init__(self, threads: int, folder: Path | None, large: bool) -> None:
        self._large = large
        self._network = open_network("large_faces" if large else "faces", threads, folder)
        self._margin = json.loads(self._network.get_modelmeta().custom_metadata_map["crop_margin"])

    def view(self, picture: Picture, boxes: list[Box], pose: Pose) -> list[View]:
        views = []
        for first in range(0, len(boxes), BATCH):
            batch = boxes[first : first + BATCH]
            crops = np.stack([pose.crop(picture, box, self._margin) for box in batch])
            answers = self._network.run(None, {"pictures": crops})
            views += [self._decode(pose, *each) for each in zip(batch, *answers, strict=True)]
        return views

    def _decode(
        self, pose: Pose, box: Box, numbers: Array, heat: Array, features: Array | None = None
    ) -> View:
        summary = numbers.tolist() + LATER_ANSWERS[len(numbers) - 15 :]
        beliefs = np.exp(log_shares(np.array([*summary[:7], summary[15]])))
        (x, y), length = box.centre, box.size / pose.zoom
        shape = [min(max(number, -1), 1) for number in summary[9:13]]
        right, down = pose.undone(shape[0] * length, shape[1] * length)
        across, tall = pose.undone(math.exp(shape[2]), 0), pose.undone(0, math.exp(shape[3]))
        sides = (length * math.hypot(*pair) for pair in zip(across, tall, strict=True))
        side, spots = length * self._margin, (pose.undone(*spot) for spot in _peaks(heat))
        return View(
            self._large,
            beliefs,
            tilted=belief(summary[7]),
            covered=belief(summary[8]),
            box=Box.around(x + right, y + down, *sides),
            pips=tuple((x + side * u, y + side * v) for u, v in spots),
            normal=pose.undone(*summary[13:15]),
            ways=pose.ways(np.array(summary[16:])),
            features=features,
        )


def log_shares(logits: Array) -> Array:
    return np.asarray(logits - np.logaddexp.reduce(logits))


def _peaks(heat: Array) -> list[tuple[float, float]]:
    """From the crop's middle, in lengths of its side."""
    is_peak, cells = (heat > PIP_LOGIT) & (heat == cv2.dilate(heat, NEIGHBOURS)), len(heat)
    spots = (divmod(at, cells) for at in np.flatnonzero(is_peak).tolist())
    return [((x + 0.5) / cells - 0.5, (y + 0.5) / cells - 0.5) for y, x in spots]
