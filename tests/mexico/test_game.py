import doctest

import pytest

import mexico
from mexico import Game, IllegalAction, Outcome, Roll, Rules

TWO, THREE = ["Ana", "Rui"], ["Ana", "Rui", "Eva"]


def test_the_package_example_runs():
    assert doctest.testmod(mexico) == (0, 2)


@pytest.mark.parametrize(("lead", "limit"), [("54.", 1), ("32 54.", 2), ("32 41 54", 3)])
def test_the_leader_sets_the_limit(lead, limit):
    game = Game(THREE).play(lead)
    assert (game.turn, game.roll_limit, game.rolls_used) == ("Rui", limit, 0)
    assert game.play("31 " * limit).turn == "Eva"


def test_a_player_may_use_fewer_throws_without_lowering_the_limit():
    game = Game(THREE).play("32 41 54 43.")
    assert (game.turn, game.roll_limit) == ("Eva", 3)


def test_the_last_throw_counts_even_if_worse():
    game = Game(TWO).play("66 31. 32")
    assert game.last_outcome == Outcome("lowest", ("Ana",), Roll(3, 1), 1)


def test_on_a_tie_the_first_to_throw_it_loses():
    game = Game(THREE).play("65. 42 42")
    assert game.lives == {"Ana": 3, "Rui": 2, "Eva": 3}
    assert game.last_outcome.reason == "tied_first"


def test_the_loser_leads_the_next_round():
    game = Game(THREE).play("65. 64 31")
    assert (game.round.number, game.round.players) == (2, ["Eva", "Ana", "Rui"])


def test_a_player_without_lives_is_out_and_the_next_seat_leads():
    game = Game(THREE, Rules(lives=1)).play("65. 31 64")
    assert (game.last_outcome.out, game.round.players) == (("Rui",), ["Eva", "Ana"])
    game.play("21 66")
    assert (game.winner, game.turn) == ("Eva", None)


@pytest.mark.parametrize(
    ("rules", "throws", "turn"),
    [
        (Rules(), "21", "Rui"),
        (Rules(), "66", "Ana"),
        (Rules(), "32 41 53 53", "Eva"),
        (Rules(), "32 41 53 52", "Rui"),
        (Rules(tie="all"), "32 41 53 53", "Rui"),
        (Rules(tie="roll_off"), "32 41 53 54", "Eva"),
        (Rules(auto_stand=False), "21", "Ana"),
        (Rules(auto_stand=False), "32 41 53 66", "Rui"),
    ],
)
def test_a_turn_ends_by_itself_only_when_no_sane_player_would_go_on(rules, throws, turn):
    assert Game(THREE, rules).play(throws).turn == turn


def test_standing_needs_a_throw():
    with pytest.raises(IllegalAction, match="Rui has not thrown"):
        Game(TWO).play("21").stand()


def test_a_late_second_stand_does_not_end_the_next_turn():
    game = Game(TWO).play("32 65. 31")
    assert game.stand(2) is None
    assert (game.turn, game.rolls_used) == ("Rui", 1)


@pytest.mark.parametrize(
    ("players", "reason"),
    [
        (["Ana"], "2 to 10 players, not 1"),
        (list("abcdefghijk"), "not 11"),
        (["Ana", "  "], "cannot be empty"),
        (["Ana", " ana"], "two players are called ana"),
        (["Ana", "x" * 25], "at most 24"),
        (["Ana", "a\nb"], "printable"),
        (["Ana", "\ud800"], "printable"),
        (["Ana", 7], "printable"),
    ],
)
def test_bad_names_are_refused_with_the_reason(players, reason):
    with pytest.raises(IllegalAction, match=reason):
        Game(players)


def test_any_printable_name_is_kept():
    names = ("<b>Zoë</b>", "さくら", "👩‍🚀", "=1+1", "x" * 24)
    assert Game(names).players == names


@pytest.mark.parametrize(
    "rules", [{"lives": 0}, {"lives": True}, {"lives": "3"}, {"tie": "last"}, {"auto_stand": 1}]
)
def test_a_bad_rule_is_named(rules):
    with pytest.raises(IllegalAction, match=f"the rule {next(iter(rules))} must be"):
        Rules.from_dict(rules)


def test_an_unknown_rule_is_named():
    with pytest.raises(IllegalAction, match="no rule called 'jokers'"):
        Rules.from_dict({"jokers": True})
