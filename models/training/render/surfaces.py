"""Table tops: wood, felt, stone, cloth, printed mats, and parts of photos with no dice in them."""

import itertools
import math
from collections.abc import Callable, Sequence

import cv2
import numpy as np

from .chance import Array, Chance
from .decals import word

SIDE = 384


def clouds(chance: Chance, across: float, down: float | None = None, side: int = SIDE) -> Array:
    """Smooth noise of deviation about 1, with so many cells across and down."""
    cells = max(round(down or across), 1) + 1, max(round(across), 1) + 1
    coarse = chance.arrays().standard_normal(cells, np.float32)
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)


def _fractal(chance: Chance, across: float, down: float, roughness: float) -> Array:
    total = np.zeros((SIDE, SIDE), np.float32)
    for octave in range(4):
        cells = min(across * 2.3**octave, SIDE), min(down * 2.3**octave, SIDE)
        total += clouds(chance, *cells) * roughness**octave
    return total


def _blend(first: Array, second: Array, share: Array) -> Array:
    blended: Array = first + (second - first) * np.clip(share, 0, 1)[..., None]
    return blended


def plain(chance: Chance) -> Array:
    colour = chance.any_colour()
    return _blend(colour, colour * 0.8, 0.4 + 0.15 * _fractal(chance, 3, 3, 0.6))


def wood(chance: Chance) -> Array:
    colour = chance.wood() if chance.odds(0.8) else chance.hsv(saturation=(0, 0.2))
    rings = np.sin(clouds(chance, 1, chance.uniform(2, 7)) * chance.uniform(3, 20))
    grain = 0.4 + 0.2 * rings + 0.25 * _fractal(chance, 3, chance.uniform(15, 70), 0.8)
    picture = _blend(colour, colour * chance.uniform(0.2, 0.8), grain)
    for _ in range(chance.choice([0, 0, 2, 6])):
        knot, axes = _spot(chance), (chance.randint(3, 14), chance.randint(2, 7))
        cv2.ellipse(picture, knot, axes, 0, 0, 360, (colour * 0.25).tolist(), -1)
    if chance.odds(0.3):
        picture[:: chance.randint(50, 160)] *= 0.2
    return picture


def felt(chance: Chance) -> Array:
    colour = chance.hsv((0.25, 0.65), (0.5, 1)) if chance.odds(0.4) else chance.any_colour()
    cells = chance.scale(15, 200)
    pile = 0.5 + _fractal(chance, cells, cells, 0.7) * chance.scale(0.06, 0.4)
    return _blend(colour * 0.25, colour * 1.15 + chance.choice([0, 0.05]), pile)


def blotches(chance: Chance) -> Array:
    """Stone, camouflage and animal prints."""
    cells = chance.scale(5, 70)
    field = _fractal(chance, cells, cells * chance.scale(0.6, 1.6), chance.uniform(0.1, 0.6))
    field = (field - chance.uniform(0, 1.3)) * chance.scale(0.7, 12)
    picture = _blend(chance.any_colour(), chance.any_colour(), field)
    if chance.odds(0.5):
        picture *= np.clip(1 + 0.3 * clouds(chance, 170), 0.1, 2)[..., None]
    return picture


def weave(chance: Chance) -> Array:
    """Cloth, stripes and checks."""
    steps = np.arange(SIDE, dtype=np.float32) / chance.scale(0.7, 14)
    across, down = np.sin(steps)[None], np.sin(steps * chance.choice([0, 1, 1]) + 1)[:, None]
    pattern = across * down if chance.odds(0.5) else (across + down) / 2
    colour = chance.any_colour()
    share = 0.5 + pattern * chance.scale(0.3, 6) + 0.15 * clouds(chance, 120)
    return _blend(colour, chance.choice([colour * 0.4, chance.any_colour()]), share)


