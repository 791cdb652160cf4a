import pytest

from mexico import MEXEN, Game, IllegalAction, Rules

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


def test_two_mexicos_cost_three_points_in_mexen_and_put_nobody_out():
    game = Game(THREE, MEXEN).play("21 21 32")
    assert (game.points, game.winner, game.turn) == ({"Ana": 0, "Rui": 0, "Eva": 3}, None, "Eva")
    game.play("21").finish()
    assert (game.places, game.winner) == ({"Ana": 1, "Rui": 1, "Eva": 3}, "Ana")
    with pytest.raises(IllegalAction, match="game of points"):
        Game(THREE).finish()


def test_a_kept_die_overrules_an_automatic_stand_even_the_winning_one_but_not_a_tap():
    game = Game(["Ana", "Rui"], Rules(lives=1, keep="low")).play("43 41. 62")
    assert game.winner == "Rui"
    roll = game.roll(2, 3, kept=2)
    assert (game.throw(roll).player, game.throw(roll).kept, game.winner) == ("Rui", 2, "Ana")
    game.remove(roll)
    assert game.winner == "Rui"
    with pytest.raises(IllegalAction, match="has a throw left"):
        Game(THREE, Rules(keep="low")).play("62.").roll(2, 3, kept=2)


@pytest.mark.parametrize(
    ("keep", "before", "dice", "code"),
    [
        ("none", "52", (2, 4), "keep_none"),
        ("low", "52", (5, 4), "keep_low"),
        ("any", "31", (1, 4), "keep_31"),
        ("any", "52", (6, 4), "keep_face"),
        ("any", "", (6, 4), "keep_turn"),
    ],
)
def test_a_die_that_may_not_be_kept_names_the_rule(keep, before, dice, code):
    with pytest.raises(IllegalAction) as refusal:
        Game(THREE, Rules(keep=keep)).play(before).roll(*dice, kept=dice[0])
    assert refusal.value.code == code


def test_a_penalty_can_put_a_player_out_of_the_round_and_bring_them_back():
    game = Game(THREE, Rules(lives=2)).play("31.")
    game.penalise("Ana", 5)
    assert (lives(game), game.places["Ana"], game.gone) == ([0, 2, 2], 3, frozenset())
    game.penalise("Ana", -1)
    assert lives(game.play("43 65")) == [1, 1, 2]
    assert (game.round.players, game.places["Ana"]) == (["Rui", "Eva", "Ana"], None)


@pytest.mark.parametrize("scoring", ["lives", "points"])
def test_whoever_sits_out_comes_back_as_they_stood(scoring):
    game = Game(THREE, Rules(lives=5, scoring=scoring)).play("32. 65 64")
    game.leave("Ana")
    game.play("31. 65 31. 65 31. 65").join("Ana")
    assert [*(game.points or game.lives).values()] == ([1, 3, 0] if game.points else [4, 2, 5])
    if scoring == "lives":
        assert Game.stored(THREE, game.rules, game.log, edition=2).lives["Ana"] == 2


def test_places_follow_how_long_players_lasted():
    game = Game([*THREE, "Ivo", "Zé"], Rules(lives=1, tie="all")).play("31. 31 65 65 65")
    game.leave("Ivo")
    assert [*game.play("65. 43").places.values()] == [4, 4, 1, 3, 2]
