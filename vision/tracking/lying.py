"""Keeps the books: which dice lie as they did, which have gone, and which have arrived."""

import math
from dataclasses import dataclass, field, replace

from .arrival import Arrival, arrival
from .tracks import TOUCHED, Track, Tracks

SAME_PLACE, CLEAR = 0.35, 2.5  # lengths of a die
GONE_S, FORGOTTEN_S = 0.15, 4.0  # that its place was clear of hands, without it
PLAINLY_A_DIE = 0.8


@dataclass(eq=False)
class Lying:
    """A die that has been accounted for."""

    track: Track
    place: complex
    played: bool  # in the last throw, and not a spare
    away: float = 0  # seconds that its place has been seen without it
    unseen: float = 0  # seconds since it was last in sight
    value: int = field(init=False)

    def __post_init__(self) -> None:
        self.value = self.track.sighting.value


class Books:
    def __init__(self, tracks: Tracks) -> None:
        self._tracks, self._settled_at = tracks, -math.inf
        self.lying: list[Lying] = []
        self.arrivals: dict[Track, Arrival] = {}  # of what is not yet accounted for

    @property
    def new(self) -> list[Track]:
        """The dice among the arrivals. Print can pass for a faint die, but does not stir."""
        return [
            die
            for die, arrived in self.arrivals.items()
            if die.sighting.is_die and (arrived.stirred or die.sighting.presence > PLAINLY_A_DIE)
        ]

    @property
    def missing(self) -> list[Lying]:
        """Out of sight, though not known to have gone."""
        return [d for d in self.lying if d.track not in self._tracks.in_view and d.away < GONE_S]

    @property
    def played(self) -> list[Lying]:
        return [die for die in self.lying if die.played]

    def update(self, time: float) -> None:
        tracks = self._tracks
        for die in self.lying:
            track, hand = die.track, tracks.hand_distance(die.place, die.track.size)
            die.unseen = 0 if track in tracks.in_view else die.unseen + tracks.now.lasted
            if track not in tracks.in_view:
                die.away += tracks.now.lasted * self._is_bare(die)
            elif abs(track.place - die.place) > SAME_PLACE * track.size and hand < CLEAR:
                die.track, track.since = replace(track), time  # slid: as if gone, and come again
            elif hand >= CLEAR:
                die.place, die.away = track.place, 0
        self.lying = [die for die in self.lying if die.played or die.away < FORGOTTEN_S]
        known = [die.track for die in self.lying]
        self.arrivals = {
            track: self.arrivals.get(track) or arrival(track, tracks, self._settled_at)
            for track in tracks.in_view
            if track not in known
        }
        for track in self.arrivals:
            if abs(track.place - track.anchor) > SAME_PLACE * track.size / 2:
                track.anchor = track.place
                if tracks.hand_distance(track.place, track.size) < TOUCHED:
                    track.since = time

    def enter(self, die: Track, played: bool) -> None:
        self.lying.append(Lying(die, die.place, played))
        self.arrivals.pop(die, None)

    def settle(self, dice: tuple[Track, ...], time: float) -> None:
        """These dice are the ones in play from now on, and all others are spares."""
        self.lying = [
            replace(die, played=False)
            for die in self.lying
            if die.track not in dice and (die.track in self._tracks.in_view or not die.played)
        ]
        for die in [*dice, *(d for d in self.arrivals if d not in dice and d.sighting.is_die)]:
            self.enter(die, played=die in dice)
        self.arrivals, self._settled_at = {}, time

    def recognise(self, die: Track) -> bool:
        """Takes it for a known die that was lost from sight, or for a spare that was handled."""
        lost = [old for old in self.lying if old.track not in self._tracks.in_view]
        old = min(lost, key=lambda old: abs(old.place - die.place), default=None)
        if old is None:
            return False
        is_alike = old.value == die.sighting.value or old.track.sighting.doubt or die.sighting.doubt
        is_there = abs(old.place - die.place) < SAME_PLACE * die.size
        is_moved = old.away < GONE_S and abs(old.place - die.place) < CLEAR * die.size
        if not ((is_there and is_alike) or (not old.played and (is_there or is_moved))):
            return False
        old.track, old.place, old.away = die, die.place, 0
        del self.arrivals[die]
        return True

    def _is_bare(self, die: Lying) -> bool:
        """While something new is yet to be read, a missing die may be that very thing."""
        tracks, size = self._tracks, die.track.size
        things = (blob for blob in tracks.now.blobs if not tracks.is_hand(blob, size))
        is_busy = self.new or any(thing.area(size) > 0.5 for thing in things)
        return not (is_busy or tracks.is_touched(die.place, size, CLEAR))


def as_before(before: list[Lying], dice: list[Track]) -> dict[Track, Lying]:
    """Those that lie as they did before a gap, though the camera may have been moved."""
    olds = sorted(before, key=lambda die: die.value)
    news = sorted(dice, key=lambda die: die.sighting.value)
    if olds and [die.value for die in olds] == [die.sighting.value for die in news]:
        was = _spread([die.place for die in olds]) / olds[0].track.size
        if abs(_spread([die.place for die in news]) / news[0].size - was) < 0.2 + 0.15 * was:
            return dict(zip(news, olds, strict=True))
    return {
        die: old
        for die in dice
        for old in before
        if old.value == die.sighting.value and abs(old.place - die.place) < die.size
    }


def _spread(places: list[complex]) -> float:
    middle = sum(places) / len(places)
    return sum(abs(place - middle) for place in places) / len(places)
