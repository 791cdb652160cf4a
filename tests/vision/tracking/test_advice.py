import cv2
import pytest

from models.training.footage import Film, Look
from vision import Frame, Tracker


def status_after(reader, film, change=lambda picture: picture):
    tracker = Tracker(reader)
    for time, picture in film.reel.frames():
        tracker.feed(Frame(time, change(picture)))
    return tracker.status


def lying(look=None, seconds=1, **options):
    return Film("tests/1", look, 5, **options).lay(5, 0).lay(3, 1).wait(seconds)


@pytest.mark.parametrize(("degrees", "status"), [(15, "low"), (35, "ready"), (90, "ready")])
def test_a_low_camera_is_named(reader, degrees, status):
    assert status_after(reader, lying(Look(degrees=degrees, die_px=40))) == status


def test_a_hand_held_camera_shakes_but_a_bumped_one_does_not(reader):
    assert status_after(reader, lying(Look(surface="wood"), 4, hand_held=True)) == "shaking"
    assert status_after(reader, lying(Look(surface="wood"), 3).bump_camera().wait(1)) == "ready"


def test_glare_is_named_until_the_camera_has_proved_itself(reader):
    def lamp(picture):
        return cv2.rectangle(picture, (0, 0), (640, 48), (255, 255, 255), -1)

    film = Film("tests/1", fps=10).wait(1)
    assert status_after(reader, film, lamp) == "glare"
    for faces in (5, 3), (6, 2), (4, 1):
        film.throw(*faces, spots=[(250, 200), (400, 230)]).wait(0.8).pick_up().wait(0.5)
    assert status_after(reader, film.wait(0.5), lamp) == "ready"


def test_throws_that_keep_landing_at_the_edge_are_named(reader):
    film = Film("tests/1", fps=10).wait(1)
    for _ in range(3):
        film.throw(5, 3, spots=[(320, 200), (630, 180)]).wait(1.5).pick_up()
    assert status_after(reader, film.wait(0.5)) == "edge"
