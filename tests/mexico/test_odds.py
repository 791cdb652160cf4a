from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from mexico import Game, Rules
from mexico.odds import COVERED, live_odds, round_odds
from tests.mexico.referees import number, rank


@pytest.mark.parametrize(
    ("stands_from", "percent"),
    [
        ((54, 61), [43.90, 56.10]),
        ((52, 54), [26.18, 39.11, 34.71]),
        ((52, 54), [18.07, 30.18, 27.24, 24.50]),
        ((51, 53), [13.44, 24.61, 22.53, 20.60, 18.82]),
        ((51, 53), [10.61, 20.97, 19.30, 17.76, 16.33, 15.02]),
    ],
)
def test_the_known_odds_come_out(stands_from, percent):
    odds = round_odds(len(percent))
    assert [round(100 * float(chance), 2) for chance in odds.lose] == percent
    assert tuple(map(int, odds.leader_stands_from)) == stands_from


def test_they_are_exact():
    assert round_odds(2).lose[0] == Fraction(40963, 93312)
    assert sum(round_odds(10).lose) == 1


def test_live_odds_weigh_standing_against_throwing():
    odds = live_odds(Game(["Ana", "Rui"]).play("32 65. 43"))
    # Rui is safe with 65 (2 ways), a double (6) or Mexico (2).
    assert (odds.if_stand, odds.if_throw) == (1, Fraction(26, 36))
    assert odds.lose == {"Ana": Fraction(10, 36), "Rui": Fraction(26, 36)}


@pytest.mark.parametrize(
    "rules", [Rules(tie="all"), Rules(tie="roll_off"), Rules(free_31=True), Rules(knight=True)]
)
def test_there_are_none_where_they_would_not_be_exact(rules):
    assert live_odds(Game(["Ana", "Rui"], rules)) is None


def test_a_rule_that_is_not_listed_gets_none(monkeypatch):
    monkeypatch.delitem(COVERED, "keep")
    assert live_odds(Game(["Ana", "Rui"])) is None


def brute_force(players, keep, limit_rule):
    """Every throw of every seat, with the whole list of scores so far. Gives each seat's chance."""
    allowed = {"none": (), "low": (1, 2), "any": range(7)}[keep]

    @cache
    def turn(scores, limit, used=0, kept=None):
        if len(scores) == players:
            return [float(seat == scores.index(min(scores))) for seat in range(players)]
        throws = [*product([kept] if kept else range(1, 7), range(1, 7))]
        results = [choose(scores, limit, used + 1, dice, bool(kept)) for dice in throws]
        return [sum(chances) / len(throws) for chances in zip(*results, strict=True)]

    def choose(scores, limit, used, dice, was_kept):
        score = number(*dice)
        limit = limit or (used if limit_rule == "mexico" and score == 21 else None)
        options = [
            turn((*scores, rank(score)), limit or (used if limit_rule == "leader" else None))
        ]
        if used < (limit or 3):
            faces = [face for face in dice[was_kept:] if face in allowed and score != 31]
            options += [turn(scores, limit, used, face) for face in [None, *sorted(faces)]]
        return min(options, key=lambda chances: round(chances[len(scores)], 12))

    return turn, choose


@pytest.mark.parametrize("players", ["AB", "ABC"])
@pytest.mark.parametrize("limit", ["leader", "mexico"])
@pytest.mark.parametrize("keep", ["none", "low", "any"])
def test_keep_and_limit_agree_with_a_brute_force(players, keep, limit):
    def chances():
        return pytest.approx([float(live_odds(game).lose[player]) for player in players])

    turn, choose = brute_force(len(players), keep, limit)
    game, kept = Game(players, Rules(keep=keep, limit=limit)), None if keep == "none" else 2
    assert turn((), None) == chances()
    game.roll(4, 2)
    assert choose((), None, 1, (4, 2), False) == chances()
    game.roll(2, 5, kept=kept)
    assert choose((), None, 2, (2, 5), bool(kept)) == chances()
    game.stand()
    game.roll(4, 1)
    assert choose((rank(52),), 2 if limit == "leader" else None, 1, (4, 1), False) == chances()
