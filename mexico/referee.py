"""Follows the claims of Mäxchen, and says who loses when the cup is lifted."""

from dataclasses import dataclass, field
from typing import Literal

from . import events
from .roll import Roll
from .round import Outcome, Throw, Turn
from .scorecard import Scorecard
from .timeline import Entry, Item


@dataclass(frozen=True)
class Claim:
    id: int
    player: str
    dice: Roll


@dataclass
class ClaimRound:
    """Its one turn, if the cup was lifted, holds the dice of whoever claimed last."""

    number: int
    leader: str
    players: list[str] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    doubter: str | None = None
    turns: list[Turn] = field(default_factory=list)
    outcome: Outcome | None = None


class Referee:
    """Claims name their players, so after a correction they stay whose they were."""

    def __init__(self, card: Scorecard) -> None:
        self.card, self.rounds = card, [ClaimRound(1, card.living[0], card.living)]
        self.throws: dict[int, Throw] = {}
        self.unscored: list[Entry] = []
        self.taken = 0  # items of the timeline

    @property
    def round(self) -> ClaimRound:
        return self.rounds[-1]

    @property
    def turn(self) -> str:
        """Who is to claim, doubt or concede."""
        round = self.round
        if not round.claims:
            return round.leader
        last = round.claims[-1].player
        return next(p for p in self.card.in_seat_order(last, round.players) if p != last)

    def take(self, item: Item) -> None:
        self.taken += 1
        if isinstance(item, Entry):
            if not item.void:
                self._take_claim(item, item.claimer) if item.claimer else self._take_dice(item)
        elif self.card.winner:
            return
        elif isinstance(item, events.TableChange):
            self._change_table(item)
        elif self.round.claims and not self.round.doubter:
            if isinstance(item, events.Doubted):
                self.round.doubter = self.turn
            else:
                self._settle(self._loss("conceded", self.turn, 1))

    def _take_claim(self, entry: Entry, player: str) -> None:
        if self.round.doubter and not self.card.winner:  # its dice have since been removed
            self._settle(Outcome("unplayed"))
        if not self.card.winner and player in self.round.players:
            self.round.claims.append(Claim(entry.id, player, entry.dice))

    def _take_dice(self, entry: Entry) -> None:
        round = self.round
        if self.card.winner or not round.doubter:
            self.unscored.append(entry)
            return
        claim, stake = round.claims[-1], 2 if round.claims[-1].dice.is_mexico else 1
        throw = Throw(entry.id, claim.player, entry.dice, entry.source, entry.doubt, False)
        round.turns, self.throws[entry.id] = [Turn(claim.player, 0, [throw], "limit")], throw
        if entry.dice < claim.dice:
            self._settle(self._loss("lie", claim.player, stake))
        else:
            self._settle(self._loss("truth", round.doubter, stake))

    def _loss(self, reason: Literal["lie", "truth", "conceded"], loser: str, stake: int) -> Outcome:
        out = self.card.put_out_by([loser], stake)
        return Outcome(reason, (loser,), self.round.claims[-1].dice, stake, out)

    def _settle(self, outcome: Outcome, is_left_alone: bool = False) -> None:
        round, card = self.round, self.card
        round.outcome = outcome
        card.charge(outcome.losers, outcome.lives_lost)
        card.rounds_lost += bool(outcome.losers)
        if is_left_alone or not card.find_winner():
            self.rounds.append(ClaimRound(round.number + 1, [*outcome.losers, round.leader][0]))
            self._seat_round()

    def _seat_round(self) -> None:
        """Until its first claim, a round takes whoever is at the table."""
        self.card.seat_latecomers()
        self.round.players = self.card.in_seat_order(self.round.leader, self.card.living)
        self.round.leader = self.round.players[0]

    def _change_table(self, change: events.TableChange) -> None:
        card, round = self.card, self.round
        card.change(change)
        if isinstance(change, events.Reseated) and round.number == 1 and not round.claims:
            round.leader = next(iter(card.lives))
        round.players = [player for player in round.players if card.lives[player]]
        at_stake = filter(None, [round.doubter, *(claim.player for claim in round.claims[-1:])])
        is_broken = len(round.players) < 2 or any(p not in round.players for p in at_stake)
        if round.claims and (card.winner or is_broken):
            self._settle(
                Outcome("unplayed"), is_left_alone=bool(card.latecomers) and not card.winner
            )
        elif not card.find_winner() and not round.claims:
            self._seat_round()
