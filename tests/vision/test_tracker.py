"""What goes wrong in camera scorekeepers, on footage rendered here."""

import itertools
from unittest import mock

import pytest

from models.training.footage import Film, Look
from vision import Box, Frame, Push, Throw, Tracker

LEFT, RIGHT = (200, 180), (420, 200)


def film(**options):
    return Film("tests/1", **options).wait(1)


def thrown(**options):
    return film(**options).throw(5, 3, spots=[LEFT, RIGHT]).wait(1)


@pytest.fixture
def watch(reader):
    """Reports in short: "53", "53 unmoved", "void" or "push"."""

    def run(film, **options):
        tracker = Tracker(reader, **options)
        run.statuses, run.reports = [], []
        for time, picture in film.reel.frames():
            run.reports += filter(None, [tracker.feed(Frame(time, picture))])
            run.statuses.append(tracker.status)
        return [*map(in_short, run.reports)]

    return run


def in_short(report):
    if isinstance(report, Push):
        return "push"
    return (
        "void" if report.void else f"{''.join(map(str, report.dice))} {report.doubt or ''}".strip()
    )


def test_a_throw_is_reported_once_soon_after_it_rests(watch):
    footage = thrown().wait(3)
    assert watch(footage) == ["53"]
    assert -0.3 < watch.reports[0].time - footage.expected[0].rest < 0.5
    assert watch.reports[0].picture.shape == (96, 192, 3)
    assert [status for status, _ in itertools.groupby(watch.statuses)] == [
        "ready",
        "moving",
        "ready",
    ]


def test_the_networks_rest_while_nothing_changes(watch, reader):
    with mock.patch.object(reader, "find", wraps=reader.find) as find:
        watch(thrown())
        looks = find.call_count
        watch(thrown().wait(10))
    assert find.call_count == 2 * looks > 0


@pytest.mark.parametrize("off_by", [4, 30])
def test_the_same_score_again_on_nearly_the_same_spot_counts(watch, off_by):
    near = [(LEFT[0] + off_by, LEFT[1]), (RIGHT[0], RIGHT[1] - off_by)]
    assert watch(thrown().pick_up().throw(5, 3, spots=near).wait(1)) == ["53", "53"]


@pytest.mark.parametrize("fps", [5, 12, 30])
def test_half_a_second_of_rest_is_enough_at_any_uneven_rate(watch, fps):
    footage = film(fps=fps, uneven=True)
    for dice in [(6, 1), (6, 1), (4, 2)]:
        footage.throw(*dice).wait(0.5).pick_up()
    assert watch(footage) == ["61", "61", "42"]


def test_a_die_that_spins_on_is_waited_for(watch):
    footage = film().throw(4, 1, spin=2.5).wait(1)
    assert watch(footage) == ["41"]
    assert watch.reports[0].time > footage.expected[0].rest - 0.3


def test_dice_slammed_under_a_cup_count_when_it_lifts(watch):
    assert watch(film().slam(6, 2).wait(1).pick_up().slam(6, 2).wait(1)) == ["62", "62"]


def test_a_hand_held_phone_sees_the_same(watch):
    footage = thrown(hand_held=True).wait(3).cover().wait(1).pick_up().throw(5, 3).wait(1)
    assert watch(footage) == ["53", "53"]


DISTURBANCES = {
    "a hand covers them": lambda film: film.cover(3),
    "one is nudged": lambda film: film.nudge(),
    "both are nudged": lambda film: film.nudge(0).nudge(1),
    "the camera is bumped": lambda film: film.bump_camera(),
    "the table is bumped": lambda film: film.bump_table(),
    "a shadow passes": lambda film: film.pass_shadow(),
    "the light steps": lambda film: film.set_light(0.5, (0.6, 0.9, 1)),
    "the light goes out": lambda film: film.set_light(0.03).wait(1.5).set_light(1),
    "the focus goes": lambda film: film.lose_focus(1.5),
    "they are shown in a palm": lambda film: film.pick_up().show_in_palm(6, 6, seconds=3),
    "a third is put down": lambda film: film.lay(2, 2),
}


@pytest.mark.parametrize("surface", ["felt", "plain"])
@pytest.mark.parametrize("disturbance", DISTURBANCES)
def test_a_disturbance_is_no_throw_and_hides_none(watch, disturbance, surface):
    footage = DISTURBANCES[disturbance](thrown(look=Look(surface=surface), fps=10)).wait(1.5)
    assert watch(footage.pick_up().throw(5, 3).wait(1)) == ["53", "53"]
    assert watch.statuses[-1] == "ready"


