"""What the locator is shown, and what it is asked to answer."""

from dataclasses import dataclass

import cv2
import numpy as np
from torch import Tensor
from torch.nn import functional

from .heat import focal_loss
from .networks import LOCATOR_STRIDE
from .render import lens
from .render.chance import Array, Chance
from .render.scene import Shot

SIDE = 160
CELLS = SIDE // LOCATOR_STRIDE
GRID = np.arange(CELLS, dtype=np.float32) + 0.5
SMALLEST_PX, LARGEST_PX = 8, 76
TOO_BIG_PX = 100  # a die this big must be passed over: a smaller scale finds it
PHOTO_SHARE = 0.14


@dataclass(frozen=True)
class BoxedPhoto:
    picture: Array
    boxes: Array
    mistakes: Array  # boxes in which a half-trained locator saw a die that is not there


@dataclass
class LocatorTask:
    tables: list[Shot]
    photos: list[BoxedPhoto]

    def example(self, chance: Chance) -> tuple[Array, ...]:
        real = self.photos and chance.odds(PHOTO_SHARE)
        picture, boxes, hidden = self._photo(chance) if real else self._render(chance)
        if chance.odds(0.5):
            picture, boxes[:, 0] = cv2.flip(picture, 1), SIDE - boxes[:, 0]
        if chance.odds(0.2):
            picture, boxes = cv2.transpose(picture), boxes[:, [1, 0, 3, 2]]
        die_px = float(np.median(boxes[:, 2:])) if len(boxes) else 20
        picture = lens.degrade(chance, picture, min(die_px, 50), contrast=110)
        if chance.odds(0.6):  # the reader brightens dim pictures before it looks
            gain = min(230 / (1 + int(picture[::4, ::4].max())), 6)
            picture = cv2.convertScaleAbs(picture, alpha=max(gain, 1))
        return picture, *_targets(boxes, hidden)

    def _render(self, chance: Chance) -> tuple[Array, Array, Array]:
        shot = chance.choice(self.tables)
        side = len(shot.picture)
        window = min(round(SIDE * chance.scale(0.85, 1.25)), side)
        x, y = chance.randint(0, side - window), chance.randint(0, side - window)
        boxes = np.array([die.box for die in shot.dice]).reshape(-1, 4)
        hidden = np.array([die.top_seen < 0.3 or die.contrast < 9 for die in shot.dice], bool)
        picture = cv2.resize(shot.picture[y : y + window, x : x + window], (SIDE, SIDE))
        return picture, (boxes - (x, y, 0, 0)) * SIDE / window, hidden

    def _photo(self, chance: Chance) -> tuple[Array, Array, Array]:
        photo = chance.choice(self.photos)
        height, width = photo.picture.shape[:2]
        x, y, size = chance.uniform(0, width), chance.uniform(0, height), chance.scale(20, 60)
        spots = photo.boxes if chance.odds(0.6) else photo.mistakes
        if len(spots):
            x, y, *sides = chance.choice(list(spots))
            size = max(sides)
        window = int(np.clip(SIDE * size / chance.scale(11, 64), 100, min(width, height)))
        x = int(np.clip(x - window * chance.uniform(0.1, 0.9), 0, width - window))
        y = int(np.clip(y - window * chance.uniform(0.1, 0.9), 0, height - window))
        part = photo.picture[y : y + window, x : x + window]
        picture = cv2.resize(part, (2 * SIDE, 2 * SIDE))
        picture = cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        boxes = (photo.boxes - (x, y, 0, 0)) * SIDE / window
        return picture, boxes, np.zeros(len(boxes), bool)

    @staticmethod
    def loss(answer: Tensor, heat: Tensor, counts: Tensor, box: Tensor) -> Tensor:
        near = heat * (heat > 0.25)
        box_error = functional.smooth_l1_loss(answer[:, 1:], box, reduction="none", beta=0.05)
        box_error = 0.5 * box_error[:, :2].sum(1) + 2 * box_error[:, 2:].sum(1)
        return focal_loss(answer[:, 0], heat, counts) + (box_error * near).sum() / (near.sum() + 1)


def _targets(boxes: Array, hidden: Array) -> tuple[Array, Array, Array]:
    """The heat map, which cells count, and each cell's box."""
    heat, counts = np.zeros((CELLS, CELLS), np.float32), np.ones((CELLS, CELLS), np.float32)
    wanted = np.zeros((4, CELLS, CELLS), np.float32)
    for (x, y, width, height), unseen in zip(boxes / LOCATOR_STRIDE, hidden, strict=True):
        size_px = max(width, height) * LOCATOR_STRIDE
        if size_px > TOO_BIG_PX:
            continue
        spread = max(0.13 * np.sqrt(width * height), 0.55)
        bump = np.outer(*(np.exp(-(((GRID - at) / spread) ** 2) / 2) for at in (y, x)))
        if unseen or not (SMALLEST_PX < size_px < LARGEST_PX and 0 < x < CELLS and 0 < y < CELLS):
            counts[bump > 0.03] = 0
            continue
        bump[int(y), int(x)] = 1
        rows, columns = np.nonzero(bump > np.maximum(heat, 0.25))
        wanted[0, rows, columns], wanted[1, rows, columns] = x - GRID[columns], y - GRID[rows]
        wanted[2:, rows, columns] = np.log([[width], [height]])
        np.maximum(heat, bump, out=heat, casting="same_kind")
    return heat, counts, wanted
