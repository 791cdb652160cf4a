"""A game: a log of events, and everything that follows from it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from types import MappingProxyType

from . import events
from .dealer import Checkpoint, Dealer
from .errors import IllegalAction
from .events import Event
from .names import MOST_PLAYERS, clean_name, clean_names, identity
from .roll import Roll
from .round import Outcome, Round, Throw, Turn
from .rules import EDITION, MOST_THROWS, Rules
from .timeline import Entry, Timeline

MOST_SPARE_THROWS = 30  # kept after the winning one, in case that was misread


class Game:
    """Each action adds one event to `log` and returns its id, or raises `IllegalAction`.

    An action that would change nothing, such as a second stand on one roll, returns None.
    Passing a stored `log` rebuilds the game that wrote it.
    """

    kind = "mexico"

    def __init__(
        self,
        players: Iterable[str],
        rules: Rules | None = None,
        log: Mapping[int, Event] | None = None,
    ) -> None:
        self._begin(clean_names(players), rules or Rules(), log or {}, EDITION)

    @classmethod
    def stored(
        cls, players: Iterable[str], rules: Rules, log: Mapping[int, Event], edition: int
    ) -> "Game":
        """Rebuilds a game under the edition of the rules that it began under, names and all."""
        game = cls.__new__(cls)
        game._begin(tuple(players), rules, log, edition)
        return game

    @property
    def log(self) -> Mapping[int, Event]:
        return MappingProxyType(self._log)

    @property
    def lives(self) -> dict[str, int]:
        """By player, in seat order."""
        return {player: self._dealer.lives[player] for player in self._dealer.seats}

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self._dealer.seats)

    @property
    def gone(self) -> frozenset[str]:
        """Those who left."""
        return frozenset(self._dealer.gone)

    @property
    def latecomers(self) -> tuple[str, ...]:
        """Those who will join at the next round."""
        return tuple(self._dealer.latecomers)

    @property
    def winner(self) -> str | None:
        return self._dealer.winner

    @property
    def winners(self) -> tuple[str, ...]:
        """All who share the first place, once the game is over."""
        return tuple(player for player, place in self.places.items() if place == 1)

    @property
    def places(self) -> dict[str, int | None]:
        """By player, from 1; None until it is known. Those who go out together share one."""
        out = [round.outcome.out for round in self.rounds if round.outcome and round.outcome.out]
        groups = [*((player,) for player in self.gone), *out, *[(self.winner,)] * bool(self.winner)]
        places: dict[str, int | None] = dict.fromkeys(self.players)
        for at, group in enumerate(groups):
            ahead = len(self.players) - sum(map(len, groups[: at + 1]))
            places |= dict.fromkeys(filter(None, group), max(ahead, 0) + 1)
        return places

    @property
    def feats(self) -> dict[str, Counter[str]]:
        """What the ranking counts besides wins, each by player."""
        turns = [turn for round in self.rounds for turn in round.turns if not turn.roll_off]
        return {"mexicos": Counter(t.player for t in turns if t.ended and t.score.is_mexico)}

    @property
    def rounds(self) -> tuple[Round, ...]:
        return tuple(self._dealer.rounds)

    @property
    def round(self) -> Round:
        """The round being played, or the last one of a finished game."""
        return self._dealer.round

    @property
    def turn(self) -> str | None:
        return self._dealer.turn

    @property
    def rolls_used(self) -> int:
        turn = self.round.open_turn
        return turn.used if turn and not self.winner else 0

    @property
    def roll_limit(self) -> int:
        return 1 if self.round.waiting()[0] else self.round.limit or MOST_THROWS

    @property
    def stand_on(self) -> int | None:
        """The roll that the player whose turn it is could stand on."""
        turn = None if self.winner else self.round.open_turn
        return turn.throws[-1].id if turn and not turn.throws[-1].free else None

    @property
    def throws(self) -> list[Throw]:
        """Every throw that counts, in order."""
        return [throw for round in self.rounds for turn in round.turns for throw in turn.throws]

    @property
    def last_outcome(self) -> Outcome | None:
        return next((round.outcome for round in reversed(self.rounds) if round.outcome), None)

    @property
    def void_throw(self) -> tuple[int, Roll, str] | None:
        """The id, dice and doubt of the newest throw, if it is void and nobody has ruled on it."""
        newest_first = reversed(self._timeline.items)
        last = next((i for i in newest_first if not (isinstance(i, Entry) and i.is_question)), None)
        if isinstance(last, Entry) and last.void and last.doubt:
            return last.id, last.dice, last.doubt
        return None

    @property
    def questions(self) -> list[tuple[int, events.Noticed]]:
        """Those that nobody has answered, by id. `after` is the throw that counts before each."""
        found, after = [], 0
        for entry in self._timeline.entries():
            if entry.is_question and isinstance(noticed := self._log[entry.id], events.Noticed):
                found.append((entry.id, replace(noticed, after=after)))
            elif self._dealer.locate(entry.id):
                after = entry.id
        return found

    @property
    def unscored(self) -> list[tuple[int, Roll, str]]:
        """The id, dice and source of throws that came after the win, or from a player now out."""
        return [(entry.id, entry.dice, entry.source) for entry in self._dealer.unscored]

    @property
    def in_force(self) -> dict[int, Event]:
        """The log, without what has been undone."""
        return {id: self._log[id] for id in self._in_force}

    @property
    def undoable(self) -> int | None:
        """The event that `undo()` would take back. A question is answered, not undone."""
        done = reversed(self._in_force)
        return next((id for id in done if not isinstance(self._log[id], events.Noticed)), None)

    def roll(
        self, first: int, second: int, *, after: int | None = None, redeal: bool = True
    ) -> int | None:
        """Enters a throw, or with `after` a missed one. `redeal` hands later ones out afresh."""
        return self.apply(events.Thrown(Roll(first, second), after=after, redeal=redeal))

    def stand(self, roll: int | None = None) -> int | None:
        """Ends the turn after a roll (by default the latest), and passes later throws on."""
        return self.apply(events.Stood(self.roll_to_stand_on() if roll is None else roll))

    def carry_on(self, roll: int) -> int | None:
        """The turn did not end after this roll."""
        return self.apply(events.Continued(roll))

    def confirm(self, roll: int) -> int | None:
        return self.apply(events.Confirmed(roll))

    def correct(self, roll: int, first: int, second: int, *, redeal: bool = False) -> int | None:
        """Later throws keep their players, unless `redeal` hands them out afresh."""
        return self.apply(events.Corrected(roll, Roll(first, second), redeal))

    def remove(self, roll: int, *, redeal: bool = False, onward: bool = False) -> int | None:
        return self.apply(events.Removed(roll, redeal, onward))

    def leave(self, player: str) -> int | None:
        return self.apply(events.Left(player))

    def join(self, player: str) -> int | None:
        return self.apply(events.Joined(player))

    def reseat(self, players: Iterable[str]) -> int | None:
        return self.apply(events.Reseated(tuple(players)))

    def undo(self, event: int | None = None) -> int | None:
        """Replays the game without that event, by default the newest."""
        return self.apply(events.Undone(self.event_to_undo() if event is None else event))

    def play(self, notation: str) -> "Game":
        """Enters scores such as "43 65. 52", where a full stop is a stand."""
        for word in notation.split():
            id = self.apply(events.Thrown(Roll.parse(word.removesuffix("."))))
            if word.endswith("."):
                self.stand(id)
        return self

    def knows(self, roll: int) -> bool:
        """Whether that throw was made and not undone; it may be void or unscored."""
        return self._timeline.find(roll) is not None

    def throw(self, roll: int) -> Throw | None:
        """That throw, if it counts."""
        found = self._dealer.locate(roll)
        return found[2] if found else None

    def spelling(self, name: str) -> str:
        """The name as this game has it, or else cleaned."""
        if name in self.players:
            return name
        name = clean_name(name)
        return next((player for player in self.players if identity(player) == identity(name)), name)

    def roll_to_stand_on(self) -> int:
        self._require_running()
        if self.round.open_turn is None:
            raise IllegalAction("not_thrown", name=self.turn)
        return self.round.open_turn.throws[-1].id

    def event_to_undo(self) -> int:
        if self.undoable is None:
            raise IllegalAction("nothing_to_undo")
        return self.undoable

    def apply(self, event: Event, id: int | None = None) -> int | None:
        """The way in for every action. An `id` must be greater than all before it."""
        newest = next(reversed(self._log), 0)
        id = newest + 1 if id is None else id
        if id <= newest:
            raise ValueError(f"event ids must rise, and {id} does not come after {newest}")
        if isinstance(event, events.SeatChange):
            event = self._checked_seat_change(event)
        elif not self._has_effect(event):
            return None
        self._log[id] = event
        if isinstance(event, events.Undone):
            self._replay()
        else:
            self._enact(id, event)
            self._dealer.deal()
        return id

    def copy(self) -> "Game":
        return Game.stored(self.first_players, self.rules, self._log, self.edition)

    def dealt_with(self, event: events.Happening, roll: int) -> Dealer:
        """The rounds from that roll's on, as an event would leave them. It is not checked."""
        dealer = self._dealer.branch(roll)
        dealer.timeline.take(next(reversed(self._log)) + 1, event)
        dealer.deal()
        return dealer

    def __repr__(self) -> str:
        state = f"{self.winner} has won" if self.winner else f"{self.turn} to throw"
        return f"<Game round {self.round.number}, {state}, lives {self.lives}>"

    def _begin(
        self, players: tuple[str, ...], rules: Rules, log: Mapping[int, Event], edition: int
    ) -> None:
        self.first_players, self.rules, self.edition = players, rules, edition
        self._log = dict(log)
        self._replay()

    def _replay(self) -> None:
        undone = {event.event for event in self._log.values() if isinstance(event, events.Undone)}
        self._in_force: list[int] = []
        self._timeline = Timeline()
        start = Checkpoint.first(self.first_players, self.rules.lives)
        self._dealer = Dealer(self.rules, self.edition, start, self._timeline)
        for id, event in self._log.items():
            if id not in undone and not isinstance(event, events.Undone):
                self._enact(id, event)
                if not self._can_wait(event):
                    self._dealer.deal()
        self._dealer.deal()

    def _enact(self, id: int, event: events.Happening) -> None:
        self._in_force.append(id)
        self._timeline.take(id, event)
        if isinstance(event, events.Confirmed):
            self._dealer.confirm(event.roll)

    def _can_wait(self, event: events.Happening) -> bool:
        """A throw's place depends on when it is dealt. While each has one, dealing can wait."""
        if not isinstance(event, events.Confirmed | events.Corrected | events.Removed):
            return False
        newest = self._timeline.first_counted(len(self._timeline.items) - 1, -1)
        return newest is None or newest.place is not None

    def _has_effect(self, event: Event) -> bool:
        """Raises if the event is illegal."""
        match event:
            case events.Thrown(after=None) if len(self._dealer.unscored) >= MOST_SPARE_THROWS:
                self._require_running()
            case events.Thrown(after=int(after)):
                self._require_room(event, self._locate(after)[1] if after else None)
            case events.Dismissed(rolls):
                return any(self._entry(roll).is_question for roll in rolls)
            case events.Repaired(stood, continued):
                for roll in stood + continued:
                    self._locate(roll)
                return bool(stood or continued)
            case events.Stood(roll):
                _, turn, throw = self._locate(roll)
                if throw.free:
                    raise IllegalAction("free_31")
                return not (turn.ended and throw is turn.throws[-1])
            case events.Continued(roll):
                round, turn, throw = self._locate(roll)
                if not (turn.ended and throw is turn.throws[-1]):
                    return False
                if not round.throws_left(turn):
                    raise IllegalAction("at_limit", name=turn.player)
            case events.Confirmed(roll):
                return not self._locate(roll)[2].confirmed
            case events.Corrected(roll):
                self._locate(roll)
            case events.Removed(roll):
                entry = self._entry(roll)
                if event.through and not self._comes_in_order(roll, event.through):
                    raise IllegalAction("unknown_roll", roll=event.through)
                return not entry.void or entry.doubt is not None
            case events.Restored(roll):
                if not self._entry(roll).void:
                    return False
                self._require_room(event, None)
            case events.Redealt(roll):
                self._entry(roll)
            case events.Undone(id):
                if id not in self._log or isinstance(self._log[id], events.Undone):
                    raise IllegalAction("unknown_event", event=id)
                return id in self._in_force
        return True

    def _require_room(self, event: events.Thrown | events.Restored, before: Turn | None) -> None:
        """A throw that is put in must stay with the player meant, and within their limit."""
        meant = before if isinstance(event, events.Thrown) and event.same_turn else None
        if event.redeal and not meant:
            return
        trial, id = self.copy(), next(reversed(self._log), 0) + 1
        trial._enact(id, event)
        trial._dealer.deal()
        found = trial._dealer.locate(event.roll if isinstance(event, events.Restored) else id)
        if meant and not (found and found[1].throws[0].id == meant.throws[0].id):
            raise IllegalAction("at_limit", name=meant.player)
        if found and found[1].used > found[0].throws_allowed(found[1]):
            raise IllegalAction("at_limit", name=found[1].player)

    def _comes_in_order(self, first: int, second: int) -> bool:
        position = self._timeline.position
        return self.knows(second) and position(first) <= position(second)

    def _checked_seat_change(self, change: events.SeatChange) -> events.SeatChange:
        """The same change, with names spelled as this game has them."""
        self._require_running()
        if isinstance(change, events.Reseated):
            order = tuple(map(self.spelling, change.players))
            if sorted(order) != sorted(self.players):
                raise IllegalAction("bad_seats")
            return events.Reseated(order)
        player = self.spelling(change.player)
        if isinstance(change, events.Left):
            if not self.lives.get(player) and player not in self.latecomers:
                raise IllegalAction("not_playing", name=player)
            return events.Left(player)
        if player in self.players and player not in self.gone:
            raise IllegalAction("repeated_name", name=player)
        if len(self.players) - len(self.gone) >= MOST_PLAYERS:
            raise IllegalAction("player_count", count=MOST_PLAYERS + 1)
        return events.Joined(player)

    def _require_running(self) -> None:
        if self.winner:
            raise IllegalAction("game_over", name=self.winner)

    def _entry(self, roll: int) -> Entry:
        if entry := self._timeline.find(roll):
            return entry
        raise IllegalAction("unknown_roll", roll=roll)

    def _locate(self, roll: int) -> tuple[Round, Turn, Throw]:
        if found := self._dealer.locate(roll):
            return found
        raise IllegalAction("unknown_roll", roll=roll)
