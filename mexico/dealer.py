"""Gives each throw to a player, ends turns and settles rounds."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from .events import Joined, Left, Reseated, SeatChange
from .roll import Roll
from .round import Round, Throw, Turn
from .rules import Rules


@dataclass(frozen=True)
class Place:
    """Where a throw was dealt. Rounds and turns go by the id of their first throw."""

    round: int
    turn: int
    player: str
    roll_off: int


@dataclass
class Entry:
    """A throw as the table now remembers it."""

    id: int
    dice: Roll
    source: str
    doubt: str | None
    void: bool
    then: Literal["stand", "continue"] | None = None
    place: Place | None = None  # once dealt, it stays there until it is dealt again


Timeline = list[Entry | SeatChange]


class Dealer:
    """Walks a timeline once. Throws that have a place keep it; the rules deal the others."""

    def __init__(self, players: tuple[str, ...], rules: Rules, timeline: Timeline) -> None:
        self.rules = rules
        self.seats = list(players)
        self.lives = dict.fromkeys(players, rules.lives)
        self.gone: set[str] = set()
        self.latecomers: list[str] = []
        self.rounds: list[Round] = []
        self.winner: str | None = None
        self.unscored: list[Entry] = []
        self._last_place: Place | None = None
        places = [e.place for e in timeline if isinstance(e, Entry) and e.place and not e.void]
        self._due_in_round = Counter(place.round for place in places)
        self._due_in_turn = Counter(place.turn for place in places)
        self._begin_round(players[0])
        for item in timeline:
            self.take(item)

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    def take(self, item: Entry | SeatChange) -> None:
        if isinstance(item, Entry):
            if not item.void:
                self._take_throw(item)
        elif self.winner is None:
            self._change_seats(item)
        self._settle_if_over()

    def stand(self) -> None:
        self._end_turn("stand")
        self._settle_if_over()

    def _take_throw(self, entry: Entry) -> None:
        if entry.place:
            self._due_in_round[entry.place.round] -= 1
            self._due_in_turn[entry.place.turn] -= 1
            self._catch_up_with(entry.place)
        elif self.winner is None:
            entry.place = self._next_place(entry.id)
        place, round = entry.place, self.round
        if self.winner or not place or place.player not in round.contenders(place.roll_off):
            self.unscored.append(entry)
            return

        if round.limit is None:
            round.leader = place.player
            round.players = self._in_seat_order(place.player, round.players)
        if round.open_turn is None:
            round.turns.append(Turn(place.player, place.roll_off))
        turn, free = round.turns[-1], round.is_free(entry.dice, place.roll_off)
        turn.throws.append(
            Throw(entry.id, turn.player, entry.dice, entry.source, entry.doubt, free)
        )
        self._last_place = place
        if self._due_in_turn[place.turn] or free:
            return
        if turn.used >= round.throws_allowed(turn):
            self._end_turn("limit")
        elif entry.then == "stand":
            self._end_turn("stand")
        elif entry.then is None and self.rules.auto_stand and round.needs_no_more(turn):
            self._end_turn("auto")

    def _next_place(self, throw: int) -> Place:
        roll_off, (player, *_) = self.round.waiting()
        last = self._last_place
        turn = last.turn if last and self.round.open_turn else throw
        return Place(last.round if last else throw, turn, player, roll_off)

    def _catch_up_with(self, place: Place) -> None:
        """The players moved on, even if after a correction the rules alone would not have."""
        last = self._last_place
        if last is None or self.winner:
            return
        if last.turn != place.turn:
            self._end_turn("stand")
        if last.round != place.round:
            self._settle()

    def _end_turn(self, how: Literal["stand", "limit", "auto"]) -> None:
        if turn := self.round.open_turn:
            turn.ended = how
            self.round.limit = self.round.limit or max(turn.used, 1)

    def _settle_if_over(self) -> None:
        last = self._last_place
        if self.winner or not last or self._due_in_round[last.round]:
            return
        if len(self.round.players) < 2 or not self.round.waiting()[1]:
            self._settle()

    def _settle(self) -> None:
        self._end_turn("stand")
        round = self.round
        outcome = round.outcome = round.judge(self.lives)
        for loser in outcome.losers:
            self.lives[loser] = max(self.lives[loser] - outcome.lives_lost, 0)
        if self._find_winner():
            return
        leader = round.leader
        if outcome.losers and self.rules.next_leader == "loser":
            leader = outcome.losers[0]
        elif outcome.losers:
            leader = self.seats[(self.seats.index(leader) + 1) % len(self.seats)]
        self._begin_round(leader)

    def _begin_round(self, leader: str) -> None:
        self._last_place = None
        self.rounds.append(Round(len(self.rounds) + 1, self.rules, [], leader=leader))
        self._seat_round()

    def _seat_round(self) -> None:
        """Until its first throw, a round takes whoever is at the table."""
        weakest = min(self.lives[player] for player in self._living())
        self.lives |= dict.fromkeys(self.latecomers, weakest)
        self.latecomers = []
        self.round.players = self._in_seat_order(self.round.leader, self._living())
        self.round.leader = self.round.players[0]

    def _change_seats(self, change: SeatChange) -> None:
        match change:
            case Joined(player) if not self.lives.get(player) and player not in self.latecomers:
                if player not in self.lives:
                    self.seats.append(player)
                self.lives[player] = 0
                self.gone.discard(player)
                self.latecomers.append(player)
            case Left(player) if player in self.lives:
                self._let_leave(player)
            case Reseated(players):
                rank = {player: seat for seat, player in enumerate(players)}
                self.seats.sort(key=lambda player: rank.get(player, len(rank)))
                self.round.players = self._in_seat_order(self.round.leader, self.round.players)
                if len(self.rounds) == 1 and not self.round.turns:
                    self.round.leader = self.seats[0]
        if not self.round.turns and not self.winner:
            self._seat_round()

    def _let_leave(self, player: str) -> None:
        round = self.round
        self.lives[player] = 0
        self.gone.add(player)
        self.latecomers = [other for other in self.latecomers if other != player]
        round.players = [other for other in round.players if other != player]
        if round.open_turn and round.open_turn.player == player:
            round.open_turn.ended = "left"
        if not self._find_winner() and round.limit is None:
            round.leader = round.players[0]

    def _find_winner(self) -> bool:
        living = self._living()
        if len(living) == 1:
            self.winner = living[0]
        return self.winner is not None

    def _living(self) -> list[str]:
        return [player for player in self.seats if self.lives[player]]

    def _in_seat_order(self, first: str, players: list[str]) -> list[str]:
        seat = self.seats.index(first)
        return [player for player in self.seats[seat:] + self.seats[:seat] if player in players]
