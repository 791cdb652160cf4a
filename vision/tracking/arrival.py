"""How a die came to lie where it does. A thrown one is seen moving alone, until it slows down."""

import math
import statistics
from dataclasses import dataclass
from itertools import pairwise

from .tracks import Moment, Track, Tracks

FLIGHT_S = 1.0  # how far back from its landing a die's flight is looked for
HIDDEN_S = 1.0  # how long a hand may hide a die that has landed
COLD_S, LONGEST_FRAME_S = 0.03, 0.2  # a trail may miss one frame
FASTEST = 30  # lengths of a die in a second
ON_IT, BESIDE_IT = 0.35, 1.1  # lengths of a die, from its middle
FAINT, STILL_HAND = 0.15, 5.0  # areas of a die that move; in a still hand's region, the dice's
ROLLED = 0.45  # the flight beyond which a die does not wait for a nearby hand to leave
AROUND = [0.9 * 1j ** (eighth / 2) for eighth in range(8)]


@dataclass(frozen=True)
class Arrival:
    """All from 0 to 1."""

    flight: float = 0  # something small moved towards its place, for so long
    travel: float = 0  # from so far
    steps: float = 0  # in so many frames
    stir: float = 0  # something small moved there, be it by a hand
    uncovered: float = 0  # how much of its surroundings a hand had just covered
    dwell: float = 0  # that hand had kept still
    roundness: float = 0  # and was round

    @property
    def rolled(self) -> bool:
        return self.flight > ROLLED

    @property
    def stirred(self) -> bool:
        return max(self.flight, self.stir) > ROLLED


def arrival(die: Track, tracks: Tracks, after: float) -> Arrival:
    """From the moments since `after`."""
    moments = [moment for moment in reversed(tracks.moments) if moment.time > after]
    uncovered = dwell = roundness = stir = 0.0
    for moment in moments:
        lasted, ago = min(moment.lasted, LONGEST_FRAME_S), max(die.since - moment.time, 0)
        for hand in tracks.hands(die.size, moment):
            if hand.distance(die.place) < ON_IT * die.size:
                ring = statistics.fmean(not hand.distance(die.place + die.size * x) for x in AROUND)
                uncovered = max(uncovered, ring * math.exp(-max(ago - tracks.now.lasted, 0) / 0.5))
                if hand.moving(die.size) < 0.1 * hand.area(die.size):
                    dwell, roundness = dwell + lasted, roundness + lasted * hand.region.roundness
        near = (area for at, area in moment.movers if abs(at - die.place) < BESIDE_IT * die.size)
        stir += min(sum(near) / die.size**2, 1) * lasted * (ago < FLIGHT_S)
    flight, travel, steps = max(_trail(die, tracks, moments, free) for free in (True, False))
    return Arrival(
        flight=_saturated(flight / 0.2),
        travel=_saturated(travel / 1.5),
        steps=min(max(steps - 1, 0) / 3, 1),
        stir=_saturated(stir / 0.12),
        uncovered=uncovered,
        dwell=_saturated(dwell / 0.5),
        roundness=roundness / (dwell + 0.05),
    )


def _trail(
    die: Track, tracks: Tracks, moments: list[Moment], free: bool
) -> tuple[float, float, int]:
    """Follows small motion back from a die's place: for how long, how far, and in how many frames.

    It is sought in `free` regions of their own, or in mere motion beside a hand that keeps still.
    """
    size, place, seen_at, flight, travel, steps = die.size, die.place, None, 0.0, 0.0, 0
    for moment, earlier in pairwise(moments):
        reach = size * (ON_IT + FASTEST * (seen_at - moment.time) if seen_at else ON_IT)
        if free:
            near = _free_motion(tracks, moment, earlier, place, size, reach)
        else:
            hands = tracks.hands(size, moment)
            if any(
                h.moving(size) > STILL_HAND and h.distance(place) < BESIDE_IT * size for h in hands
            ):
                break
            reach += (BESIDE_IT - ON_IT) * size
            near = [(abs(at - place), at, area / size**2) for at, area in moment.movers]
        near = [each for each in near if each[0] < reach and each[2] > FAINT]
        if near:
            _, place, moving = min(near, key=lambda each: each[0])
            flight += min(moving, 1) * min(moment.lasted, LONGEST_FRAME_S)
            seen_at, travel, steps = (
                moment.time,
                max(travel, abs(place - die.place) / size),
                steps + 1,
            )
        elif (seen_at or die.since) - moment.time > (
            moment.lasted + COLD_S if seen_at else HIDDEN_S
        ):
            break
        if die.since - moment.time > HIDDEN_S + FLIGHT_S:
            break
    # A fingertip moves alone too, but does not go far.
    return flight * (1 if free else min(max(travel - 1, 0), 1)), travel, steps


def _free_motion(
    tracks: Tracks, moment: Moment, earlier: Moment, place: complex, size: float, reach: float
) -> list[tuple[float, complex, float]]:
    """For each small region within reach: its distance, its middle, and how much of it moves."""
    hands, wake, found = tracks.hands(size, moment), tracks.hands(size, earlier), []
    for blob in moment.blobs:
        if blob in hands or (distance := blob.distance(place)) > reach:
            continue
        if all(hand.distance(blob.middle) > ON_IT * size for hand in wake):  # else only uncovered
            may_be_a_finger = any(hand.distance(blob.middle) < BESIDE_IT * size for hand in hands)
            found.append((distance, blob.middle, min(blob.moving(size), 1) / (1 + may_be_a_finger)))
    return found


def _saturated(amount: float) -> float:
    return 1 - math.exp(-amount)
