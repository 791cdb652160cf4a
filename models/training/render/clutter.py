"""What else lies on a bar table. Each thing is a group of solids around the origin."""

import itertools
import math
from collections.abc import Callable

import numpy as np

from . import decals
from .chance import Array, Chance
from .dice import pip_layouts
from .solids import TOP, Solid, Vector, block, place, set_pips, tip

Thing = Callable[[Chance], list[Solid]]


def _printed(chance: Chance, solid: Solid, decal: Array, faces: int = 1 << TOP) -> Solid:
    dark = solid["body"].max() < 0.3
    ink = chance.hsv() if chance.odds(0.25) else chance.white() if dark else chance.black()
    solid["decal"], solid["decal_colour"], solid["decal_faces"] = decal, ink, faces
    return solid


def _disc(chance: Chance, radius: float, height: float, colour: Array) -> Solid:
    disc = block(chance, (radius, radius, height / 2), colour, chance.uniform(0.03, 0.2))
    disc["corner"] = radius
    return disc


def dominoes(chance: Chance) -> list[Solid]:
    """A row of tiles, with the origin on one half of the first, or on its bar."""
    body = chance.weighted({chance.white: 6, chance.black: 2, chance.hsv: 1, chance.wood: 1})()
    tile = block(chance, (2, 1, chance.uniform(0.15, 0.6)), body, chance.uniform(0.05, 0.25))
    _printed(chance, tile, decals.divider(chance))
    tile["pip_depth"], tile["pip_gloss"] = chance.uniform(0.1, 1), chance.scale(0.05, 1.5)
    layouts = pip_layouts(chance, 1.2, asian=False)
    grid = [(u, v, 0.17) for u in (-0.55, 0, 0.55) for v in (-0.55, 0, 0.55)]
    layouts |= {0: [], 7: [*grid[:3], grid[4], *grid[6:]], 8: grid[:4] + grid[5:], 9: grid}
    tiles, first = [], chance.choice([1, 1, 1, 0])
    beside = [(4.05, 0, 0), (-3.05, 0, 1), chance.choice([(0, 2.1, 0), (1, -3.05, 1)])]
    spots = [(0, 0, 0), *chance.sample(beside, 2)]
    for x, y, turned in spots[: chance.randint(1, 3)]:
        halves = [(side, layouts[chance.choice([*range(7), *range(10)])]) for side in (-1, 1)]
        pips = [(side + v, u, radius) for side, half in halves for u, v, radius in half]
        tiles.append(tile.copy())
        set_pips(tiles[-1], TOP, pips, tile["decal_colour"])
        place(tiles[-1:], x + first, y, turned * math.pi / 2)
    return tiles


def keyboard(chance: Chance) -> list[Solid]:
    colour, pitch = chance.choice([chance.black, chance.white])(), chance.uniform(2.1, 2.6)
    key = block(chance, (1, 1, chance.uniform(0.2, 0.7)), colour, chance.uniform(0.08, 0.3))
    keys = [block(chance, (2.2 * pitch, 1.6 * pitch, 0.1), chance.any_colour())]
    for row, column in itertools.product((-1, 0, 1), repeat=2):
        sign = chance.choice([None, None, None, ":", ".", ";", "..."])
        decal = decals.lettering(chance, sign)
        keys.append(_printed(chance, key.copy(), np.roll(decal, chance.randint(-9, 0), (0, 1))))
        place(keys[-1:], (column + row * 0.3) * pitch, row * pitch, 0)
    return keys


def polyhedral_die(chance: Chance) -> list[Solid]:
    die = block(chance, (1.7, 1.7, 1), chance.any_colour(), 0.02)
    shapes = [(3, [70.5]), (5, [63.4]), (6, [41.8, 70.5]), (4, [55.0, 80.0])]
    around, slopes = chance.choice(shapes)
    normals = [
        (math.sin(slope) * math.cos(turn), math.sin(slope) * math.sin(turn), math.cos(slope))
        for ring, slope in enumerate(np.radians(slopes))
        for turn in (np.arange(around) + ring / 2) * math.tau / around
    ]
    normals += [(-x, -y, -z) for x, y, z in normals[-around:]]
    die["facet_count"], die["facets"][: len(normals)] = len(normals), normals
    return [_printed(chance, die, decals.scrollwork(chance))]


def coin_or_cap(chance: Chance) -> list[Solid]:
    colour = chance.metal() if chance.odds(0.5) else chance.any_colour()
    disc = _disc(chance, chance.uniform(1, 1.9), chance.choice([0.2, 0.4, 0.8]), colour)
    _printed(chance, disc, decals.emblem(chance))
    if chance.odds(0.4):
        disc["decal_colour"] = colour * 0.5
    return [disc]


