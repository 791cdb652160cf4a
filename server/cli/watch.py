"""`mexico watch`."""

import json
import signal
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options
from .output import dice_text

if TYPE_CHECKING:
    from vision import Throw


@click.command()
@click.argument("source")
@click.option("--dice", type=click.IntRange(1, 20), default=2, help="Dice in a throw. Default: 2.")
@click.option("--record", type=click.Path(path_type=Path), help="Save what was seen as a video.")
@options.threads
@options.as_json
def watch(source: str, dice: int, record: Path | None, threads: int, as_json: bool) -> None:
    """Print each throw that a camera, stream or video shows."""
    from vision import Throw, Tracker
    from vision.capture.feed import lasting_frames
    from vision.capture.recording import recorded

    tracker = Tracker(options.reader(threads), dice)
    frames = lasting_frames(source, lambda problem: click.echo(f"mexico: {problem}", err=True))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a recording is closed
    with (
        suppress(KeyboardInterrupt),
        closing(recorded(frames, record) if record else frames) as seen,
    ):
        for frame in seen:
            if isinstance(throw := tracker.feed(frame), Throw):
                line = _throw_json(throw) if as_json and not throw.void else _throw_text(throw)
                click.echo(line, err=as_json and throw.void)


def _throw_json(throw: "Throw") -> str:
    verdict = {"roll": throw.roll, "sure": throw.sure, "doubt": throw.doubt}
    return json.dumps({"time": round(throw.time, 2), "dice": throw.dice, **verdict})


def _throw_text(throw: "Throw") -> str:
    dice = dice_text(list(throw.dice), throw.roll, throw.doubt)
    return f"{throw.time:7.1f} s  {'a die is tilted: throw again' if throw.void else dice}"
