"""`mexico read`, `watch` and `cameras`."""

import itertools
import json
import signal
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options

if TYPE_CHECKING:
    from vision import Reader, Reading, Throw
    from vision.reading import Picture

DRAWN_PX = 2000


@click.command()
@click.argument("images", nargs=-1, required=True)
@click.option("--draw", type=click.Path(path_type=Path), help="A folder for annotated pictures.")
@options.threads
@options.as_json
def read(images: tuple[str, ...], draw: Path | None, threads: int, as_json: bool) -> int:
    """Read the dice in photos."""
    from vision import PictureError, load_picture

    reader, status = _reader(threads), 0
    if draw:
        draw.mkdir(parents=True, exist_ok=True)
    for file in images:
        try:
            picture = load_picture(file)
        except PictureError as error:
            status = 1
            click.echo(f"mexico: {_printable(file)}: {error}", err=True)
            if as_json:
                click.echo(json.dumps({"file": file, "error": str(error)}))
            continue
        reading = reader.read(picture)
        click.echo(_reading_json(file, reading) if as_json else _reading_text(file, reading))
        if draw:
            _draw(picture, reading, draw, Path(file).stem)
    return status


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

    tracker = Tracker(_reader(threads), dice)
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


@click.command()
@options.as_json
def cameras(as_json: bool) -> None:
    """List the cameras, by names that last."""
    from vision.capture.cameras import list_cameras

    found = list_cameras()
    for camera in found:
        click.echo(json.dumps(asdict(camera)) if as_json else f"{camera.source}  {camera.name}")
    if not found:
        click.echo("No camera was found. A phone can be the camera instead.", err=as_json)


def _reader(threads: int) -> "Reader":
    import cv2

    from vision import Reader

    cv2.setNumThreads(1)
    return Reader(threads)


def _printable(file: str) -> str:
    return file if file.isprintable() else repr(file)


def _reading_json(file: str, reading: "Reading") -> str:
    dice = [
        {"value": d.value, "confidence": round(d.confidence, 3), "box": [*map(round, d.box)]}
        for d in reading.dice
    ]
    verdict = {"roll": reading.roll, "sure": reading.sure, "doubt": reading.doubt}
    return json.dumps({"file": file, "dice": dice, **verdict})


def _reading_text(file: str, reading: "Reading") -> str:
    dice = _dice_text([die.value for die in reading.dice], reading.roll, reading.doubt)
    return f"{_printable(file)}: {dice}"


def _throw_json(throw: "Throw") -> str:
    verdict = {"roll": throw.roll, "sure": throw.sure, "doubt": throw.doubt}
    return json.dumps({"time": round(throw.time, 2), "dice": throw.dice, **verdict})


def _throw_text(throw: "Throw") -> str:
    dice = _dice_text(list(throw.dice), throw.roll, throw.doubt)
    return f"{throw.time:7.1f} s  {'a die is tilted: throw again' if throw.void else dice}"


def _dice_text(values: list[int], roll: int | None, doubt: str | None) -> str:
    faces = f"dice {' '.join(map(str, values))}" if values else "no dice"
    text = {None: faces, 21: "21, Mexico!"}.get(roll, str(roll))
    return f"{text} (unsure: {doubt.replace('_', ' ')})" if doubt else text


def _draw(picture: "Picture", reading: "Reading", folder: Path, stem: str) -> None:
    """Never over another file, which might be the photo itself."""
    from vision.drawing import annotated
    from vision.pictures import encode_jpeg

    endings = itertools.chain([""], (f"-{count}" for count in itertools.count(2)))
    names = (folder / f"{stem[:60]}{ending}.jpg" for ending in endings)
    free = next(name for name in names if not name.exists())
    free.write_bytes(encode_jpeg(annotated(picture, reading.dice), DRAWN_PX, quality=88))