def button(chance: Chance) -> list[Solid]:
    disc, gap = _disc(chance, 1.3, 0.3, chance.any_colour()), chance.uniform(0.18, 0.3)
    holes = [(u, v, 0.11) for u in (-gap, gap) for v in chance.choice([(0,), (-gap, gap)])]
    set_pips(disc, TOP, holes, disc["body"] * 0.15)
    return [disc]


def card(chance: Chance) -> list[Solid]:
    size = chance.uniform(1, 4)
    paper = block(chance, (size, size * 1.45, 0.03), chance.white())
    paper["corner"] = size * 0.12
    _printed(chance, paper, decals.playing_card(chance))
    paper["decal_colour"] = chance.choice([chance.red, chance.black])()
    return [paper]


def phone(chance: Chance) -> list[Solid]:
    """Face down, with the origin on its cluster of lenses."""
    colour = chance.any_colour()
    case = block(chance, (2.6, 5.2, 0.3), colour, 0.25)
    bump = block(chance, (1, 1, 0.36), colour * chance.uniform(0.3, 1), 0.05)
    case["corner"], bump["corner"] = 0.8, 0.45
    lenses: list[Vector] = [(-0.45, 0.45, 0.38), (-0.45, -0.45, 0.38), (0.45, 0, 0.38)]
    set_pips(bump, TOP, [*lenses[: chance.randint(2, 3)], (0.5, 0.65, 0.1)], chance.black())
    bump["pip_ring"], bump["pip_gloss"], bump["pip_depth"] = 0.7, 1.5, 0.5
    place([case], 1.35, -3.9, 0)
    return [bump, case]


