import pytest

from mexico import Game, IllegalAction, Rules

THREE = ["Ana", "Rui", "Eva"]


def lives(game):
    return list(game.lives.values())


def test_a_roll_off_goes_on_while_tied_and_ignores_stakes_and_free_31():
    game = Game(THREE, Rules(tie="roll_off", stakes="double", free_31=True)).play("42. 65 42")
    assert (game.turn, game.roll_limit, lives(game)) == ("Ana", 1, [3, 3, 3])
    game.play("21 21 65 31")
    assert (lives(game), game.last_outcome.reason, game.turn) == ([3, 3, 2], "roll_off", "Eva")


def test_a_roll_off_that_a_correction_makes_needless_is_not_scored():
    game = Game(THREE, Rules(tie="roll_off")).play("42. 65 42 65 31")
    game.correct(1, 4, 1)
    assert (lives(game), len(game.throws), game.round.number) == ([2, 3, 3], 3, 2)


def test_all_tied_players_lose_unless_that_puts_everyone_out():
    assert lives(Game(THREE, Rules(tie="all")).play("42. 65 42")) == [2, 3, 2]
    game = Game(THREE, Rules(tie="all", lives=1)).play("42. 42 42")
    assert (lives(game), game.last_outcome.reason, game.turn) == ([1, 1, 1], "replayed", "Ana")


@pytest.mark.parametrize(
    ("stakes", "throws", "left"),
    [
        ("one", "21 21 31", 4),
        ("double", "66. 65 31", 4),
        ("double", "21 21 31", 3),
        ("redouble", "21 65 31", 3),
        ("redouble", "21 21 31", 1),
    ],
)
def test_mexicos_raise_the_stakes(stakes, throws, left):
    assert Game(THREE, Rules(lives=5, stakes=stakes)).play(throws).lives["Eva"] == left


def test_lives_stop_at_nothing():
    assert lives(Game(THREE, Rules(stakes="redouble")).play("21 21 31")) == [3, 3, 0]


def test_the_lead_can_rotate_past_those_who_are_out():
    assert Game(THREE, Rules(next_leader="rotate")).play("21 65 31").turn == "Rui"
    assert Game(THREE, Rules(next_leader="rotate", lives=1)).play("21 31 65").turn == "Eva"


def test_a_free_31_uses_no_roll_and_cannot_be_stood_on():
    game = Game(THREE, Rules(free_31=True)).play("31 31")
    assert (game.turn, game.rolls_used) == ("Ana", 0)
    with pytest.raises(IllegalAction, match="thrown again"):
        game.stand()
    assert (game.play("65. 31").turn, game.roll_limit) == ("Rui", 1)


def test_a_leaver_takes_their_score_and_leaves_their_limit():
    game = Game(THREE).play("65 31.")
    game.leave("ana")
    assert (game.turn, game.roll_limit) == ("Rui", 2)
    assert lives(game.play("43 43 52")) == [0, 2, 3]


def test_if_the_leader_leaves_before_setting_a_limit_the_next_seat_leads():
    game = Game(THREE).play("43")
    game.leave("Ana")
    assert (game.turn, game.roll_limit, game.round.leader) == ("Rui", 3, "Rui")


def test_a_round_is_settled_when_the_last_to_throw_leaves():
    game = Game(THREE).play("65. 31")
    game.leave("Eva")
    assert (lives(game), game.round.number) == ([3, 2, 0], 2)
    game.leave("Ana")
    assert game.winner == "Rui"


def test_a_latecomer_joins_the_next_round_as_weak_as_the_weakest():
    game = Game(THREE).play("65.")
    game.join("Zé")
    assert game.play("31").turn == "Eva"
    assert lives(game.play("66")) == [3, 2, 3, 2]
    assert game.round.players == ["Rui", "Eva", "Zé", "Ana"]


def test_the_game_goes_on_for_a_latecomer_when_the_last_opponent_leaves():
    game = Game(["Ana", "Rui"]).play("65. 31 43")
    game.join("Zé")
    game.leave("Rui")
    assert (game.winner, game.last_outcome.reason, lives(game)) == (None, "unplayed", [3, 0, 3])
    assert game.round.players == ["Zé", "Ana"]
    assert Game.stored(game.first_players, game.rules, game.log, edition=1).winner == "Ana"


def test_seats_can_be_reordered():
    game = Game(THREE).play("65.")
    game.reseat(["Ana", "Eva", "Rui"])
    assert game.turn == "Eva"


@pytest.mark.parametrize(
    ("action", "name", "reason"),
    [
        (Game.leave, "Zé", "Zé is not playing"),
        (Game.join, "ANA", "two players are called Ana"),
        (Game.reseat, ["Ana", "Rui"], "every player once"),
    ],
)
def test_impossible_seat_changes_are_refused(action, name, reason):
    with pytest.raises(IllegalAction, match=reason):
        action(Game(THREE), name)
