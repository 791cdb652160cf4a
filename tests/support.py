"""Paths and small helpers that the tests share."""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest
from hypothesis import settings

from benchmarks.serving import MEXICO

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "fixtures" / "images"
LABELS = [json.loads(line) for line in (IMAGES / "labels.jsonl").read_text().splitlines()]
DEMO = ROOT / "server" / "demo.mp4"
SHARED = ROOT.parent / "shared"

seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)
needs_shared = pytest.mark.skipif(not SHARED.exists(), reason="the real photos are not at hand")


def need(tool, reason):
    if not tool:
        (pytest.fail if os.environ.get("MEXICO_NEVER_SKIP") else pytest.skip)(reason)
    return tool


def mexico(*arguments, **options):
    command = [*MEXICO, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def only_error(done):
    """The one line that a failed command printed."""
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def scores(state):
    return [
        f"{roll['player']} {roll['dice'][0]}{roll['dice'][1]}" for roll in state["game"]["rolls"]
    ]
