"""Gives each throw to a player, ends turns and settles rounds."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, replace
from typing import Literal

from .events import Joined, Left, Reseated, SeatChange
from .round import Round, Throw, Turn
from .rules import Rules
from .timeline import Entry, Place, Timeline


@dataclass(frozen=True)
class Checkpoint:
    """The table before a round's first throw, from where the rest can be dealt again."""

    position: int  # in the timeline
    round: int
    lives: dict[str, int]  # in seat order
    gone: frozenset[str]
    order: tuple[str, ...]  # of play, the leader first
    unscored: int

    @classmethod
    def first(cls, players: tuple[str, ...], lives: int) -> "Checkpoint":
        return cls(0, 1, dict.fromkeys(players, lives), frozenset(), players, 0)


class Dealer:
    """Walks a timeline. Throws that have a place keep it; the rules deal the others."""

    def __init__(self, rules: Rules, edition: int, start: Checkpoint, timeline: Timeline) -> None:
        self.rules, self.edition, self.timeline = rules, edition, timeline
        self.rounds: list[Round] = []
        self.unscored: list[Entry] = []
        self._checkpoints = [start]
        self._dealt: dict[int, tuple[Round, Turn, int]] = {}
        self._due_in_round, self._due_in_turn = Counter[object](), Counter[object]()
        self._rewind(0)

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def turn(self) -> str | None:
        return None if self.winner else self.round.waiting()[1][0]

    def deal(self) -> None:
        """Catches up with the timeline. After a change, only from the round that it touched."""
        if self.timeline.changed_from is not None:
            self._rewind(self.timeline.changed_from)
            self.timeline.changed_from = None
        for entry in self.timeline.entries(self._position):
            if entry.place and not entry.void:
                self._due_in_round[entry.place.round] += 1
                self._due_in_turn[entry.place.turn] += 1
        for item in self.timeline.items[self._position :]:
            if not isinstance(item, Entry):
                self._change_seats(item)
            elif not item.void:
                self._take_throw(item)
            self._settle_if_over()
            self._position += 1
            if not self.round.turns and not self.winner:
                self._checkpoints.append(self._checkpoint())

    def locate(self, roll: int) -> tuple[Round, Turn, Throw] | None:
        """None unless that throw counts."""
        if roll not in self._dealt:
            return None
        round, turn, index = self._dealt[roll]
        return round, turn, turn.throws[index]

    def confirm(self, roll: int) -> None:
        """A doubt has no bearing on the deal, so nothing is dealt again."""
        if roll in self._dealt:
            _, turn, index = self._dealt[roll]
            turn.throws[index] = replace(turn.throws[index], doubt=None)

    def branch(self, roll: int) -> "Dealer":
        """A dealer with its own copy of the timeline from the round of that roll."""
        position = self.timeline.position(roll)
        start = next(point for point in reversed(self._checkpoints) if point.position <= position)
        timeline = Timeline(map(copy, self.timeline.items[start.position :]))
        return Dealer(self.rules, self.edition, replace(start, position=0, unscored=0), timeline)

    def _checkpoint(self) -> Checkpoint:
        lives = {player: self.lives[player] for player in self.seats}
        gone, order = frozenset(self.gone), tuple(self.round.players)
        return Checkpoint(self._position, self.round.number, lives, gone, order, len(self.unscored))

    def _rewind(self, position: int) -> None:
        while self._checkpoints[-1].position > position:
            self._checkpoints.pop()
        point = self._checkpoints[-1]
        while self.rounds and self.round.number >= point.round:
            for turn in self.rounds.pop().turns:
                for throw in turn.throws:
                    del self._dealt[throw.id]
        del self.unscored[point.unscored :]
        self.rounds.append(Round(point.round, self.rules, list(point.order), leader=point.order[0]))
        self.seats, self.lives, self.gone = list(point.lives), dict(point.lives), set(point.gone)
        self.latecomers: list[str] = []
        self.winner: str | None = None
        self._last_place: Place | None = None
        self._position: int = point.position

    def _take_throw(self, entry: Entry) -> None:
        if entry.place:
            self._due_in_round[entry.place.round] -= 1
            self._due_in_turn[entry.place.turn] -= 1
            self._catch_up_with(entry.place)
        elif self.winner is None:
            entry.place = self._next_place()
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
        self._dealt[entry.id] = round, turn, len(turn.throws)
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

    def _next_place(self) -> Place | None:
        """A missed throw may have dealt throws after it. It then joins their round, or turn."""
        if not self.round.waiting()[1]:  # only throws that no longer count were keeping it open
            self._settle()
            if self.winner:
                return None
        roll_off, (player, *_) = self.round.waiting()
        last, following = self._last_place, self.timeline.first_counted(self._position + 1)
        if last and self.round.open_turn:
            return Place(last.round, last.turn, player, roll_off)
        later = following.place if following else None
        round = last.round if last else later.round if later else object()
        if later and (later.round, later.player, later.roll_off) == (round, player, roll_off):
            return later
        return Place(round, object(), player, roll_off)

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

    def _settle(self, is_left_alone: bool = False) -> None:
        self._end_turn("stand")
        round = self.round
        outcome = round.outcome = round.judge(self.lives)
        for loser in outcome.losers:
            self.lives[loser] = max(self.lives[loser] - outcome.lives_lost, 0)
        if not is_left_alone and self._find_winner():
            return
        leader = round.leader
        if outcome.losers and self.rules.next_leader == "loser":
            leader = outcome.losers[0]
        elif outcome.losers:
            leader = self.seats[(self.seats.index(leader) + 1) % len(self.seats)]
        self._begin_round(leader)

    def _begin_round(self, leader: str) -> None:
        self._last_place = None
        self.rounds.append(Round(self.round.number + 1, self.rules, [], leader=leader))
        self._seat_round()

    def _seat_round(self) -> None:
        """Until its first throw, a round takes whoever is at the table."""
        weakest = min(self.lives[player] for player in self._living())
        self.lives |= dict.fromkeys(self.latecomers, weakest)
        self.latecomers = []
        self.round.players = self._in_seat_order(self.round.leader, self._living())
        self.round.leader = self.round.players[0]

    def _change_seats(self, change: SeatChange) -> None:
        if self.winner:
            return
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
                if self.round.number == 1 and not self.round.turns:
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
        if self.edition >= 2 and self.latecomers and len(self._living()) == 1:
            self._settle(is_left_alone=True)
        elif not self._find_winner() and round.limit is None:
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
