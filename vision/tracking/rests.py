"""Finds the moments at which dice have come to rest in a new way."""

import math
from collections import Counter
from dataclasses import dataclass, replace

from ..observation import Observation, Sighting
from .arrival import Arrival
from .flatness import Flatness
from .lying import GONE_S, PLAINLY_A_DIE, Books, Lying, as_before
from .tracks import TOUCHED, Track, Tracks

AT_REST_S = 0.13  # after the first still frame; a die teeters on its edge for less
STRAGGLER_S = 2.5  # to wait for something else that rolls or spins
FOR_THE_OTHER_S = 0.45  # before making do with a die that was lying there, or a thing
TILTED_S = 0.9  # a die that spins on its corner looks tilted until it drops
AT_ONCE_S, TOGETHER_S = 1.0, 4.0  # between dice that are thrown at once, or one after the other
FAINTLY_A_DIE, NEARLY_A_DIE = 0.02, 0.3
WAKING_S = 0.4  # after a gap, until the dice that lie there have been found


@dataclass(frozen=True)
class Rest:
    time: float
    dice: tuple[Track, ...]  # those that arrived come first
    sightings: tuple[Sighting, ...]
    arrivals: tuple[Arrival, ...]
    unmoved: int  # how many of them were lying there already
    before: tuple[Lying, ...]  # the last throw's dice
    askew: tuple[float, ...] = ()  # each die's normal, against those of earlier throws
    experience: float = 0  # of earlier throws, from 0 to 1
    extra: bool = False  # more dice came than a throw has
    unseen: bool = False  # it came about during a gap

    @property
    def has_rolled(self) -> bool:
        return any(each.rolled for each in self.arrivals)

    @property
    def shows_the_same(self) -> bool:
        """As the last throw did, as far as both could be read."""
        now = Counter(each.value for each in self.sightings if not each.doubt)
        before = Counter(old.value for old in self.before if not old.track.sighting.doubt)
        are_dice = len(self.before) == sum(each.is_die for each in self.sightings)
        return are_dice and (now | before).total() <= len(self.sightings)