def glass(chance: Chance) -> list[Solid]:
    drink = chance.choice([chance.white, chance.wood, chance.hsv])()
    tumbler = _disc(chance, chance.uniform(1.5, 3.5), chance.uniform(2, 5), drink)
    tumbler["clarity"], tumbler["gloss"] = chance.uniform(0.6, 1), 1.4
    return [_printed(chance, tumbler, decals.emblem(chance) // chance.randint(1, 4))]


def oddment(chance: Chance) -> list[Solid]:
    """Sugar, ice, a nut, a sweet, a lighter, a pen: anything without pips."""
    half = chance.choice([1, 1, chance.scale(1, 7)]), chance.uniform(0.4, 1), chance.uniform(0.3, 1)
    thing = block(chance, half, chance.any_colour(), chance.scale(0.05, 1))
    thing["clarity"] = chance.choice([0, 0, chance.random()])
    thing["vein"], thing["vein_share"] = chance.any_colour(), chance.choice([0, chance.random()])
    thing["vein_scale"] = chance.scale(2, 12)
    if chance.odds(0.3):
        _printed(chance, thing, decals.lettering(chance, small=True))
    return [thing]


def gadget(chance: Chance) -> list[Solid]:
    """Parts of one colour, stuck together anyhow: a tripod's foot, a plug, a bottle opener."""
    colour, parts = chance.choice([chance.black, chance.any_colour, chance.metal])(), []
    for index in range(chance.randint(2, 5)):
        half = chance.scale(0.3, 3 if index else 1.3), chance.scale(0.3, 1.3), chance.scale(0.3, 1)
        part = block(chance, half, colour * chance.uniform(0.6, 1.2), chance.scale(0.05, 0.8))
        tip(part, chance.choice([0, chance.random()]), chance.angle())
        reach = 1.5 if index else 0
        place([part], chance.around(reach), chance.around(reach), chance.angle())
        parts.append(part)
    return parts


def plug(chance: Chance) -> list[Solid]:
    """A USB plug on its cable, with the origin on the two holes in its metal end."""
    width, colour = chance.uniform(0.8, 1.1), chance.any_colour()
    end = block(chance, (1, width, 0.35), chance.hsv(saturation=(0, 0.3), value=(0.5, 0.95)), 0.06)
    holes, x, y, half = decals.blank(), chance.randint(22, 40), chance.randint(11, 16), 6
    for middle in (32 - y, 32 + y):
        holes[middle - half : middle + half, x - half + 1 : x + half - 1] = 255
    holes[32, :] = chance.choice([0, 120])
    _printed(chance, end, holes)["decal_colour"] = chance.choice([chance.black, chance.white])()
    grip = block(chance, (chance.uniform(1.2, 2.4), width * 1.3, 0.6), colour, 0.3)
    cable = block(chance, (6, 0.3, 0.3), colour, 0.3)
    place([grip], 1 + grip["half"][0], 0, 0)
    place([cable], 7 + 2 * grip["half"][0], 0, 0)
    return [end, grip, cable]


def socket(chance: Chance) -> list[Solid]:
    """A strip with groups of holes: a power socket, a hinge, a speaker, a pencil sharpener."""
    half = chance.scale(1.8, 6), chance.uniform(0.7, 1.6), chance.scale(0.1, 0.8)
    strip = block(chance, half, chance.choice([chance.any_colour, chance.metal])())
    gap, radius, pitch = chance.uniform(0.3, 0.55), chance.uniform(0.1, 0.25), chance.scale(1, 2.5)
    groups: list[list[tuple[float, float]]] = [[(0, 0)], [(0, -gap), (0, gap)]]
    group = chance.choice([*groups, [(gap, 0), (-gap, -gap), (-gap, gap)]])
    holes = [(u + step * pitch, v, radius) for step in range(-2, 3) for u, v in group]
    set_pips(strip, TOP, [hole for hole in holes if abs(hole[0]) < half[0]], chance.black())
    strip["pip_depth"] = chance.random()
    return [strip]


def door_key(chance: Chance) -> list[Solid]:
    """With the origin on its head, which has a hole or three."""
    metal = chance.metal()
    head = block(chance, (1, chance.uniform(0.8, 1.2), 0.12), metal, 0.1)
    head["corner"] = chance.uniform(0.2, 0.8)
    head["body"] = chance.choice([metal, metal, chance.any_colour()])
    holes = [(chance.uniform(-0.6, 0), 0.0, chance.uniform(0.15, 0.35))]
    holes += [(-0.2, v, 0.14) for v in chance.choice([(), (), (-0.55, 0.55)])]
    set_pips(head, TOP, holes, chance.any_colour())
    blade = block(chance, (1.5, 0.32, 0.08), metal, 0.05)
    blade["vein"], blade["vein_share"], blade["vein_scale"] = metal * 0.3, 0.8, (0.2, 9, 1)
    place([blade], 2.3, 0, 0)
    return [head, blade]


def counter(chance: Chance) -> list[Solid]:
    """A pawn, a washer or a printed spot: round, with a round middle."""
    height = chance.choice([0.04, 0.04, 0.3, 0.7])
    disc = _disc(chance, chance.uniform(0.9, 1.4), height, chance.any_colour())
    if chance.odds(0.4):
        head = block(chance, (0.55, 0.55, 0.55), disc["body"], 0.55)
        head["centre"][2], head["gloss"] = chance.uniform(1, 2.2), 1.2
        return [disc, head]
    set_pips(disc, TOP, [(0, 0, chance.uniform(0.2, 0.9))], chance.any_colour())
    disc["pip_ring"] = chance.choice([0, 0.6])
    return [disc]


def studded(chance: Chance) -> list[Solid]:
    """A remote control or a toy brick."""
    colour, pitch = chance.any_colour(), chance.uniform(0.7, 1.1)
    columns, rows = chance.randint(4, 6), chance.randint(2, 3)
    body = block(chance, (columns * pitch * 0.6, rows * pitch * 0.55, 0.45), colour)
    spots = itertools.product(range(columns), range(rows))
    studs = [((u - columns / 2 + 0.5) * pitch, (v - rows / 2 + 0.5) * pitch) for u, v in spots]
    paint = chance.choice([colour, chance.any_colour()])
    set_pips(body, TOP, [(u, v, 0.3 * pitch) for u, v in studs], paint)
    body["pip_depth"] = -0.8
    return [body]


def wall(chance: Chance) -> list[Solid]:
    """A tray's rim or a coaster, as would hold up a tilted die."""
    half = chance.uniform(0.5, 4), chance.uniform(2, 7), chance.uniform(0.2, 1.2)
    return [block(chance, half, chance.any_colour(), chance.uniform(0.05, 0.4))]


def fingers(chance: Chance, height: float = 0) -> list[Solid]:
    """The first one's tip is at the origin, and they point along -x."""
    skin, radius, hand = chance.skin(), chance.uniform(0.75, 1.25), []
    for index in range(chance.randint(1, 4)):
        finger = block(chance, (5, radius, radius), skin, radius)
        finger["vein"], finger["vein_share"], finger["vein_scale"] = skin * 0.6, 0.5, (2, 0.5, 0.5)
        finger["gloss"], finger["centre"][2] = 0.1, radius + height
        place([finger], 5 + index * chance.uniform(0, 1.2), index * 2.05 * radius, 0)
        hand.append(finger)
    return hand


THINGS: dict[Thing, float] = {
    dominoes: 24,
    keyboard: 8,
    plug: 9,
    socket: 6,
    door_key: 6,
    counter: 5,
    studded: 4,
    polyhedral_die: 9,
    coin_or_cap: 14,
    button: 3,
    card: 6,
    phone: 4,
    glass: 6,
    oddment: 11,
    gadget: 10,
    fingers: 7,
}
