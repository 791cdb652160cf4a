"""Which way is up, in quarter turns clockwise from the top of the picture.

Seen from an angle, any of a die's faces could be its top. But the right way up, the dice look as
if they lay flat, and their top faces are parallel and point upwards.
"""

import math
import statistics

import numpy as np

from ..reading import Array
from . import tilt
from .faces import Pose, log_shares
from .finding import Finding

WAYS = 4
PRIOR = np.array([2.0, 0, 0, 0])  # as a logarithm: most cameras are upright
OVERHEAD = 0.5  # the length of a top face's normal in the picture: 30 degrees off the vertical
POINTED = 1.5  # the evidence of one die, for its likeliest way against its least likely
SETTLED = 0.003  # the doubt below which no other way is tried
# Rounded from a fit on the angled dev photos.
POINTING, ASKEW, OUT_OF_PARALLEL, LOOKS_TILTED, LOW_VIEW = 0.55, 1.0, 0.55, 0.5, 4.8


def pointing(dice: list[Finding]) -> Array:
    """The large network's own opinion. Evidence is in logarithms, so that it adds up."""
    each = [np.mean([view.ways for view in die.views if view.large], axis=0) for die in dice]
    return np.asarray(np.reshape(each, (-1, WAYS)).sum(axis=0))


def evidence(trials: list[list[Finding]], long_side: int) -> Array:
    """From the same dice, as read with each way up."""
    scores = POINTING * np.mean([pointing(dice) for dice in trials], axis=0)
    for way, dice in enumerate(trials):
        for die in dice:
            told, (across, _) = tilt.features(die, dice, long_side), Pose(-way).undone(*die.normal)
            scores[way] -= ASKEW * abs(across) + LOW_VIEW * math.hypot(*die.normal)
            scores[way] -= OUT_OF_PARALLEL * told["out of parallel"]
            scores[way] -= LOOKS_TILTED * told["looks tilted"]
    return np.asarray(scores - scores.max())


def settled(up: int) -> Array:
    """Evidence that leaves no doubt."""
    return np.asarray(100 * np.eye(WAYS)[up])


def likeliest(evidence: Array) -> int:
    return int((PRIOR + evidence).argmax())


def doubt(evidence: Array) -> float:
    """The belief that another way than the likeliest is up."""
    return 1 - math.exp(log_shares(PRIOR + evidence).max())


def doubt_of_face(evidence: Array, die: Finding, dice: list[Finding]) -> float:
    """The belief that a way is up in which this die shows another face."""
    if not die.face_each_way:
        return 0 if is_overhead(dice) else doubt(evidence)
    return float(np.exp(log_shares(PRIOR + evidence)) @ (np.array(die.face_each_way) != die.face))


def is_overhead(dice: list[Finding]) -> bool:
    """The wrong way up, a side that faces the camera passes for the top; but the dice do point."""
    return not dice or (
        statistics.median(math.hypot(*die.normal) for die in dice) < OVERHEAD
        and np.ptp(pointing(dice)) < POINTED * len(dice)
    )
