"""What is remembered of a frame that was read, and how two such memories compare."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from ..reading import Array, Box, Die, Picture
from .thumbnails import BLACK, FLAT, UNMOVED, camera_motion, relief

# Logarithms of ratios between two pictures' levels, once the room's light is allowed for.
OTHER_COLOUR = 0.11  # between the channels
OTHER_SHADE = 0.17
DEEPEST_SHADOW, BRIGHTEST_PATCH = 1.2, 0.45
TEXTURE_WINDOW, GRAIN_WINDOW = (9, 9), (13, 13)
FAINTEST_TEXTURE = 7  # the relief's standard deviation
SAME_TEXTURE = 0.5  # correlation


@dataclass(frozen=True, eq=False)
class Glance:
    time: float
    small: Picture
    scale: float  # the thumbnail's pixels for each of the frame's
    dice: tuple[Die, ...]
    calm: bool = False  # nothing had changed since the glance before

    @cached_property
    def relief(self) -> Picture:
        return relief(self.small)

    def discs(self, boxes: Iterable[Box], radius: float) -> Array:
        """A mask of the thumbnail: within so many box lengths of a box's centre."""
        return self.paths([(box, box) for box in boxes], radius)

    def paths(self, ends: Iterable[tuple[Box, Box]], radius: float) -> Array:
        mask = np.zeros(self.small.shape[:2], np.uint8)
        for start, end in ends:
            a, b = ([round(at * self.scale - 0.5) for at in box.centre] for box in (start, end))
            cv2.line(mask, a, b, 1, max(round(2 * radius * end.size * self.scale), 1))
        return mask.view(bool)


class Overlay:
    """One glance laid over another, allowing for the camera's motion between them."""

    def __init__(self, other: Glance, onto: Glance) -> None:
        self.other, self.onto = other, onto
        self._motion = UNMOVED if other is onto else camera_motion(other.relief, onto.relief)

    @property
    def camera_moved(self) -> bool:
        return self._motion is not UNMOVED

    def place(self, box: Box) -> Box:
        """Where a box of the other glance lies now."""
        linear, shift = self._motion[:, :2], self._motion[:, 2]
        x, y = (linear @ box.centre + shift / self.onto.scale).tolist()
        zoom = math.hypot(*linear[0])
        return Box.around(x, y, box.width * zoom, box.height * zoom)

    @cached_property
    def small(self) -> Picture:
        return self._warped(self.other.small, self.onto.small)

    @cached_property
    def relief(self) -> Picture:
        return self._warped(self.other.relief, self.onto.relief)

    @cached_property
    def unseen(self) -> Array:
        """What was out of view then."""
        nowhere = np.zeros(self.onto.small.shape[:2], np.uint8)
        return self._warped(nowhere, nowhere + 1).view(bool)

    def _warped(self, picture: Picture, backdrop: Picture) -> Picture:
        """What was out of view then is taken to have looked as it does now."""
        if not self.camera_moved:
            return picture
        size = picture.shape[1::-1]
        return cv2.warpAffine(
            picture, self._motion, size, backdrop.copy(), borderMode=cv2.BORDER_TRANSPARENT
        )


def differences(first: Glance | Overlay, second: Glance | Overlay) -> tuple[Array, Array]:
    """Two masks: what looks different, and what of that is no shadow on the first."""
    one, two = (
        cv2.log(cv2.blur(view.small, (3, 3)).astype(np.float32) + BLACK) for view in (first, second)
    )
    ratio = two - one
    rim = np.concatenate([ratio[2, ::3], ratio[-3, ::3], ratio[::2, 2], ratio[::2, -3]])
    room = np.median(rim, axis=0)  # a hand may fill the middle, but crosses little of the rim
    blue, green, red = (plane - light for plane, light in zip(cv2.split(ratio), room, strict=True))
    colour = np.maximum(np.maximum(blue, green), red) - np.minimum(np.minimum(blue, green), red)
    brighter = (blue + green + red) / 3
    shade = np.abs(brighter)
    noise = 1.5 * float(np.median(np.ptp(rim - room, axis=1)))
    different = (colour > OTHER_COLOUR + noise) | (shade > OTHER_SHADE + noise)
    grey_shadow = colour < OTHER_COLOUR + noise + 0.08 * shade
    grey_shadow &= (brighter > -DEEPEST_SHADOW) & (brighter < BRIGHTEST_PATCH)
    textured, same_texture = _textures(first.relief, second.relief)
    same = np.where(textured, same_texture, grey_shadow) & ~_grain_is_gone(
        first.relief, second.relief
    )
    return different, different & ~same


def _grain_is_gone(first: Picture, second: Picture) -> Array:
    """A shadow keeps the broad grain of wood. A hand of the same colour hides it."""
    before, after = (
        cv2.blur((relief.astype(np.float32) - FLAT) ** 2, GRAIN_WINDOW)
        for relief in (first, second)
    )
    return np.asarray((before > FAINTEST_TEXTURE**2) & (after < 0.4 * before))


def _textures(first: Picture, second: Picture) -> tuple[Array, Array]:
    """Where either has a grain, and where both have the same."""

    def mean(values: Array) -> Array:
        return cv2.blur(values, TEXTURE_WINDOW)

    a, b = first.astype(np.float32), second.astype(np.float32)
    a, b = a - cv2.blur(a, (5, 5)), b - cv2.blur(b, (5, 5))
    power_a, power_b = mean(a * a), mean(b * b)
    textured = np.maximum(power_a, power_b) > FAINTEST_TEXTURE**2
    return textured, mean(a * b) > SAME_TEXTURE * np.sqrt(np.abs(power_a * power_b))
