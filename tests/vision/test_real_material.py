"""The real photos and clips, which are not in the repository. The reader is calibrated on them."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from benchmarks.serving import MEXICO, Server
from tests.support import SHARED, eventually, lines, mexico, needs_shared

pytestmark = needs_shared
CLIPS = SHARED / "clips"


def shared_score(what, labels):
    env = {**os.environ, "MEXICO": shlex.join(MEXICO)}
    command = [sys.executable, SHARED / "score.py", what, labels]
    return json.loads(subprocess.check_output(command, env=env).splitlines()[-1])


def test_real_photos():
    score = shared_score("photos", SHARED / "photos/dev/all.jsonl")
    assert score["right"] >= 98.5
    assert score["two_dice_right"] >= 99
    assert score["two_dice_sure"] >= 88  # the aim is 90
    assert score["sure_and_wrong"] <= 1


def test_real_and_staged_clips():
    score = shared_score("clips", CLIPS / "all.jsonl")
    assert (score["right"], score["phantom"]) == (score["throws"], 0)
    assert score["median_delay_s"] <= 0.35


def watched(name, *options):
    truth = json.loads((CLIPS / f"asking/{name}.json").read_text())
    return truth["throws"], lines(mexico("watch", CLIPS / f"asking/{name}.mp4", "--json", *options))


def test_dice_set_down_are_asked_about_and_never_entered():
    throws, seen = watched("place")
    assert [sorted(x["dice"]) for x in seen if x["counts"]] == [x["values"] for x in throws]
    assert [x["sure"] for x in seen if not x["counts"]] == [False] * 3


def test_crests_are_asked_about():
    throws, seen = watched("crest")
    assert [x["sure"] for x in seen] == [1 not in x["values"] for x in throws]


def test_a_kept_die_is_named():
    throws, seen = watched("keep", "--keep")
    assert [(sorted(x["dice"]), x["kept"]) for x in seen] == [
        (x["values"], x.get("kept")) for x in throws
    ]
    assert all(x["sure"] for x in seen if x["kept"])


@pytest.mark.parametrize(("clip", "rolls"), [("fabsousa-dice_roll", [[2, 2], [6, 4]])])
def test_the_server_scores_a_real_clip(tmp_path, clip, rolls):
    options = "--camera", str(CLIPS / f"real/{clip}.mp4"), "--players", "Ana,Rui"
    with Server(tmp_path, *options) as server:
        eventually(lambda: [roll["dice"] for roll in server.state()["game"]["rolls"]] == rolls, 60)
