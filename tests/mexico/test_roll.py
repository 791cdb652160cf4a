import pytest

from mexico import MEXICO, SCORES, IllegalAction, Roll

BEST_FIRST = "21 66 55 44 33 22 11 65 64 63 62 61 54 53 52 51 43 42 41 32 31"


def test_all_21_scores_rank_as_the_rules_say():
    assert " ".join(map(str, reversed(SCORES))) == BEST_FIRST
    assert max(SCORES) == MEXICO


def test_a_roll_is_read_high_die_first():
    assert Roll(3, 5) == Roll(5, 3) == Roll.parse(53)
    assert (int(Roll(3, 5)), Roll(3, 5).dice) == (53, (5, 3))
    assert Roll(3, 5) > Roll(4, 3)


@pytest.mark.parametrize("face", [0, 7, -1, 2.0, "3", True, None])
def test_an_impossible_face_is_named(face):
    with pytest.raises(IllegalAction, match=f"1 to 6, not {face!r}"):
        Roll(face, 3)


@pytest.mark.parametrize("score", ["5", "533", "x1", ""])
def test_a_score_has_two_digits(score):
    with pytest.raises(IllegalAction, match="not a score"):
        Roll.parse(score)
