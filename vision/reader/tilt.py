"""Whether a die lies flat. Alone, a tilted die looks much like a flat one seen from elsewhere."""

import math
import statistics

import numpy as np

from ..odds import Features, log_odds
from .finding import Finding

MAYBE_TILTED, CLEARLY_TILTED = 0.2, 0.6  # beliefs
WIDEST_VIEW = 1.3  # how far perspective can turn a normal, from one end of the picture to the other


def features(found: Finding, dice: list[Finding], long_side: int) -> Features:
    """The networks' belief, and whether the top face is parallel to no other die's."""
    others = [other for other in dice if other is not found and other.covered < 0.5]
    return {
        "looks tilted": statistics.fmean(log_odds(view.tilted) for view in found.views),
        "out of parallel": 5 * min((_mismatch(found, o, long_side) for o in others), default=0.1),
    }


def _mismatch(first: Finding, second: Finding, long_side: int) -> float:
    """The part of the normals' difference that no lens explains: perspective fans them outwards."""
    turn = first.normal - second.normal
    step = np.subtract(first.box.centre, second.box.centre) / long_side
    fan = np.clip(turn @ step / max(step @ step, 1e-6), 0, WIDEST_VIEW)
    return min(math.hypot(*(turn - fan * step)), 0.6)
