"""Exact chances of losing a round, when each player minimises their own.

Scores are handled by rank, 0 for 31 up to 20 for Mexico. Whoever first throws the lowest score
loses, so all that matters to a player is the lowest score standing, the limit, and how many are
still to throw.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from .errors import IllegalAction
from .game import Game
from .names import FEWEST_PLAYERS, MOST_PLAYERS
from .roll import SCORES, Roll
from .rules import MOST_THROWS

CHANCES = [Fraction(1 if score.is_double else 2, 36) for score in SCORES]
NOTHING_STANDING = len(SCORES)
ONE, ZERO = Fraction(1), Fraction(0)

Losing = tuple[Fraction, ...]  # for whoever holds the lowest score, the thrower, then each after


@dataclass(frozen=True)
class RoundOdds:
    lose: tuple[Fraction, ...]  # by seat, the leader first
    leader_stands_from: tuple[Roll, Roll]  # after the first throw, and after the second


@dataclass(frozen=True)
class LiveOdds:
    lose: dict[str, Fraction]
    if_stand: Fraction | None  # the thrower's own chance; None before their first throw
    if_throw: Fraction | None


def round_odds(players: int) -> RoundOdds:
    """For the standard game, before the round's first throw."""
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise IllegalAction("player_count", count=players)
    after = players - 1

    def stands_from(used: int) -> Roll:
        again = _throwing(after, NOTHING_STANDING, None, used)[1]
        return next(
            score
            for rank, score in enumerate(SCORES)
            if _standing(after, NOTHING_STANDING, used, rank)[1] <= again
        )

    lose = _throwing(after, NOTHING_STANDING, None, 0)[1:]
    return RoundOdds(lose, (stands_from(1), stands_from(2)))


def live_odds(game: Game) -> LiveOdds | None:
    """The round as it stands; None if it is over, or under rules for which this is not exact."""
    if game.winner or game.rules.tie != "first" or game.rules.free_31:
        return None
    round, used = game.round, game.rolls_used
    waiting, lowest = round.waiting()[1], round.lowest()
    after = len(waiting) - 1
    low = SCORES.index(lowest[0].score) if lowest else NOTHING_STANDING
    best = again = _throwing(after, low, round.limit, used)
    choices: tuple[Fraction | None, Fraction | None] = None, None
    if round.open_turn:
        stand = _standing(after, low, round.limit or used, SCORES.index(round.open_turn.score))
        best, choices = _better(stand, again), (stand[1], again[1])
    lose = dict.fromkeys(round.players, ZERO) | dict(zip(waiting, best[1:], strict=True))
    if lowest:
        lose[lowest[0].player] = best[0]
    return LiveOdds(lose, *choices)


def _better(stand: Losing, again: Losing) -> Losing:
    return stand if stand[1] <= again[1] else again


def _standing(after: int, low: int, limit: int, rank: int) -> Losing:
    holder, *later = _throwing(after - 1, min(low, rank), limit, 0) if after else (ONE,)
    return (ZERO, holder, *later) if rank < low else (holder, ZERO, *later)


@cache
def _throwing(after: int, low: int, limit: int | None, used: int) -> Losing:
    """`limit` is None for the leader, who sets it."""
    used += 1
    outcomes: dict[int, Losing] = {}
    weights: dict[int, Fraction] = {}
    for rank, chance in enumerate(CHANCES):
        rank = min(rank, low)  # every score that is safe comes to the same
        if rank not in outcomes:
            outcomes[rank] = _standing(after, low, limit or used, rank)
            if used < (limit or MOST_THROWS):
                outcomes[rank] = _better(outcomes[rank], _throwing(after, low, limit, used))
        weights[rank] = weights.get(rank, ZERO) + chance
    return tuple(
        sum((weights[rank] * losing[seat] for rank, losing in outcomes.items()), ZERO)
        for seat in range(after + 2)
    )
