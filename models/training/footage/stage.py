"""Paints one moment at a table. Places are in pixels of the unshaken picture."""

import math
from dataclasses import dataclass, field
from functools import cache

import cv2
import numpy as np

from ..render import lens, surfaces
from ..render.camera import Camera, random_lights
from ..render.chance import Array, Chance
from ..render.dice import Make, random_make
from ..render.raytrace import Layer, trace
from ..render.solids import block, place, tip
from . import hands

Spot = tuple[float, float]
TO_LINEAR = (np.arange(256, dtype=np.float32) / 255) ** 2.2
LUMINANCE = np.array([0.11, 0.59, 0.3])
SHADOW_SHRINK = 8


@dataclass(frozen=True)
class Look:
    """What stays the same for a whole film."""

    size: tuple[int, int] = 640, 360
    die_px: float = 34  # a die's edge
    degrees: float = 75  # the camera's height above the table
    material: str = "white"
    surface: str = "felt"
    noise: float = 2


@dataclass(frozen=True)
class Piece:
    """A die."""

    spot: Spot
    value: int
    angle: float
    lean: float = 0
    smear: float = 0  # pixels
    in_palm: bool = False
    propped: bool = False  # it leans on something


@dataclass(frozen=True)
class Hand:
    spot: Spot
    shape: hands.Shape
    angle: float  # towards the shoulder


@dataclass(frozen=True)
class Moment:
    time: float = 0
    dice: dict[int, Piece] = field(default_factory=dict)
    hand: Hand | None = None
    shadow: float | None = None  # where a band of shade lies, in widths of the picture
    light: tuple[float, float, float] = 1, 1, 1
    camera: tuple[float, float, float] = 0, 0, 0  # right, down, degrees
    blur: float = 0


