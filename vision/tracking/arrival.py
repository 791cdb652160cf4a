"""How a die came to lie where it does. A thrown one is seen moving alone, until it slows down."""

import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .tracks import ALONE, CROWDED, Moment, Motion, Track, Tracks

FLIGHT_S = 1.0  # how far back from its landing a die's flight is looked for
HIDDEN_S = 1.0  # how long a hand may hide a die that has landed
LONGEST_FRAME_S = 0.2
FASTEST = 30  # lengths of a die in a second
ON_IT, BESIDE_IT = 0.35, 1.1  # lengths of a die, from its middle
ROLLED = 0.45  # the flight beyond which a die does not wait for a nearby hand to leave
LARGEST = 3  # areas of a die, that change as it moves
DOUBTFUL = 0.3  # the worth of motion that a hand may have made
AROUND = [0.9 * 1j ** (eighth / 2) for eighth in range(8)]


@dataclass(frozen=True)
class Arrival:
    """All from 0 to 1."""

    flight: float = 0  # something small moved towards its place, for so long
    travel: float = 0  # from so far
    steps: float = 0  # in so many frames
    stir: float = 0  # something small moved there, be it by a hand
    company: float = 0  # and more moved around it, as an arm does around a fingertip
    uncovered: float = 0  # how much of its surroundings a hand had just covered
    dwell: float = 0  # that hand had kept still
    roundness: float = 0  # and was round

    @property
    def rolled(self) -> bool:
        return self.flight > ROLLED

    @property
    def stirred(self) -> bool:
        return max(self.flight, self.stir) > ROLLED


class Flight(NamedTuple):
    seconds: float = 0
    travel: float = 0  # lengths of a die
    steps: float = 0


def arrival(die: Track, tracks: Tracks, after: float) -> Arrival:
    """From the moments since `after`."""
    moments = [moment for moment in reversed(tracks.moments) if moment.time > after]
    uncovered = dwell = roundness = stir = company = 0.0
    covered_at = -math.inf
    for moment in moments:
        lasted, ago = min(moment.lasted, LONGEST_FRAME_S), max(die.since - moment.time, 0)
        fresh = math.exp(-max(ago - tracks.now.lasted, 0) / 0.5)
        for hand in tracks.hands(die.size, moment):
            if not (distance := hand.distance(die.place)):
                covered_at = max(covered_at, moment.time)
            if distance < ON_IT * die.size:
                ring = statistics.fmean(not hand.distance(die.place + die.size * x) for x in AROUND)
                uncovered = max(uncovered, ring * fresh)
                if hand.moving(die.size) < 0.1 * hand.area(die.size):
                    dwell, roundness = dwell + lasted, roundness + lasted * hand.region.roundness
        near = _near(moment, die.place, die.size, BESIDE_IT)
        stir += min(sum(mover.area for mover in near) / die.size**2, 1) * lasted * (ago < FLIGHT_S)
        company = max([company, *(mover.company * fresh for mover in near)])
    recent = [moment for moment in moments if die.since - moment.time < HIDDEN_S + FLIGHT_S]
    landings = [at for at, moment in enumerate(recent) if die.since - moment.time < HIDDEN_S]
    trails = [[*_trail(die, recent[at:])] for at in landings]
    best = max((_flight(trail, die, tracks, covered_at) for trail in trails), default=Flight())
    return Arrival(
        flight=_saturated(best.seconds / 0.12),
        travel=_saturated(best.travel / 1.5),
        steps=min(best.steps / 4, 1),
        stir=_saturated(stir / 0.12),
        company=min(company / 0.4, 1),
        uncovered=uncovered,
        dwell=_saturated(dwell / 0.5),
        roundness=roundness / (dwell + 0.05),
    )


def _trail(die: Track, moments: list[Moment]) -> Iterator[tuple[Moment, Motion]]:
    """Follows small motion back in time from a die's place. It may miss one frame."""
    place, seen_at, missed = die.place, moments[0].time, 1
    for moment in moments:
        reach = BESIDE_IT + FASTEST * (seen_at - moment.time)
        if near := _near(moment, place, die.size, reach):
            mover = min(near, key=lambda mover: abs(mover.place - place))
            place, seen_at, missed = mover.place, moment.time, 0
            yield moment, mover
        elif (missed := missed + 1) > 1:
            return


def _flight(
    trail: list[tuple[Moment, Motion]], die: Track, tracks: Tracks, covered_at: float
) -> Flight:
    """The part of a trail that was of a die's size, alone and clear of hands."""
    seconds = travel = steps = 0.0
    for moment, mover in trail:
        alone = min(max((CROWDED - mover.company) / (CROWDED - ALONE), 0), 1)
        alone *= min(mover.area / die.size**2 / 0.5, 1)
        free = min(tracks.hand_distance(mover.place, die.size, moment) / BESIDE_IT, 1)
        free *= DOUBTFUL if moment.time < covered_at else 1
        free *= 1 if tracks.is_apart(mover.place, die.size, moment) else DOUBTFUL
        seconds += alone * free * min(moment.lasted, LONGEST_FRAME_S)
        steps += alone * free
        travel = max(travel, alone * abs(mover.place - die.place) / die.size)
    return Flight(seconds, travel, steps)


def _near(moment: Moment, place: complex, size: float, reach: float) -> list[Motion]:
    return [
        mover
        for mover in moment.movers
        if abs(mover.place - place) < reach * size and mover.area < LARGEST * size**2
    ]


def _saturated(amount: float) -> float:
    return 1 - math.exp(-amount)
