"""Compares what is printed on top faces, however the dice are turned and wherever they lie.

A face is sampled on rings, as if seen from above, so that turning it only rolls each ring.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from ...reading import Array, Box, Picture
from ...scaling import cut_square

SIDE_PX, MARGIN, BOX_IN_EDGES = 64, 1.5, 1.38
EDGE_PX = SIDE_PX / MARGIN / BOX_IN_EDGES
NOISE_PX, SHADING_PX = 0.8, 2.0  # the print lies between these two blurs
LOWEST_VIEW = 0.87  # the length of a normal
GREY = np.ones(3, np.float32)
FEWEST_FOR_INK, MOST_FOR_INK, CLEARER = 8, 24, 1.1

# Lengths on a face are in edges of the die. The outer rings may catch its rim, so they fade.
RINGS, SPOKES, REACH = 8, 32, 0.42
_RADII = (np.arange(RINGS)[:, None] + 0.7) / RINGS
DISC = REACH * _RADII * np.exp(1j * math.tau * np.arange(SPOKES) / SPOKES)
WEIGHTS = (np.sqrt(_RADII) * (1 - 0.7 * _RADII**2)).astype(np.float32)
# The networks place a face to within a few hundredths. These are tried in full...
_STEPS = [complex(x, y) / 20 for x in range(-2, 3) for y in range(-2, 3) if x * x + y * y < 8]
TRIED = np.array([DISC * zoom + step for zoom in (0.93, 1.07) for step in _STEPS], np.complex64)
# ...and the best is bent a little further: shifted, zoomed, turned, stretched and sheared.
_BENDS = 0.04 + 0 * DISC, 0.04j + 0 * DISC, 0.06 * DISC, 0.1j * DISC
BENDS = np.array([*_BENDS, 0.04 * DISC.conj(), 0.04j * DISC.conj()])
STIFFNESS = 0.009

# The discrete Fourier transform round a ring, and its inverse, as matrices: quicker at this size.
WAVES = SPOKES // 2 + 1
TO_WAVES = np.fft.rfft(np.eye(SPOKES)).astype(np.complex64)
FROM_WAVES = np.fft.irfft(np.vstack([np.eye(WAVES), 1j * np.eye(WAVES)])).T.astype(np.float32)


@dataclass(frozen=True, eq=False)
class Print:
    crop: Picture
    normal: complex

    @classmethod
    def of(cls, picture: Picture, box: Box, normal: Array) -> "Print":
        return cls(cut_square(picture, box, MARGIN, SIDE_PX), complex(*normal))

    def sampled(self, discs: Array, ink: Array) -> Array:
        """Each disc's rings, with a length of 1. `ink` mixes the colours to one channel."""
        plane = cv2.transform(self.crop.astype(np.float32), ink[None])
        rings = _remapped(_detail(plane), self._in_crop(discs)).reshape(discs.shape) * WEIGHTS
        lengths = np.sqrt(np.einsum("nrs,nrs->n", rings, rings)) + np.float32(1e-6)
        return np.asarray(rings / lengths[:, None, None])

    @cached_property
    def colours(self) -> Array:
        """Of its detail, a row for each sample."""
        rings = _remapped(_detail(self.crop.astype(np.float32)), self._in_crop(DISC))
        return np.asarray(rings * WEIGHTS[..., None]).reshape(-1, 3)

    def _in_crop(self, places: Array) -> Array:
        length = min(abs(self.normal), LOWEST_VIEW)
        way = self.normal / (abs(self.normal) or 1)
        shortened = (1 - math.sqrt(1 - length**2)) * way * (places * way.conjugate()).real
        middle = self.normal / 2 * EDGE_PX + (SIDE_PX - 1) / 2 * (1 + 1j)
        return np.asarray((places - shortened) * EDGE_PX + middle, np.complex64)


class Prints:
    """Several, made ready to be compared with."""

    def __init__(self, prints: Sequence[Print], ink: Array) -> None:
        discs = np.concatenate([DISC[None], DISC + BENDS, DISC - BENDS])
        rings = np.array([each.sampled(discs, ink) for each in prints])
        flat, bends = rings.reshape(len(prints), len(discs), -1), len(BENDS)
        self._ink, self._rings = ink, flat[:, 0]
        self._slopes = (flat[:, 1 : 1 + bends] - flat[:, 1 + bends :]) / 2
        stiffness = STIFFNESS * np.eye(bends, dtype=np.float32)
        self._give = np.linalg.inv(self._slopes @ self._slopes.transpose(0, 2, 1) + stiffness)
        self._waves = (rings[:, 0] @ TO_WAVES).conj().transpose(2, 0, 1).copy()

    def likeness(self, other: Print) -> Array:
        """With each: the logarithm of one over what a correlation leaves unexplained."""
        tried, count = other.sampled(TRIED, self._ink), len(self._rings)
        waves = (tried.reshape(-1, SPOKES) @ TO_WAVES).reshape(len(tried), RINGS, WAVES)
        shared = (self._waves @ np.ascontiguousarray(waves.T)).reshape(WAVES, -1)
        scores = np.vstack([shared.real, shared.imag]).T @ FROM_WAVES.T
        best, turn = np.divmod(scores.reshape(count, -1).argmax(axis=1), SPOKES)
        spokes = (np.arange(SPOKES) + turn[:, None, None]) % SPOKES
        aligned = np.take_along_axis(tried[best], spokes, axis=2).reshape(count, -1, 1)
        bending = self._give @ (self._slopes @ aligned)
        bent = self._rings + (bending.transpose(0, 2, 1) @ self._slopes)[:, 0]
        correlation = (bent * aligned[..., 0]).sum(axis=1) / (np.linalg.norm(bent, axis=1) + 1e-6)
        return np.asarray(-np.log(1.01 - correlation))


def clearest_ink(prints: Sequence[Print]) -> Array:
    """The mix of colours in which faces differ most from all but their like.

    On marbled dice, or with gold on red, grey shows the plastic and not the print.
    """
    if len(prints) < FEWEST_FOR_INK:
        return GREY
    prints = prints[-MOST_FOR_INK:]
    colours = np.concatenate([each.colours for each in prints])
    spreads, axes = np.linalg.eigh(colours.T @ colours)
    evened = axes / np.sqrt(spreads.clip(0) + 1e-4 * spreads.max() + 1e-6)
    ways = [evened @ way for way in itertools.product((-1, 0, 1), repeat=3) if way > (0, 0, 0)]

    def clarity(ink: Array) -> float:
        ready = Prints(prints, ink)
        ranked = np.sort([ready.likeness(each) for each in prints])[:, :-1]  # without itself
        return float((ranked[:, -1] - np.median(ranked, axis=1)).mean())

    best = max(((way / np.linalg.norm(way)).astype(np.float32) for way in ways), key=clarity)
    return np.asarray(best if clarity(best) > CLEARER * clarity(GREY) else GREY)


def _detail(plane: Array) -> Array:
    fine, coarse = (cv2.GaussianBlur(plane, (0, 0), blur) for blur in (NOISE_PX, SHADING_PX))
    return np.asarray(fine - coarse)


def _remapped(plane: Array, places: Array) -> Array:
    pairs = places.view(np.float32).reshape(-1, SPOKES, 2)
    return np.asarray(cv2.remap(plane, pairs, None, cv2.INTER_LINEAR))
