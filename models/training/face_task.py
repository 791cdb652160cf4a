"""What the face reader is shown, and what it is asked to answer."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from torch import Tensor
from torch.nn import functional

from .heat import focal_loss
from .networks import CROP_MARGIN, CROP_PX, PIP_STRIDE
from .render import lens
from .render.chance import Array, Chance
from .render.scene import Shot, Truth
from .render.subjects import CLOSE_UP_DIE_PX, CLOSE_UP_PX

DIE_PX = CROP_PX / CROP_MARGIN
CELLS = CROP_PX // PIP_STRIDE
GRID = np.arange(CELLS, dtype=np.float32) + 0.5
OVERHEAD = math.sin(math.radians(25))  # a view this steep looks natural any way up
PHOTO_SHARE, MISTAKE_SHARE = 0.07, 0.11


@dataclass
class Wanted:
    """The right answers for one crop. NaN marks an answer that is unknown, and so not asked."""

    value: int
    value_weight: float = 1
    tilted: float = math.nan
    covered: float = math.nan
    box: tuple[float, ...] = (math.nan,) * 4
    up: tuple[float, ...] = (math.nan,) * 2
    pips: Array | None = None

    def arrays(self) -> tuple[Array, Array]:
        numbers = [self.value, self.value_weight, self.tilted, self.covered, *self.box, *self.up]
        heat = np.full((CELLS, CELLS), math.nan if self.pips is None else 0, np.float32)
        for x, y in [] if self.pips is None else np.clip(self.pips / PIP_STRIDE, 0, CELLS - 0.01):
            bump = np.outer(*(np.exp(-((GRID - at) ** 2) / 1.3) for at in (y, x)))
            np.maximum(heat, bump, out=heat, casting="same_kind")
            heat[int(y), int(x)] = 1
        return np.array(numbers, np.float32), heat


@dataclass
class FaceTask:
    close_ups: list[Shot]
    photos: list[Shot]  # real dice: their pips' places and their normals are unknown
    mistakes: list[Shot]  # what a half-trained locator took for dice

    def example(self, chance: Chance) -> tuple[Array, ...]:
        pool = self.close_ups
        if self.photos and chance.odds(PHOTO_SHARE):
            pool = self.photos
        elif self.mistakes and chance.odds(MISTAKE_SHARE):
            pool = self.mistakes
        shot = chance.choice(pool)
        die = shot.dice[0] if shot.dice else None
        zoom, slip = chance.scale(0.84, 1.22), chance.choice([0.03, 0.07])
        if die and chance.odds(0.025):  # one pip or one side of a die is not a die
            die, zoom, slip = None, chance.uniform(2.3, 5), 0.4
        warp = _random_warp(chance, die, zoom, slip)
        crop = cv2.warpAffine(shot.picture, warp, (CROP_PX,) * 2, borderMode=cv2.BORDER_REPLICATE)
        wanted = _wanted(die, warp) if die else Wanted(0)
        crop = _as_filmed(chance, crop, min(die.contrast, 90) if die else 60)
        if chance.odds(0.04 if die else 0.12):
            _cut_by_edge(chance, crop, wanted)
        return crop, *wanted.arrays()

    @staticmethod
    def loss(answer: tuple[Tensor, Tensor], wanted: Tensor, heat: Tensor) -> Tensor:
        summary, pips = answer
        value, weight = wanted[:, 0].long(), wanted[:, 1]
        known, rest = ~wanted[:, 2:].isnan(), wanted[:, 2:].nan_to_num()
        naming = functional.cross_entropy(
            summary[:, :7], value, reduction="none", label_smoothing=0.004
        )
        being_a_die = summary[:, :7].logsumexp(1) - summary[:, 1:7].logsumexp(1)
        flags = functional.binary_cross_entropy_with_logits(
            summary[:, 7:9], rest[:, :2], reduction="none"
        )
        shape = functional.smooth_l1_loss(summary[:, 9:], rest[:, 2:], reduction="none", beta=0.03)
        each = weight * naming + 0.5 * (1 - weight) * being_a_die
        each = each + 0.6 * (flags * known[:, :2]).sum(1) + (shape * known[:, 2:]).sum(1)
        return each.mean() + focal_loss(pips, heat.nan_to_num(), ~heat.isnan())


def _random_warp(chance: Chance, die: Truth | None, zoom: float, slip: float) -> Array:
    """From a close-up to a crop that is about as badly placed as the locator's."""
    degrees = chance.gauss(0, 4)
    if die is None or np.hypot(*die.up) < OVERHEAD:
        degrees += 90 * chance.randrange(4)
    linear = cv2.getRotationMatrix2D((0, 0), degrees, zoom * DIE_PX / CLOSE_UP_DIE_PX)[:, :2]
    stretch = chance.scale(0.93, 1.07)
    linear = linear * [[chance.choice([-1, 1]) * stretch], [1 / stretch]]
    middle = [(CROP_PX - 1) / 2 + chance.gauss(0, slip * DIE_PX) for _ in range(2)]
    return np.column_stack([linear, middle - linear.sum(axis=1) * (CLOSE_UP_PX - 1) / 2])


def _wanted(die: Truth, warp: Array) -> Wanted:
    def moved(points: Array) -> Array:
        return np.asarray((points - 0.5) @ warp[:, :2].T + warp[:, 2] + 0.5)

    size = np.sqrt(warp[:, :2] ** 2 @ die.box[2:] ** 2)
    turn = warp[:, :2] / np.linalg.norm(warp[:, :2], axis=1, keepdims=True)
    whole = die.top_seen > 0.9
    return Wanted(
        die.value,
        value_weight=0.1 if not whole else 0.3 if die.tilted else 1,
        tilted=die.tilted if whole else math.nan,
        covered=0 if whole else 1 if die.top_seen < 0.85 else math.nan,
        box=(*(moved(die.box[:2]) - CROP_PX / 2) / DIE_PX, *np.log(size / DIE_PX)),
        up=tuple(turn @ die.up),
        pips=moved(die.pips) if len(die.pips) and whole and not die.tilted else None,
    )


def _as_filmed(chance: Chance, crop: Array, contrast: float) -> Array:
    """Small dice get their noise and JPEG loss first, and are enlarged after."""
    if chance.odds(0.6):
        return lens.degrade(chance, crop, DIE_PX, contrast)
    side = round(chance.triangular(27, 62, 44))
    small = cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA)
    small = lens.degrade(chance, small, 0.8 * side / CROP_MARGIN, contrast)
    return cv2.resize(small, (CROP_PX,) * 2)


def _cut_by_edge(chance: Chance, crop: Array, wanted: Wanted) -> None:
    """Past the picture's edge, the reader repeats the last row of pixels."""
    depth = chance.randint(2, 30)
    turned = np.rot90(crop, chance.randrange(4))
    turned[:depth] = turned[depth]
    if wanted.value and depth > 13:
        wanted.value_weight, wanted.pips, wanted.tilted = 0.25, None, math.nan
        wanted.covered = 1 if depth > 23 else math.nan
