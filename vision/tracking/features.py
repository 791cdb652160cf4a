"""What the decision is told about a rest. Every feature runs from 0 to 1."""

import statistics
from collections import Counter
from collections.abc import Iterable
from itertools import combinations

from ..odds import Features, log_odds
from .lying import CLEAR, GONE_S, SAME_PLACE, Lying
from .rests import AT_ONCE_S, Rest
from .tracks import Track

TOUCHING = 1.15  # lengths of a die's box, between two middles
TO_THROW_AGAIN_S = 2.3, 1.3  # out of sight: long enough to pick dice up and throw them, and not


def features(rest: Rest) -> Features:
    arrivals, size = rest.arrivals, statistics.fmean(die.size for die in rest.dice)
    came = sorted(zip((die.since for die in rest.dice), (a.flight for a in arrivals), strict=False))
    last_flight = max(flight for since, flight in came if came[-1][0] - since < AT_ONCE_S)
    far_flights = [each.flight * (each.travel + each.steps) / 2 for each in arrivals]
    unseen = min((old.unseen for old in rest.before if old.unseen), default=9)
    in_place = [max((_in_place(die, old) for old in rest.before), default=0) for die in rest.dice]
    # What flew in from afar had left, however quick the player was.
    back_soon = _ramp(unseen, *TO_THROW_AGAIN_S) * (1 - _low(far_flights) ** 4)
    lay_there = _low(in_place) * (1 - last_flight)
    faces = Counter(each.value for each in rest.sightings)
    alike = (faces & Counter(old.value for old in rest.before)).total() / faces.total()
    stayed = max(back_soon * alike, lay_there)  # a quick second throw shows other faces
    apart = _apart([die.place for die in rest.dice], size)
    was_apart = _apart([old.place for old in rest.before], size)
    return {
        "last flight": last_flight,
        "flew alone": max(each.flight * (1 - each.company) for each in arrivals),
        "one handled later": (1 - came[-1][1]) * _ramp(came[-1][0] - came[0][0], 0, 1.5),
        "uncovered": max(each.uncovered for each in arrivals),
        "cover kept still": _low(each.uncovered * each.dwell for each in arrivals),
        "cover was round": _ramp(_low(each.roundness for each in arrivals), 0.45, 0.75),
        "in place": statistics.fmean(in_place) * (1 - last_flight),
        "never left": stayed,
        "same faces": (alike == 1) * max(stayed, 1 - max(far_flights)),
        "touching": 1 - apart,
        "pushed together or apart": stayed * abs(was_apart - apart),
        "least like a die": 1 - min(sighting.presence for sighting in rest.sightings),
    }


def tilt_features(rest: Rest) -> Features:
    """For the decision whether a die is tilted. These are not limited to 1."""
    # A die that was left lying has been judged with its own throw.
    arrived = [*zip(rest.sightings, rest.askew, strict=True)][: len(rest.arrivals)]
    dice = [pair for pair in arrived if pair[0].is_die]
    looks = log_odds(max((sighting.tilt for sighting, _ in dice), default=0))
    return {
        "looks tilted": looks,
        "at a new table": looks * (1 - rest.experience),
        "touching": 1 - _apart([die.place for die in rest.dice], rest.dice[0].size),
        "askew": rest.experience * 10 * min(max((askew for _, askew in dice), default=0), 0.5),
        "experience": rest.experience,
    }


def _in_place(die: Track, old: Lying) -> float:
    """It lies where it lay and as it lay, or near there under a hand that never left."""
    distance = abs(die.place - old.place) / die.size
    if old.value == die.sighting.value and distance < SAME_PLACE:
        return 1
    return _ramp(distance, 2 * CLEAR, CLEAR) * _ramp(old.away, GONE_S, 0) * (old.unseen > 0)


def _low(values: Iterable[float]) -> float:
    """The least; but of many dice, one may have been seen badly."""
    ranked = sorted(values)
    return ranked[len(ranked) // 3]


def _apart(places: list[complex], size: float) -> float:
    """0 if they touch, and 1 if they are clearly apart."""
    gap = max((abs(a - b) / size for a, b in combinations(places, 2)), default=9)
    return _ramp(gap, TOUCHING, TOUCHING + 0.6)


def _ramp(value: float, none: float, full: float) -> float:
    return min(max((value - none) / (full - none), 0), 1)
