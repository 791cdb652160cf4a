"""Whether a die lies flat. Alone, a tilted die looks much like a flat one seen from elsewhere."""

import math

import numpy as np

from .finding import Finding

MAYBE_TILTED, CLEARLY_TILTED = 0.2, 0.4  # beliefs; a flat die rarely reaches 0.15
WIDEST_VIEW = 1.3  # how far perspective can turn a normal, from one end of the picture to the other
USUAL_MISMATCH = 0.12  # of two flat dice's normals
LOGITS_PER_MISMATCH = 12


def tilt(die: Finding, dice: list[Finding], long_side: int) -> float:
    """The network's belief, raised if the top face is parallel to no other die's."""
    belief = min(max(sum(view.tilted for view in die.views) / len(die.views), 0.01), 0.99)
    others = [other for other in dice if other is not die and not other.is_covered]
    mismatch = min((_mismatch(die, other, long_side) for other in others), default=0)
    odds = belief / (1 - belief) * math.exp(LOGITS_PER_MISMATCH * max(mismatch - USUAL_MISMATCH, 0))
    return odds / (1 + odds)


def _mismatch(first: Finding, second: Finding, long_side: int) -> float:
    """The part of the normals' difference that no lens explains: perspective fans them outwards."""
    turn, step = first.up - second.up, np.subtract(first.box.centre, second.box.centre) / long_side
    fan = np.clip(turn @ step / max(step @ step, 1e-6), 0, WIDEST_VIEW)
    return math.hypot(*(turn - fan * step))
