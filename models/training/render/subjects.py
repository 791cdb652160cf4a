"""The training pictures: a table for the locators, a close-up for the face readers."""

from dataclasses import replace

import numpy as np

from . import clutter, emblems
from .camera import random_camera
from .chance import Array, Chance
from .dice import Make, random_make
from .scene import Scene, Shot, box_of
from .solids import EMBLEM

TABLE_PX = 192
CLOSE_UP_PX = 96
CLOSE_UP_DIE_PX = 48  # leaves room to turn, shift and zoom the 64-pixel crop
OVERSAMPLE = 1.25

FAINTEST_PIPS = 17  # grey levels; a die that nobody could read would teach that blots are dice

CLOSE_UPS = {"die": 70, "tilted": 5, "covered": 5, "clutter": 16, "pair": 2, "surface": 2}


def _with_emblem(chance: Chance, make: Make, value: int) -> tuple[Make, int]:
    """That value shows a design, and the design's number. Numerals take every face."""
    number = emblems.random_design(chance)
    values = [*range(1, 7)] if number < emblems.NUMERALS or chance.odds(0.15) else [value]
    return make.with_emblem(chance, emblems.design(chance, number), values), number


def table(chance: Chance, surface: Array) -> Shot:
    """Up to a dozen dice among clutter; or a few so big that their pips could pass for dice."""
    side, scene, make = round(TABLE_PX * OVERSAMPLE), Scene(chance), random_make(chance)
    die_px = chance.scale(11, 64) if chance.odds(0.95) else chance.scale(110, 260)
    camera = random_camera(chance, side, side, die_px * OVERSAMPLE / 2.6)

    def anywhere() -> tuple[float, float]:
        return camera.table_point(chance.uniform(0, side), chance.uniform(0, side))

    for _ in range(chance.choice([0, 0, 1, 2, 4])):
        scene.add(chance.weighted(clutter.THINGS)(chance), *anywhere())
    for _ in range(chance.randint(0, min(2 + round(220 / die_px), 12))):
        make = random_make(chance) if chance.odds(0.6) else make
        value = chance.choice([1, 1, 2, 3, 4, 5, 6])
        die = (_with_emblem(chance, make, value)[0] if chance.odds(0.07) else make).die(
            chance, value
        )
        dice = [solid for solid in scene.solids if solid["value"]]
        if chance.odds(0.03):
            scene.add_leaning(make, chance.randint(1, 6), *anywhere())
        elif dice and chance.odds(0.42):
            scene.add_beside([die], chance.choice(dice), chance.choice([0, chance.random()]))
        elif scene.add([die], *anywhere()) and chance.odds(0.1):
            scene.cover(die, camera)
    return scene.photograph(camera, surface, OVERSAMPLE)


def close_up(chance: Chance, surface: Array) -> Shot:
    """One thing in the middle. If that is a die, it is the shot's only truth."""
    side, scene, make = round(CLOSE_UP_PX * OVERSAMPLE), Scene(chance), random_make(chance)
    camera, kind = random_camera(chance, side, side, 20), chance.weighted(CLOSE_UPS)
    size, value = CLOSE_UP_DIE_PX * OVERSAMPLE, chance.choice([1, 2, 3, 4, 5, 6, 6])
    design = -1
    if kind == "die" and chance.odds(0.2):
        make, design = _with_emblem(chance, make, chance.choice([value] * 4 + [value % 6 + 1]))
    if kind == "clutter":
        scene.add(chance.weighted(clutter.THINGS)(chance), 0, 0)
        top = scene.solids[0]["centre"] * (0, 0, 1.5)
        extent = camera.zoom * chance.choice([2.4, chance.scale(2, 5.5)])
        camera = camera.framing(np.array([*camera.project(top), extent, extent]), size)
    elif kind == "tilted":
        scene.add_leaning(make, value, 0, 0)
    elif kind != "surface":
        scene.add([make.die(chance, value)], 0, 0)

    if kind == "pair":  # two dice taken for one
        scene.add_beside([make.die(chance, chance.randint(1, 6))], scene.solids[0])
        camera = camera.framing(box_of(scene.solids, camera), size * chance.uniform(1, 1.5))
    if kind in ("clutter", "pair", "surface"):
        return Shot(scene.photograph(camera, surface, OVERSAMPLE).picture, [])

    die = scene.solids[0]
    for _ in range(chance.weighted({0: 62, 1: 24, 2: 9, 4: 5})):
        make = random_make(chance) if chance.odds(0.3) else make
        gap = chance.choice([0, chance.uniform(0, 0.8)])
        scene.add_beside([make.die(chance, chance.randint(1, 6))], die, gap)
    if chance.odds(0.14):
        scene.add_beside(chance.weighted(clutter.THINGS)(chance), die, chance.random() / 2)
    elif chance.odds(0.12):  # or else any wall would mean a tilt
        scene.add_beside(clutter.wall(chance), die)
    if kind == "covered":
        scene.cover(die, camera)
    shot = scene.photograph(camera.framing(box_of([die], camera), size), surface, OVERSAMPLE)
    if shot.dice[0].contrast < FAINTEST_PIPS or shot.dice[0].top_seen < 0.25:
        return close_up(chance, surface)
    truth = shot.dice[0]
    return Shot(shot.picture, [replace(truth, design=design if truth.value == EMBLEM else -1)])


def ground(chance: Chance, surface: Array) -> Shot:
    """A bare table, for real dice to be pasted on."""
    camera = random_camera(chance, TABLE_PX, TABLE_PX, 10)
    return Scene(chance).photograph(camera, surface)
