from fractions import Fraction

import pytest

from mexico import Game, Rules
from mexico.odds import live_odds, round_odds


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


@pytest.mark.parametrize("rules", [Rules(tie="all"), Rules(tie="roll_off"), Rules(free_31=True)])
def test_there_are_none_where_they_would_not_be_exact(rules):
    assert live_odds(Game(["Ana", "Rui"], rules)) is None
