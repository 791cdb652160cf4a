"""Whether a picture is good enough to trust: a die that cannot be seen lowers no confidence."""

from dataclasses import dataclass
from typing import Literal

import cv2

from ..reading import Picture
from ..scaling import fitted, sampled

DARKEST_HIGHLIGHT = 36  # of 255; below it, dice drown in a cheap sensor's noise
SHARPNESS_SIDE_PX = 480
FAINTEST_EDGE = 4  # grey levels a pixel; a picture with no such edge has nothing to be sharp
LEAST_SHARPNESS = 1.35  # how many times steeper the edges are than after a slight blur


@dataclass(frozen=True)
class Quality:
    size: tuple[int, int]
    highlight: int
    blurred: bool = False

    @classmethod
    def of(cls, picture: Picture, has_dice: bool = True) -> "Quality":
        """Dice that could be read show that it is sharp enough."""
        height, width = picture.shape[:2]
        return cls((width, height), _highlight(picture, 4), not has_dice and is_blurred(picture))

    @property
    def hindrance(self) -> Literal["dark", "blurred"] | None:
        return "dark" if self.highlight < DARKEST_HIGHLIGHT else "blurred" if self.blurred else None


def is_dark(picture: Picture) -> bool:
    return _highlight(picture, 2) < DARKEST_HIGHLIGHT


def _highlight(picture: Picture, smoothing: int) -> int:
    return int(cv2.blur(sampled(picture, 160, 120), (smoothing, smoothing)).max())


def is_blurred(picture: Picture) -> bool:
    """Blurring a sharp picture flattens its steepest edge; a blurred one hardly changes."""
    small = fitted(picture, min(SHARPNESS_SIDE_PX, max(picture.shape[:2])))
    grey = cv2.GaussianBlur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), (3, 3), 0)  # noise is sharp
    steepest, softened = _steepest(grey), _steepest(cv2.GaussianBlur(grey, (0, 0), 2.5))
    return softened > FAINTEST_EDGE and steepest < LEAST_SHARPNESS * softened


def _steepest(grey: Picture) -> float:
    return max(cv2.norm(slopes, cv2.NORM_INF) for slopes in cv2.spatialGradient(grey)) / 8
