"""Everything after the observation runs from plain data."""

import msgspec
import pytest

from models.training.footage import Film
from tests.support import lines, mexico, only_error
from vision import Box, Tracker, open_source
from vision.capture.trace import HEADING
from vision.observation import Mover, Observation, Region, Sighting

SIZE = 40


def sighting(number, x, value, presence=0.99, **more):
    beliefs = tuple(float(face == value) for face in range(1, 8))
    return Sighting(number, Box.around(x, 200, SIZE, SIZE), presence, value, beliefs, **more)


def blob(x, moving):
    outline = tuple(
        (x + u * SIZE / 2, 200 + v * SIZE / 2) for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    )
    return Region(outline, SIZE**2, moving * SIZE**2, at_edge=False)


def two_things_roll(*sightings):
    """They slow down towards 200 and 400, and are then seen as that."""
    yield Observation(0, afresh=True)
    for step in range(1, 32):
        left = max(20 - step, 0) ** 2 * 2
        places = [] if step < 12 else [200 - left, 400 + left]
        regions = tuple(blob(x, step <= 20) for x in places)
        movers = tuple(Mover(x, 200, SIZE**2) for x in places if step <= 20)
        yield Observation(step / 10, regions, movers, sightings if step > 20 else ())


@pytest.fixture
def replay(reader, tmp_path):
    def run(observations):
        path = tmp_path / "made.trace"
        path.write_bytes(b"\n".join([HEADING, *map(msgspec.json.encode, observations), b""]))
        return [*filter(None, map(Tracker(reader).feed, open_source(str(path))))]

    return run


def test_two_dice_that_roll_in_are_a_sure_throw(replay):
    (throw,) = replay(two_things_roll(sighting(1, 200, 3), sighting(2, 400, 5)))
    assert (throw.dice, throw.sure, throw.counts) == ((5, 3), True, True)


def test_if_one_of_two_things_is_not_found_its_face_is_asked_for(replay):
    (throw,) = replay(two_things_roll(sighting(1, 200, 3), sighting(2, 400, 1, presence=0.1)))
    assert (throw.dice, throw.doubt, throw.seen, throw.counts) == (
        (3, 1),
        "missing_die",
        (3,),
        True,
    )


def test_two_things_that_are_no_dice_are_no_throw(replay):
    assert replay(two_things_roll(sighting(1, 200, 3, 0.1), sighting(2, 400, 1, 0.1))) == []


def test_a_dies_doubt_is_the_throws(replay):
    (throw,) = replay(two_things_roll(sighting(1, 200, 3), sighting(2, 400, 5, doubt="disagree")))
    assert (throw.doubt, throw.counts) == ("disagree", True)


def test_a_trace_replays_to_the_same_throws_even_if_cut_off(tmp_path):
    film = Film("tests/1").wait(1).throw(5, 3).wait(1).pick_up().set_down(6, 2).wait(1.5)
    video, trace = film.reel.save(tmp_path / "film.avi", "MJPG"), tmp_path / "film.trace"
    seen = lines(mexico("watch", video, "--trace", trace, "--json"))
    assert [(line["roll"], line["sure"], line["counts"]) for line in seen] == [
        (53, True, True),
        (62, False, False),
    ]
    assert "exists already" in only_error(mexico("watch", video, "--trace", trace))
    trace.write_bytes(trace.read_bytes()[:-9])
    assert lines(mexico("watch", trace, "--json")) == seen


@pytest.mark.parametrize(
    ("text", "cause"),
    [(b'{"trace":2}\n', "format"), (HEADING + b'\n{"time":"soon"}\n', "line 2")],
)
def test_a_bad_trace_is_named(tmp_path, text, cause):
    (tmp_path / "bad.trace").write_bytes(text)
    assert cause in only_error(mexico("watch", tmp_path / "bad.trace"))