class Stage:
    def __init__(self, seed: str, look: Look) -> None:
        self._seed, self._look, chance = seed, look, Chance(f"{seed}/stage")
        self._make = _legible_make(chance, look.material)
        side = round(look.die_px * 1.6) * 2
        self._camera = Camera(
            side, side, look.die_px / 2, (side / 2, side / 2), math.radians(look.degrees)
        )
        self._lights = random_lights(chance, self._camera)
        self._lights[1:]["towards"][:, 2] += 0.7  # so that shadows fit in a sprite
        self._lights["towards"] /= np.linalg.norm(self._lights["towards"], axis=1, keepdims=True)
        self._lights["colour"][0] += 0.15
        self._lights["colour"] *= 0.75
        surface = getattr(surfaces, look.surface)(chance)
        table = surfaces.spread(chance, surface, *look.size, math.sin(self._camera.elevation))
        self._table = _developed(table * 0.8 + 0.012)
        skin = chance.skin()
        self._hand = cache(lambda shape: hands.draw(Chance(f"{seed}/hand"), shape, skin))
        self._sprite = cache(self._trace)
        self._last: tuple[object, Array] = None, self._table

    def paint(self, moment: Moment) -> Array:
        scene = moment.dice, moment.hand, moment.shadow
        if scene != self._last[0]:
            self._last = scene, self._compose(moment)
        picture, (right, down, degrees) = self._last[1], moment.camera
        if any(moment.camera):
            middle = self._look.size[0] / 2, self._look.size[1] / 2
            warp: Array = cv2.getRotationMatrix2D(middle, degrees, 1)
            warp[:, 2] += right, down
            picture = cv2.warpAffine(picture, warp, self._look.size, borderMode=cv2.BORDER_REFLECT)
        if moment.blur:
            picture = cv2.GaussianBlur(picture, (0, 0), moment.blur)
        if moment.light != (1, 1, 1):
            picture = cv2.transform(picture, np.diag(moment.light))
        return lens.add_noise(Chance(f"{self._seed}/{moment.time}"), picture, self._look.noise)

    def _compose(self, moment: Moment) -> Array:
        picture = self._table.copy()
        dice = sorted(moment.dice.items(), key=lambda item: item[1].spot[1])
        for in_palm in (False, True):
            if in_palm and moment.hand:
                picture = self._add_hand(picture, moment.hand)
            for index, die in dice:
                if die.in_palm == in_palm:
                    self._add_die(picture, index, die)
        if moment.shadow is not None:
            across = np.linspace(0, 1, picture.shape[1], dtype=np.float32)
            shade = 1 - 0.45 * np.clip((0.22 - np.abs(across - moment.shadow)) * 40, 0, 1)
            picture = (picture * shade[:, None]).astype(np.uint8)
        return picture

    def _trace(self, index: int, value: int, degrees: int, lean: int, propped: bool) -> Layer:
        die = self._make.die(Chance(f"{self._seed}/{index}/{value}"), value)
        if lean:
            tip(die, math.radians(lean), 0)
        solids = [die]
        if propped:
            chance = Chance(f"{self._seed}/prop")
            solids.append(block(chance, (0.55, 1.7, 0.38), chance.any_colour()))
            place(solids[1:], -1.45, 0, 0)
        place(solids, 0, 0, math.radians(degrees))
        layer = trace(solids, self._camera, self._lights)
        layer.gain[...] /= np.quantile(layer.gain[::4, ::4], 0.7, axis=(0, 1))  # bare table is 1
        return layer

    def _add_die(self, picture: Array, index: int, die: Piece) -> None:
        layer = self._sprite(
            index, die.value, 3 * round(die.angle / 3) % 360, 5 * round(die.lean / 5), die.propped
        )
        gain, colour, side = layer.gain, layer.colour, len(layer.gain)
        if die.smear > 1:
            gain, colour = (lens.smear(Chance(0), part, die.smear) for part in (gain, colour))
        left, top = (round(at - side / 2) for at in die.spot)
        rows = slice(max(top, 0), min(top + side, picture.shape[0]))
        columns = slice(max(left, 0), min(left + side, picture.shape[1]))
        if rows.start < rows.stop and columns.start < columns.stop:
            part = np.s_[
                rows.start - top : rows.stop - top, columns.start - left : columns.stop - left
            ]
            under = TO_LINEAR[picture[rows, columns]]
            picture[rows, columns] = _developed(under * gain[part] + colour[part])

    def _add_hand(self, picture: Array, hand: Hand) -> Array:
        size, scale = self._look.size, self._look.die_px / hands.DIE_PX
        warp = cv2.getRotationMatrix2D(hands.GRIP, -math.degrees(hand.angle), scale)
        warp[:, 2] += np.subtract(hand.spot, hands.GRIP)
        drawn = cv2.warpAffine(self._hand(hand.shape), warp, size)
        cover = drawn[..., 3].astype(np.float32) / 255
        shade = cv2.blur(cover[::SHADOW_SHRINK, ::SHADOW_SHRINK], (3, 3), anchor=(2, 2))
        lit = cv2.cvtColor(cv2.resize(1 - 0.3 * shade, size), cv2.COLOR_GRAY2BGR)
        shaded = cv2.multiply(picture, lit, dtype=cv2.CV_8U)
        return cv2.blendLinear(cv2.cvtColor(drawn, cv2.COLOR_BGRA2BGR), shaded, cover, 1 - cover)


def _legible_make(chance: Chance, material: str) -> Make:
    """Footage tests the tracker, so its dice have pips that a player could read across a table."""
    while True:
        make = random_make(chance, material)
        body, pips = (c ** (1 / 2.2) @ LUMINANCE for c in (make.blank["body"], make.colours[5]))
        if abs(body - pips) > 0.35 and make.pips[5][0][2] > 0.16 and not make.blank["pip_metal"]:
            return make


def _developed(light: Array) -> Array:
    return cv2.convertScaleAbs(np.maximum(light, 0).astype(np.float32) ** (1 / 2.2), alpha=255)
