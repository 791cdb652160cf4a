import json
import os
import shlex
import subprocess
import sys

import cv2
import numpy as np
import pytest

from benchmarks.serving import MEXICO
from tests.support import IMAGES, LABELS, SHARED, needs_shared
from vision import PictureError, Reader, VisionError, load_picture

TROUBLES = {"tilted", "covered", "cut"}
READABLE = [label for label in LABELS if not {*TROUBLES, "lookalike"} & set(label["tags"])]


def values(reading):
    return sorted(die.value for die in reading.dice)


@pytest.mark.parametrize("label", READABLE, ids=lambda label: label["file"])
def test_rendered_pictures_are_read_rightly(reader, label):
    assert values(reader.read(load_picture(IMAGES / label["file"]))) == label["values"]


def test_most_rendered_pictures_are_vouched_for(reader):
    sure = [reader.read(load_picture(IMAGES / label["file"])).sure for label in READABLE]
    assert sum(sure) >= 0.85 * len(sure)


@pytest.mark.parametrize("trouble", sorted(TROUBLES))
def test_a_die_in_trouble_is_never_sure(reader, trouble):
    assert not reader.read(load_picture(IMAGES / f"{trouble}.jpg")).sure


def test_numerals_and_letters_are_never_vouched_for_as_pips(reader):
    reading = reader.read(load_picture(IMAGES / "numeral-dice.jpg"))
    assert not (reading.dice and reading.sure)


@pytest.mark.parametrize("kept", [0.4, 0.5, 0.7])
def test_a_die_cut_by_any_edge_is_never_sure(reader, kept):
    for turns in range(4):
        picture = np.rot90(load_picture(IMAGES / "mexico.jpg"), turns).copy()
        box = reader.read(picture).dice[-1].box
        assert not reader.read(picture[:, : round(box.x + kept * box.width)]).sure


def test_as_the_light_fails_doubt_comes_before_error(reader):
    noise, verdicts = np.random.default_rng(1), set()
    for label in READABLE[::3]:
        picture = load_picture(IMAGES / label["file"])
        for light in (0.5, 0.2, 0.08, 0.02):
            dim = (picture * light + noise.normal(0, 5, picture.shape)).clip(0, 255)
            reading = reader.read(dim.astype(np.uint8))
            verdicts.add((reading.sure, values(reading) == label["values"]))
    assert verdicts == {(True, True), (False, True), (False, False)}


def test_a_reading_gives_the_roll_the_boxes_and_the_pips(reader):
    reading = reader.read(load_picture(IMAGES / "mexico.jpg"))
    assert reading.roll == 21
    for die in reading.dice:
        assert len(die.pips) == die.value
        assert all(0 < x - die.box.x < die.box.width for x, _ in die.pips)
    assert reader.read(load_picture(IMAGES / "five-dice.jpg")).roll is None


def test_an_empty_table_is_sure_but_a_dark_or_blurred_one_is_not(reader):
    assert reader.read(load_picture(IMAGES / "empty.jpg")).sure
    assert reader.read(np.zeros((360, 640, 3), np.uint8)).doubt == "dark"
    assert not reader.read(cv2.GaussianBlur(load_picture(IMAGES / "mexico.jpg"), (0, 0), 9)).sure


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (3000, 2), (17, 33)])
def test_odd_shapes_hold_no_dice(reader, shape):
    assert reader.read(np.full((*shape, 3), 128, np.uint8)).dice == ()


def test_wrong_arrays_and_missing_models_are_named(reader, tmp_path):
    with pytest.raises(PictureError, match="BGR"):
        reader.read(np.zeros((9, 9), np.uint8))
    with pytest.raises(VisionError, match="missing or damaged"):
        Reader(models=tmp_path)


def shared_score(what):
    env = {**os.environ, "MEXICO": shlex.join(MEXICO)}
    command = [sys.executable, SHARED / "score.py", what]
    return json.loads(subprocess.check_output(command, env=env).splitlines()[-1])


@needs_shared
def test_real_photos():
    score = shared_score("photos")
    assert score["right"] >= 98
    assert score["two_dice_right"] >= 99
    assert score["two_dice_sure"] >= 92
    assert score["sure_and_wrong"] <= 1


@needs_shared
def test_real_and_staged_clips():
    score = shared_score("clips")
    assert (score["right"], score["phantom"]) == (score["throws"], 0)
    assert score["median_delay_s"] <= 0.5