def test_nothing_on_an_empty_table_is_a_throw(watch):
    assert watch(film().cover().pass_shadow().bump_camera().set_light(0.6).wait(1)) == []


def test_dice_that_lie_there_at_the_start_are_no_throw(watch):
    assert watch(Film("tests/1").lay(6, 0).lay(4, 1).wait(2).cover().wait(1)) == []


def test_nor_are_they_when_the_camera_wakes_up_slowly(watch):
    footage = Film("tests/1").lay(6, 0).lay(4, 1).set_light(0.02).wait(1)
    assert watch(footage.set_light(1).wait(2)) == []


def test_nor_after_the_camera_was_away(watch):
    footage = thrown()
    footage.reel.skip(5)
    assert watch(footage.lay(6, 0).lay(6, 1).wait(2).pick_up().throw(2, 1).wait(1)) == ["53", "21"]


def test_one_die_alone_is_no_throw_and_is_said_to_be_one(watch):
    assert watch(film().throw(4, counts=False).wait(6)) == []
    assert watch.statuses[-1] == "one_die"


def test_a_throw_in_which_one_die_never_moved_is_unsure(watch):
    assert watch(thrown().pick_up([1]).throw(6, which=[1]).wait(2)) == ["53", "65 unmoved"]


def test_a_new_third_die_is_unsure_and_then_a_spare(watch):
    footage = film().throw(4, 4, 4).wait(1.5).pick_up().throw(6, 1).wait(1)
    assert watch(footage) == ["44 extra_die", "61"]


def test_a_spare_die_is_ignored(watch):
    footage = Film("tests/1").lay(6, 2).wait(1).throw(2, 1).wait(1).pick_up().throw(2, 1).wait(1)
    assert watch(footage.pick_up().throw(3, counts=False).wait(2)) == ["21", "21"]


def test_frames_that_disagree_are_unsure(watch):
    footage = film().throw(5, 3)
    for value in [4, 5] * 6:
        footage.turn_over(0, value).wait(2 / 15)
    assert [report[2:] for report in watch(footage)] == [" disagree"]


def test_a_clearly_tilted_die_voids_the_throw(watch):
    assert watch(film().throw(5, 2, lean=35).wait(2).pick_up().throw(5, 2).wait(1)) == [
        "void",
        "52",
    ]


def test_pushing_the_dice_together_is_a_gesture_after_a_second(watch):
    assert watch(thrown().push().wait(0.3).pick_up()) == ["53"]
    assert watch(thrown().push().wait(4).pick_up().throw(5, 3).wait(1)) == ["53", "push", "53"]


def test_pushed_dice_are_no_roll_whatever_they_show(watch):
    assert watch(thrown().push(reads=6).wait(3)) == ["53", "push"]


def test_landing_together_is_no_gesture_but_pushing_apart_then_is(watch):
    footage = thrown().pick_up().throw(5, 3, touching=True).wait(3)
    assert watch(footage) == ["53", "53"]
    assert watch(footage.push(apart=True).wait(2)) == ["53", "53", "push"]


def test_scooping_the_dice_up_is_no_gesture(watch):
    assert watch(thrown().scoop(pause=2).throw(6, 4).wait(1)) == ["53", "64"]


def test_dice_outside_the_play_area_do_not_count(watch):
    footage = film().throw(6, 6, spots=[(450, 100), (540, 250)]).wait(1).pick_up()
    footage.throw(4, 1, spots=[(90, 100), (200, 250)]).wait(1)
    assert watch(footage, area=Box(0, 0, 0.5, 1)) == ["41"]


def test_it_counts_other_numbers_of_dice(watch):
    assert watch(film().throw(1, 4, 6).wait(1), dice=3) == ["641"]
    assert isinstance(watch.reports[0], Throw)
    assert watch.reports[0].roll is None


def test_it_says_what_is_wrong_with_the_picture(watch):
    watch(thrown().set_light(0.05).wait(1))
    assert watch.statuses[-1] == "dark"
    watch(thrown().lose_focus(1))
    assert watch.statuses[-1] == "blurred"
    watch(thrown(look=Look(die_px=13)))
    assert watch.statuses[-1] == "small"