class Rests:
    def __init__(self, dice: int) -> None:
        self._count, self._tracks = dice, Tracks(dice)
        self._books, self._flatness = Books(self._tracks), Flatness()
        self._woke_at = -math.inf
        self._before_gap: list[Lying] | None = None
        self._waiting: Rest | None = None
        self.any_face = False  # whether dice here are known to have faces without pips
        self.is_waking = True
        self.is_held = self.is_rolling = self.is_short = False

    @property
    def is_moving(self) -> bool:
        return self.is_rolling or self._waiting is not None

    def step(self, seen: Observation) -> Rest | None:
        self._tracks.follow(seen)
        if seen.afresh:
            self._wake()
        if seen.afresh or seen.trouble == "dark":
            self._woke_at = seen.time
        self._books.update(seen.time)
        if rest := self._awoken(seen.time) if self.is_waking else self._due(seen.time):
            self._books.settle(rest.dice, rest.time)
            plain = [die for die in rest.dice if die.sighting.doubt is None]
            self._flatness.learn(plain)
            self._tracks.note_footprints(plain)
            self.any_face |= any(
                arrived.rolled and die.presence > PLAINLY_A_DIE and not die.has_pips
                for die, arrived in zip(rest.sightings, rest.arrivals, strict=False)
            )
            self._waiting, self.is_short, self.is_held = None, False, False
        return rest

    def _wake(self) -> None:
        if not self.is_waking:
            self._before_gap = [die for die in self._books.lying if die.away < GONE_S]
        self._books, self._flatness = Books(self._tracks), Flatness()  # it may be another camera
        self.is_waking, self._waiting = True, None

    def _awoken(self, time: float) -> Rest | None:
        """Dice that are there at the start are no throw. After a gap, others than before may be."""
        if time - self._woke_at < WAKING_S:
            return None
        books, before, self.is_waking = self._books, self._before_gap, False
        lay = [
            die
            for die, arrived in books.arrivals.items()
            if die.sighting.is_die and (die.since <= self._woke_at or not arrived.rolled)
        ]
        if before is None:
            for die in lay:
                books.enter(die, played=len(lay) == self._count)
            return None
        for die, old in as_before(before, lay).items():
            books.enter(die, old.played)
        new = [die for die in books.new if die in lay]
        dice = (new + [die.track for die in books.played])[: self._count]
        is_whole = new and len(dice) == self._count
        return replace(self._made(time, dice), unseen=True) if is_whole else None

    def _due(self, time: float) -> Rest | None:
        rest, wait = self._shown(time)
        waiting, self._waiting = self._waiting, rest
        if waiting and self._was_snatched(waiting):
            return replace(waiting, time=time)
        if rest is None or not all(sighting.final for sighting in rest.sightings):
            return None
        wait = max(wait, TILTED_S * any(each.tilt > 0.5 for each in rest.sightings))
        return rest if time - max(die.since for die in rest.dice) >= wait else None

    def _was_snatched(self, rest: Rest) -> bool:
        """The next player has taken a die that lay still, so there is no more to wait for."""
        tracks = self._tracks
        return (
            rest.time > max(die.since for die in rest.dice)
            and rest.has_rolled
            and not rest.unmoved
            and any(
                tracks.hand_distance(die.place, die.size) < TOUCHED
                for die in rest.dice
                if die not in tracks.in_view
            )
        )

    def _shown(self, time: float) -> tuple[Rest | None, float]:
        """The rest that the table shows, if any, and how long its dice must have lain."""
        books, new = self._books, self._books.new
        self.is_rolling = self._tracks.is_something_rolling
        self.is_held = self.is_short = False
        if not self._are_dice_here(new):
            new = [die for die in new if die.sighting.has_pips or books.arrivals[die].rolled]
        if not new:
            return self._unread(time), FOR_THE_OTHER_S
        latest = max(die.since for die in new)
        rolled = [d for d in new if books.arrivals[d].rolled and latest - d.since < TOGETHER_S]
        at_once = [die for die in rolled if latest - die.since <= AT_ONCE_S]
        if len(rolled) >= self._count:
            rolled.sort(key=lambda die: (die not in at_once, -die.sighting.presence))
            rest = self._made(time, rolled[: self._count])
            return rest, STRAGGLER_S if self.is_rolling else AT_REST_S

        places = [(die.place, die.size) for die in new if die not in rolled]
        places += [(die.place, die.track.size) for die in books.missing]
        is_touched = any(self._tracks.is_touched(*at) for at in places)
        self.is_held = is_touched and not at_once  # a palm holds no die that has rolled
        if self.is_held or time - latest < AT_REST_S:
            return None, 0
        new = [die for die in new if die in rolled or not books.recognise(die)]
        made_up, wait = self._made_up(time, new, rolled)
        return made_up, max(wait, FOR_THE_OTHER_S * is_touched)

    def _made_up(
        self, time: float, new: list[Track], rolled: list[Track]
    ) -> tuple[Rest | None, float]:
        """Fewer dice rolled than a throw has: the others were handled, kept, or not found."""
        vouching = [die for die in new if die in rolled or self._is_plain(die)]
        if not vouching:
            return None, 0
        new.sort(key=lambda die: (-round(die.since), -die.sighting.presence))
        things = [
            thing
            for thing in self._things()
            if any(abs(thing.since - die.since) < 2 * AT_ONCE_S for die in vouching)
        ]
        if not self._are_dice_here(new):
            things = [thing for thing in things if thing.sighting.has_pips]
        kept = [die.track for die in self._books.played if die.track in self._tracks.in_view]
        dice = (new + things + kept * (len(kept) < self._count))[: self._count]
        self.is_short = len(dice) < self._count
        if self.is_short or (self.is_rolling and time - new[0].since < TOGETHER_S):
            return None, 0
        is_whole = all(die in new and new[0].since - die.since < TOGETHER_S for die in dice)
        return self._made(time, dice), AT_REST_S if is_whole or not rolled else FOR_THE_OTHER_S

    def _are_dice_here(self, new: list[Track]) -> bool:
        """Until dice have been thrown here, a face without pips could be any print or token."""
        return bool(self._flatness.experience) or any(map(self._is_plain, new))

    def _is_plain(self, die: Track) -> bool:
        return (die.sighting.has_pips or self.any_face) and die.sighting.presence > PLAINLY_A_DIE

    def _unread(self, time: float) -> Rest | None:
        """The dice of the last throw have gone, and as many things have rolled in."""
        have_gone = all(die.unseen > AT_ONCE_S for die in self._books.played)
        if not (have_gone and self._flatness.experience) or self.is_rolling:
            return None
        things = [x for x in self._things() if self._books.arrivals[x].rolled][: self._count]
        may_be_dice = len(things) == self._count and things[0].sighting.presence > FAINTLY_A_DIE
        return self._made(time, things) if may_be_dice else None

    def _things(self) -> list[Track]:
        """What rolled or looks like a die, and was not taken for one. The likeliest come first."""
        arrivals, dice, things = self._books.arrivals, self._books.new, list[Track]()
        for thing in sorted(arrivals, key=lambda thing: -thing.sighting.presence):
            if thing in dice:
                continue
            if arrivals[thing].rolled and not thing.has_room:
                thing.has_room = self._tracks.has_room(thing, things)
            least = FAINTLY_A_DIE if arrivals[thing].rolled else NEARLY_A_DIE
            things += [thing] * (thing.has_room or thing.sighting.presence > least)
        return things

    def _made(self, time: float, dice: list[Track]) -> Rest:
        arrivals, latest = self._books.arrivals, max(die.since for die in dice)
        others = [die for die in arrivals if die not in dice and latest - die.since <= AT_ONCE_S]
        return Rest(
            time,
            tuple(dice),
            tuple(die.sighting for die in dice),
            tuple(arrivals[die] for die in dice if die in arrivals),
            unmoved=sum(die not in arrivals for die in dice),
            before=tuple(self._books.played),
            askew=tuple(map(self._flatness.askew, dice)),
            experience=self._flatness.experience,
            extra=any(map(self._is_plain, others)),
        )
