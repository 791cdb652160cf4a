"""What the decision is told about a rest. Every feature runs from 0 to 1."""

import math
import statistics
from collections.abc import Iterable
from itertools import combinations

from ..odds import Features, log_odds
from .lying import SAME_PLACE
from .rests import Rest

TOUCHING = 1.15  # lengths of a die's box, between two middles


def features(rest: Rest) -> Features:
    arrivals, size = rest.arrivals, statistics.fmean(die.size for die in rest.dice)
    flights = [each.flight * (each.travel + each.steps) / 2 for each in arrivals]
    moved = [old for old in rest.before if old.track not in rest.dice]
    # What flew in had left, even if a hand hid that.
    stayed = math.exp(-min((old.away for old in moved), default=9) / 0.3) * (1 - _low(flights) ** 2)
    same_faces = sorted(s.value for s in rest.sightings) == sorted(old.value for old in rest.before)
    apart = _apart([die.place for die in rest.dice], size)
    was_apart = _apart([old.place for old in rest.before], size)
    came = sorted(zip((die.since for die in rest.dice), flights, strict=False))
    uncovered, roundness = _low(a.uncovered for a in arrivals), _low(a.roundness for a in arrivals)
    in_place = [
        any(
            old.value == die.sighting.value and abs(die.place - old.place) < SAME_PLACE * size
            for old in rest.before
        )
        for die in rest.dice
    ]
    return {
        "least flight": _low(flights),
        "most flight": max(flights),
        "stir": statistics.fmean(arrival.stir for arrival in arrivals),
        "one handled later": (1 - came[-1][1])
        * min((came[-1][0] - came[0][0]) / 1.5, 1)
        * (1 - stayed),
        "uncovered": uncovered,
        "cover kept still": uncovered * _low(arrival.dwell for arrival in arrivals),
        "cover was round": min(max(roundness - 0.45, 0) / 0.3, 1),
        "never left": stayed,
        "same faces": stayed * same_faces,
        "in place": statistics.fmean(in_place) * (1 - _low(flights)),
        "brought together": stayed * max(was_apart - apart, 0),
        "drawn apart": stayed * max(apart - was_apart, 0),
        "least like a die": 1 - min(sighting.presence for sighting in rest.sightings),
    }


def tilt_features(rest: Rest) -> Features:
    """For the decision whether a die is tilted. These are not limited to 1."""
    dice = [pair for pair in zip(rest.sightings, rest.askew, strict=True) if pair[0].is_die]
    return {
        "looks tilted": max(log_odds(sighting.tilt) for sighting, _ in dice),
        "askew": rest.experience * 10 * min(max(askew for _, askew in dice), 0.5),
        "experience": rest.experience,
    }


def _low(values: Iterable[float]) -> float:
    """The least; but of many dice, one may have been seen badly."""
    ranked = sorted(values)
    return ranked[len(ranked) // 3]


def _apart(places: list[complex], size: float) -> float:
    """0 if they touch, and 1 if they are clearly apart."""
    gap = max((abs(a - b) / size for a, b in combinations(places, 2)), default=9)
    return min(max((gap - TOUCHING) / 0.6, 0), 1)
