"""Saves what a camera saw, as a video that `mexico watch` can play again."""

from collections.abc import Iterable
from pathlib import Path

import cv2

from ..errors import SourceError
from ..reading import Picture
from ..scaling import resized
from .frames import Frame, Frames
from .names import opencv_path, public_name

FPS = 15
CODECS = {".mp4": "mp4v", ".avi": "MJPG", ".mkv": "MJPG", ".mov": "mp4v"}


def recorded(frames: Iterable[Frame], path: Path) -> Frames:
    """Passes the frames on. In the file they repeat as needed, so that their times hold."""
    if path.suffix.lower() not in CODECS:
        raise _refusal(path, f"its name must end in {', '.join(CODECS)}")
    if path.exists():
        raise _refusal(path, "it exists already")
    writer, written = None, 0
    try:
        for frame in frames:
            if writer is None:
                start, shown, size = frame.time, frame.picture, frame.picture.shape[1::-1]
                writer = _open_writer(path, size)
            due = round((frame.time - start) * FPS)
            for _ in range(due - written):
                writer.write(shown)
            shown = _letterboxed(frame.picture, *size)
            if due >= written:
                writer.write(shown)
                written = due + 1
            yield frame
    finally:
        if writer is not None:
            writer.release()


def _open_writer(path: Path, size: tuple[int, ...]) -> cv2.VideoWriter:
    codec = cv2.VideoWriter.fourcc(*CODECS[path.suffix.lower()])
    with opencv_path(path) as name:
        writer = cv2.VideoWriter(name, cv2.CAP_FFMPEG, codec, FPS, size)
    if not writer.isOpened():
        raise _refusal(path, "is its folder there, and writable?")
    return writer


def _letterboxed(picture: Picture, width: int, height: int) -> Picture:
    """A file has one size, but a stream that turns to portrait must not be squashed."""
    scale = min(width / picture.shape[1], height / picture.shape[0])
    columns, rows = (max(round(side * scale), 1) for side in picture.shape[1::-1])
    top, left = (height - rows) // 2, (width - columns) // 2
    bars = top, height - rows - top, left, width - columns - left
    return cv2.copyMakeBorder(resized(picture, columns, rows), *bars, cv2.BORDER_CONSTANT)


def _refusal(path: Path, reason: str) -> SourceError:
    return SourceError(f"cannot record to {public_name(str(path))}: {reason}")
