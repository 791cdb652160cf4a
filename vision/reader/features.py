"""What the fitted models are told. Each function gives one model's named features."""

import math
from itertools import combinations

from ..odds import Features, log_odds
from ..reading import Array, Box
from . import upright
from .finding import Finding
from .quality import Quality

TOUCHING = 0.3  # the share of its box that a die can have in common with the next
LIKE_SIZE = 0.3  # as a logarithm: dice of one set, near and far


def presence(found: Finding, plain: list[Finding], die_px: float | None) -> Features:
    """Is it a die? `plain` are the undisputed ones."""
    others = [die.box for die in plain if die is not found]
    sizes = [box.size for box in others] + ([die_px] if die_px else [])
    odd = min((abs(math.log(found.box.size / size)) for size in sizes), default=None)
    shared = max((found.box.shared_area(box) for box in others), default=0)
    return {
        **found.opinions,
        "pips agree": found.pips_agreeing,
        "one pip": found.face == 1,  # any speck or hub passes for a 1
        "emblem": float(found.faces[-1]),
        "others in view": odd is not None,
        "unlike others": min(max((odd or 0) - LIKE_SIZE, 0), 0.7),
        "on others": max(shared / found.box.area - TOUCHING, 0),
    }


def naming(found: Finding, dice: list[Finding], ways: Array) -> Features:
    """If it is a die, is its face named rightly?"""
    return {
        "all views": log_odds(float(found.faces.max()), 7),
        "pips agree": found.pips_agreeing,
        "small": max(math.log(32 / found.box.size), 0),
        "way up": log_odds(upright.doubt_of_face(ways, found, dice), 5),
    }


def oversight(dice: list[Finding], quality: Quality) -> Features:
    """Is there a die that no network pointed at?"""
    pipped = [die for die in dice if not die.is_unknown]
    return {
        "none found": not pipped,
        "one found": len(pipped) == 1,
        "weakest die": min((die.support for die in dice), default=8) / 4,
        "dim": max(math.log(160 / (quality.highlight + 1)), 0),
        "touching": any(a.box.dice_from(b.box) < 1.2 for a, b in combinations(dice, 2)),
    }


def outside(box: Box, quality: Quality) -> float:
    """How far a box reaches past the picture's edge, in its own lengths; negative if inside."""
    width, height = quality.size
    return max(-box.x, -box.y, box.x + box.width - width, box.y + box.height - height) / box.size


def are_like_sized(first: Finding, second: Finding) -> bool:
    return abs(math.log(first.box.size / second.box.size)) < LIKE_SIZE
