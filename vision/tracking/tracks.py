"""Follows dice and regions through the observations, in the table's own coordinates.

From here on nothing sees a pixel. Places are complex numbers; lengths are divided by a die's.
"""

import math
import statistics
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

import cv2
import numpy as np

from ..observation import Observation, Region, Sighting
from ..reading import Array

REMEMBERED_S, LATELY_S = 5.0, 0.19
TOUCHED = 0.8  # lengths of a die, from its middle
HAND_AT_EDGE, HAND_ALONE = 4.5, 9.0  # areas of a die, beyond those of the dice in it
DIE_AND_SHADOW, ROLLING = 1.7, 0.4  # likewise
ALONE, CROWDED = 0.06, 0.2  # a mover's company


@dataclass(frozen=True, eq=False)
class Blob:
    """A region, on the table."""

    region: Region
    outline: Array
    middle: complex
    scale: float  # the table's lengths in one of the frame's
    dice: int = 0  # how many were seen in it

    def distance(self, place: complex) -> float:
        """0 inside."""
        return max(-cv2.pointPolygonTest(self.outline, (place.real, place.imag), True), 0)

    def area(self, size: float) -> float:
        return self.region.area * (self.scale / size) ** 2

    def moving(self, size: float) -> float:
        return self.region.moving * (self.scale / size) ** 2


class Motion(NamedTuple):
    """A mover, on the table."""

    place: complex
    area: float
    company: float


@dataclass(frozen=True)
class Moment:
    time: float
    lasted: float
    blobs: tuple[Blob, ...]
    movers: tuple[Motion, ...]  # not those of dice that keep their look


@dataclass(eq=False)
class Track:
    sighting: Sighting
    place: complex
    size: float
    since: float  # when it came into view, or last moved
    anchor: complex  # where it lay then
    has_room: bool = False  # it was seen in a region that the dice beside it did not explain


class Tracks:
    def __init__(self, dice: int) -> None:
        self._count = dice
        self._turn, self._shift = 1 + 0j, 0j  # from the frame to the table
        self._size = 0.0  # of the die last seen
        self._footprints = deque([DIE_AND_SHADOW], maxlen=15)
        self._all: dict[int, Track] = {}
        self.moments: deque[Moment] = deque()
        self.in_view: list[Track] = []

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    @property
    def is_something_rolling(self) -> bool:
        """A thing of a die's size moves alone, and clear of hands."""
        size = self._size
        return any(
            mover.company < ALONE
            and self.hand_distance(mover.place, size) > TOUCHED
            and any(b.area(size) > ROLLING and not b.distance(mover.place) for b in self.now.blobs)
            for mover in (self.now.movers if size else ())
        )

    def follow(self, seen: Observation) -> None:
        a, b, c, d = seen.camera
        self._turn /= complex(a, b)
        self._shift -= self._turn * complex(c, d)
        if seen.afresh:
            self.moments.clear()
            self._turn, self._shift = 1 + 0j, 0j
        followed = [die for die in seen.sightings if die.id in self._all]
        self.in_view = [self._track(sighting, seen.time) for sighting in seen.sightings]
        lasted = seen.time - self.now.time if self.moments else 0
        movers = tuple(
            Motion(self._turn * complex(x, y) + self._shift, area * abs(self._turn) ** 2, company)
            for x, y, area, company in seen.movers
            if not any(_holds(die, x, y) for die in followed)
        )
        self.moments.append(Moment(seen.time, lasted, tuple(map(self._blob, seen.regions)), movers))
        while self.moments[0].time < seen.time - REMEMBERED_S:
            self.moments.popleft()
        if len(self._all) > 200:
            self._all = dict([*self._all.items()][-100:]) | {t.sighting.id: t for t in self.in_view}

    def is_hand(self, blob: Blob, size: float) -> bool:
        """Too large for dice, be it a hand, a cup or a sleeve."""
        if blob.region.at_edge:
            return blob.area(size) > HAND_AT_EDGE + DIE_AND_SHADOW * min(blob.dice, self._count)
        return blob.area(size) > HAND_ALONE + DIE_AND_SHADOW * self._count

    def hands(self, size: float, moment: Moment) -> list[Blob]:
        return [blob for blob in moment.blobs if self.is_hand(blob, size)]

    def hand_distance(self, place: complex, size: float, moment: Moment | None = None) -> float:
        hands = self.hands(size, moment or self.now)
        return min((hand.distance(place) / size for hand in hands), default=99)

    def is_apart(self, place: complex, size: float, moment: Moment) -> bool:
        """Something small was there, that did not reach in from the edge."""
        return any(
            blob.distance(place) < TOUCHED * size
            and not (blob.region.at_edge or self.is_hand(blob, size))
            for blob in moment.blobs
        )

    def is_touched(self, place: complex, size: float, reach: float = TOUCHED) -> bool:
        """Lately, since a hand can go unseen for a frame."""
        lately = takewhile(
            lambda moment: self.now.time - moment.time < LATELY_S, reversed(self.moments)
        )
        return any(self.hand_distance(place, size, moment) < reach for moment in lately)

    def has_room(self, thing: Track, others: list[Track]) -> bool:
        """It lies in a small region, which the dice and the other things in it do not fill."""
        size, usual = self._size or thing.size, statistics.median(self._footprints)
        return any(
            blob.area(size)
            > usual * (blob.dice + ROLLING + sum(not blob.distance(x.place) for x in others))
            for blob in self.now.blobs
            if not (blob.distance(thing.place) or blob.region.at_edge or self.is_hand(blob, size))
        )

    def note_footprints(self, dice: Iterable[Track]) -> None:
        """How large a region one die makes, with its shadow, depends on the table's light."""
        self._footprints += [
            blob.area(die.size)
            for die in dice
            for blob in self.now.blobs
            if blob.dice == 1 and not (blob.distance(die.place) or self.is_hand(blob, die.size))
        ]

    def _blob(self, region: Region) -> Blob:
        corners = self._turn * np.array([complex(*point) for point in region.outline]) + self._shift
        outline = corners.astype(np.complex64).view(np.float32).reshape(-1, 2)
        blob = Blob(region, outline, complex(corners.mean()), abs(self._turn))
        dice = sum(die.sighting.is_die and not blob.distance(die.place) for die in self.in_view)
        return replace(blob, dice=dice)

    def _track(self, sighting: Sighting, time: float) -> Track:
        place = self._turn * complex(*sighting.box.centre) + self._shift
        size = sighting.box.size * abs(self._turn)
        track = self._all.setdefault(sighting.id, Track(sighting, place, size, time, place))
        track.sighting, track.place = sighting, place
        self._size = size if sighting.is_die else self._size
        return track


def _holds(die: Sighting, x: float, y: float) -> bool:
    """A die that keeps its look as it moves is carried, and does not tumble."""
    return die.is_die and math.dist(die.box.centre, (x, y)) < 0.6 * die.box.size
