"""Finds the likeliest slips behind "it is really Cy's turn now".

A camera cannot see a stand. One that nobody taps hands the next throws to the wrong players. Each
set of slips is weighed by how sanely everyone would then have played.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from .dealer import Dealer
from .events import Repaired
from .game import Game
from .logged import LoggedGame
from .roll import SCORES, Roll
from .round import Round

THROWS_IN_REACH = 12
MOST_SLIPS = 4
LEADS_FOLLOWED = 6  # of the repairs with so many slips, the likeliest are tried with one more
MOST_OFFERED = 3

FORGOTTEN_STAND = 0.2  # the chance that a stand is not tapped
UNWANTED_STAND = 0.03  # that a turn was ended, by a tap or by itself, and the player threw on
WHIM = 0.03  # that a player goes against all sense
# With best play a leader stands from 51 to 61, by the table's size. People are vaguer.
LEADER_STANDS_FROM, VAGUENESS = SCORES.index(Roll(5, 2)), 1.5  # in ranks


@dataclass(frozen=True)
class _Trial:
    repair: Repaired
    dealer: Dealer
    likelihood: float


def repairs(game: LoggedGame, player: str) -> list[Repaired]:
    """Events that would make it that player's turn, the likeliest first. There may be none."""
    recent = [throw.id for throw in game.throws[-THROWS_IN_REACH:]]
    if not (recent and isinstance(game, Game)):
        return []
    leads, tried = [_try(game, recent[0], Repaired())], list[_Trial]()
    for _ in range(MOST_SLIPS):
        longer = dict.fromkeys(more for lead in leads for more in _with_one_more(lead, recent))
        trials = [_try(game, recent[0], repair) for repair in longer]
        leads = sorted(trials, key=lambda trial: -trial.likelihood)[:LEADS_FOLLOWED]
        tried += trials
    by_deal: dict[object, Repaired] = {}
    for trial in sorted(tried, key=lambda trial: -trial.likelihood):
        if trial.dealer.turn == player:
            turns = (turn for round in trial.dealer.rounds for turn in round.turns)
            by_deal.setdefault(tuple((t.player, len(t.throws)) for t in turns), trial.repair)
    return list(by_deal.values())[:MOST_OFFERED]


def _try(game: Game, first: int, repair: Repaired) -> _Trial:
    dealer = game.dealt_with(repair, first)
    slips = FORGOTTEN_STAND ** len(repair.stood) * UNWANTED_STAND ** len(repair.continued)
    choices = (chance for round in dealer.rounds for chance in _chances_of_choices(round))
    return _Trial(repair, dealer, slips * math.prod(choices))


def _with_one_more(trial: _Trial, recent: list[int]) -> Iterator[Repaired]:
    stood, continued = trial.repair.stood, trial.repair.continued
    for roll in recent:
        if roll in stood + continued or not (found := trial.dealer.locate(roll)):
            continue
        round, turn, throw = found
        if not (turn.ended and throw is turn.throws[-1]):
            if not throw.free:
                yield Repaired(tuple(sorted((*stood, roll))), continued)
        elif round.throws_left(turn):
            yield Repaired(stood, tuple(sorted((*continued, roll))))


def _chances_of_choices(round: Round) -> Iterator[float]:
    """For each throw after which its player could stand or go on: the chance of what they did."""
    lowest: Roll | None = None
    for turn in round.turns:
        if turn.roll_off or turn.ended == "left":
            continue
        counted = [throw for throw in turn.throws if not throw.free]
        for throw in counted[: round.throws_allowed(turn) - 1]:
            stands = _chance_of_standing(throw.dice, lowest)
            yield stands if turn.ended and throw is counted[-1] else 1 - stands
        lowest = min(lowest or turn.score, turn.score)


def _chance_of_standing(score: Roll, lowest: Roll | None) -> float:
    if lowest:
        return 1 - WHIM if score >= lowest else WHIM
    lead = SCORES.index(score) - LEADER_STANDS_FROM
    return WHIM + (1 - 2 * WHIM) / (1 + math.exp(-lead / VAGUENESS))