def dots(chance: Chance) -> Array:
    picture, ink = plain(chance), chance.any_colour().tolist()
    pitch, staggered = chance.randint(12, 60), chance.odds(0.5)
    radius, scatter = max(round(pitch * chance.uniform(0.1, 0.36)), 1), chance.choice([0, 0, 0.5])
    for row, y in enumerate(range(0, SIDE, pitch)):
        for x in range(row % 2 * staggered * pitch // 2, SIDE, pitch):
            spot = [round(start + chance.around(scatter * pitch)) for start in (x, y)]
            cv2.circle(picture, spot, radius, ink, -1)
    return cv2.GaussianBlur(picture, (3, 3), 0)


def printed(chance: Chance) -> Array:
    """Beer mats, menus and game boards."""
    picture = (plain(chance) ** (1 / 2.2) * 255).astype(np.uint8)
    inks = [(chance.any_colour() ** (1 / 2.2) * 255).tolist() for _ in range(chance.randint(2, 7))]
    for _ in range(round(chance.scale(6, 160))):
        (x, y), ink, size = _spot(chance), chance.choice(inks), round(chance.scale(3, 70))
        width, shape = chance.choice([-1, -1, 1, 2, 4]), chance.randrange(6)
        if shape == 0:
            cv2.circle(picture, (x, y), size, ink, width, cv2.LINE_AA)
        elif shape == 1:
            cv2.rectangle(picture, (x, y), (x + size, y + chance.randint(3, 70)), ink, width)
        elif shape == 2:
            cv2.line(picture, (x, y), _spot(chance), ink, abs(width), cv2.LINE_AA)
        elif shape == 3:
            corners = chance.arrays().integers(-size, size, (chance.randint(3, 6), 2))
            cv2.fillPoly(picture, [(corners + np.array([x, y])).astype(np.int32)], ink, cv2.LINE_AA)
        else:
            text = word(chance, chance.randint(1, 14))
            cv2.putText(
                picture, text, (x, y), chance.randrange(8), 0.4 + size / 30, ink, abs(width)
            )
    return (picture.astype(np.float32) / 255) ** 2.2


def board(chance: Chance) -> Array:
    """A game board: rows of outlined circles or squares, some with a spot or a sign inside."""
    picture = (plain(chance) ** (1 / 2.2) * 255).astype(np.uint8)
    inks = [(chance.any_colour() ** (1 / 2.2) * 255).tolist() for _ in range(4)]
    line, pitch = (chance.black() ** (1 / 2.2) * 255).tolist(), chance.randint(18, 56)
    radius, is_round = round(pitch * chance.uniform(0.3, 0.46)), chance.odds(0.75)
    filled, widths = chance.uniform(0.3, 1), (-1, chance.randint(1, 3))
    for x, y in itertools.product(range(0, SIDE, pitch), repeat=2):
        if not chance.odds(filled):
            continue
        for ink, width in zip((chance.choice(inks), line), widths, strict=True):
            if is_round:
                cv2.circle(picture, (x, y), radius, ink, width, cv2.LINE_AA)
            else:
                corners = (x - pitch // 2, y - pitch // 2), (x + pitch // 2, y + pitch // 2)
                cv2.rectangle(picture, *corners, ink, width)
        if is_round and chance.odds(0.25):
            spot = round(radius * chance.uniform(0.2, 0.7))
            cv2.circle(picture, (x, y), spot, chance.choice(inks), -1, cv2.LINE_AA)
        elif chance.odds(0.15):
            corner = x - radius // 2, y + radius // 2
            cv2.putText(picture, word(chance, 1), corner, 0, radius / 22, line, 2)
    return (picture.astype(np.float32) / 255) ** 2.2


def bold(chance: Chance) -> Array:
    """Leopard, zebra and leaves in dark and light, against which a white die has no outline."""
    cells = chance.scale(4, 26)
    field = clouds(chance, cells, cells * chance.scale(0.5, 2)) + 0.15 * clouds(chance, 60)
    if chance.odds(0.35):
        field = np.sin(clouds(chance, chance.randint(1, 4)) * chance.uniform(6, 30))
    dark = chance.black() if chance.odds(0.75) else chance.hsv(value=(0.1, 0.5))
    light = chance.white() * chance.uniform(0.3, 1)
    return _blend(light, dark, (field - chance.uniform(-0.2, 0.7)) * 8)


def chips(chance: Chance) -> Array:
    """Cork, gravel and terrazzo; with few and large chips, a heap of unknown things."""
    base, size = chance.choice([chance.wood, chance.any_colour])(), chance.scale(2, 45)
    picture, variety = np.zeros((SIDE, SIDE, 3), np.float32) + base, chance.choice([0, 0.2, 0.7])
    tints = [base + (chance.any_colour() - base) * variety for _ in range(6)]
    for _ in range(min(round(60_000 / size**2), 3000)):
        colour, reach = chance.choice(tints) * chance.scale(0.3, 1.5), size * chance.scale(0.3, 2)
        x, y = _spot(chance)
        outline = [(x + chance.around(reach), y + chance.around(reach)) for _ in range(7)]
        shape = cv2.convexHull(np.array(outline, np.int32))
        cv2.fillConvexPoly(picture, shape + 1 + round(reach / 8), (colour * 0.3).tolist())
        cv2.fillConvexPoly(picture, shape, colour.tolist())
    picture *= np.exp(0.3 * clouds(chance, min(SIDE / size, 150)))[..., None]
    return np.asarray(cv2.GaussianBlur(picture, (3, 3), 0))


def stitched(chance: Chance, picture: Array) -> Array:
    """Rows of little bumps, which up close look much like pips."""
    pitch, steps = chance.scale(2.5, 11), np.arange(SIDE, dtype=np.float32)
    across = (steps[None] + clouds(chance, 14) * pitch * 0.3) * np.float32(math.tau / pitch)
    down = (steps[:, None] + clouds(chance, 14) * pitch * 0.3) * np.float32(math.tau / pitch)
    down *= chance.uniform(0.5, 1)
    bumps = np.sin(across) * np.sin(down) if chance.odds(0.5) else np.sin(across) + np.sin(down)
    bumps += 0.6 * clouds(chance, min(SIDE / pitch, 190))
    return np.asarray(picture * np.exp(bumps * chance.uniform(0.15, 0.6))[..., None])


def dusty(chance: Chance, picture: Array) -> Array:
    """Crumbs, lint and drops."""
    for _ in range(round(chance.scale(10, 500))):
        speck = chance.choice([chance.white, chance.black])() * chance.uniform(0.1, 0.8)
        cv2.circle(picture, _spot(chance), chance.choice([0, 0, 1, 1, 2]), speck.tolist(), -1)
    return picture


def _spot(chance: Chance) -> tuple[int, int]:
    return chance.randrange(SIDE), chance.randrange(SIDE)


KINDS: dict[Callable[[Chance], Array], float] = {
    plain: 16,
    wood: 22,
    felt: 20,
    blotches: 10,
    bold: 12,
    chips: 12,
    weave: 8,
    dots: 5,
    printed: 15,
    board: 8,
}


def random_surface(chance: Chance, photo_parts: Sequence[Array] = ()) -> Array:
    if photo_parts and chance.odds(0.3):
        return (chance.choice(photo_parts).astype(np.float32) / 255) ** 2.2
    surface = chance.weighted(KINDS)(chance)
    if chance.odds(0.25):
        surface = stitched(chance, surface)
    if chance.odds(0.2):
        surface = dusty(chance, np.ascontiguousarray(surface))
    if chance.odds(0.2):  # the edge of a mat or tray
        edge = chance.randint(SIDE // 4, SIDE * 3 // 4)
        surface[edge:] = chance.weighted(KINDS)(chance)[edge:]
    return surface


def spread(chance: Chance, surface: Array, width: int, height: int, squash: float) -> Array:
    """A random part of a surface, foreshortened as the camera would see it."""
    middle = chance.uniform(0, surface.shape[1]), chance.uniform(0, surface.shape[0])
    warp: Array = cv2.getRotationMatrix2D(middle, chance.uniform(0, 360), chance.scale(0.55, 3.2))
    warp[:, 2] -= middle
    warp[1] *= squash
    warp[:, 2] += width / 2, height / 2
    return cv2.warpAffine(surface, warp, (width, height), borderMode=cv2.BORDER_REFLECT)
