"""Where two small pictures differ by more than light, shade and noise explain."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..reading import Array, Picture

BLACK = 24  # added to the sum of the channels, so that noise in the dark is no large ratio
MIX = np.array([(1, 1, 1, BLACK), (1.6, -1.6, 0, 0), (0, -1.6, 1.6, 0)], np.float32)
SQUARE = np.ones((3, 3), np.uint8)
GRID = np.s_[2::5, 2::5]  # enough pixels for a median

# In the planes' units: 0.1 is a tenth more light, or as clear a change of colour.
DETAIL, COLOUR, DEEPEST_SHADE = 0.045, 0.06, 0.7
DETAIL_NOISES, COLOUR_NOISES = 13.0, 5.2  # times the noise, on top of those
FAINT, FAINT_NOISES = 0.025, 4.5
STEP = 0.2  # of the whole picture's light


def planes(small: Picture) -> Array:
    """The logarithm of the brightness, and two measures of colour that shade leaves alone."""
    total, blue, red = cv2.split(cv2.transform(small.astype(np.float32), MIX))
    colours = (cv2.blur(cv2.divide(plane, total), (3, 3)) for plane in (blue, red))
    return np.array([cv2.log(cv2.GaussianBlur(total, (3, 3), 0.6)), *colours])


@dataclass(frozen=True)
class Light:
    """How the light changed, over the whole picture."""

    shift: Array  # to add to the planes

    @classmethod
    def between(cls, before: Array, after: Array, covered: Array) -> "Light":
        return cls(usual(after - before, covered))

    @property
    def is_step(self) -> bool:
        return bool((np.abs(self.shift.ravel()) * (1, 3, 3)).max() > STEP)


def differences(before: Array, after: Array, light: Light, slip: float) -> Array:
    """A mask. Soft shadows, and the bands of a flickering lamp, are not in it.

    `slip` is by what part of a pixel the camera may have moved, which changes every edge a little.
    """
    change = after - before
    change -= light.shift
    broad = cv2.blur(change[0], (7, 7))
    detail, colour = np.abs(change[0] - broad), cv2.magnitude(change[1], change[2])
    slack: Array = cv2.morphologyEx(before[0], cv2.MORPH_GRADIENT, SQUARE)
    slack *= slip
    mask = detail > slack + (DETAIL + DETAIL_NOISES * _noise(detail))
    mask |= colour > 0.5 * slack + (COLOUR + COLOUR_NOISES * _noise(colour))
    mask |= np.abs(broad) > DEEPEST_SHADE
    # A pixel on its own is noise.
    return np.asarray(cv2.compare(cv2.blur(mask * np.uint8(255), (3, 3)), 70, cv2.CMP_GT))  # type: ignore[call-overload]


def faint_differences(before: Array, after: Array, light: Light, slip: float) -> Array:
    """A mask with shadows in it, and hands of the table's own colour."""
    change = after - before
    change -= light.shift
    amount = np.abs(change[0]) + cv2.magnitude(change[1], change[2])
    slack = slip * cv2.morphologyEx(before[0], cv2.MORPH_GRADIENT, SQUARE)
    mask = amount > slack + (FAINT + FAINT_NOISES * _noise(amount) / 2)
    return np.asarray(cv2.compare(cv2.blur(mask * np.uint8(255), (3, 3)), 100, cv2.CMP_GT))  # type: ignore[call-overload]


def oddness(picture: Array, colour: Array) -> Array:
    """How far each pixel is from the usual colour."""
    away = picture - colour
    return np.asarray(cv2.magnitude(away[1], away[2]) + 0.3 * np.abs(away[0]))


def usual(picture: Array, covered: Array) -> Array:
    """Each plane's median, where the table is bare if enough of it is."""
    samples = picture[:, *GRID].reshape(3, -1)
    bare = samples[:, covered[GRID].ravel() == 0]
    return _median(bare if 4 * bare.size > samples.size else samples).reshape(3, 1, 1)


def edges(picture: Array) -> Array:
    return np.asarray(sum(cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, SQUARE) for plane in picture))


def _noise(differences: Array) -> float:
    """The lowest fifth of them, since a hand can cover more than half of the picture."""
    samples = differences[GRID].ravel()
    return float(np.partition(samples, at := len(samples) // 5)[at])


def _median(values: Array) -> Array:
    middle = values.shape[-1] // 2
    return np.partition(values, middle)[..., middle]
