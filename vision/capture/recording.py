"""Saves what a camera saw, as a video that `mexico watch` can play again."""

from collections.abc import Iterable
from pathlib import Path

import cv2

from ..errors import SourceError
from ..scaling import resized
from .sources import Frame, Frames

FPS = 15
CODECS = {".mp4": "mp4v", ".avi": "MJPG", ".mkv": "MJPG", ".mov": "mp4v"}


def recorded(frames: Iterable[Frame], path: Path) -> Frames:
    """Passes the frames on. In the file they repeat as needed, so that their times hold."""
    if path.suffix.lower() not in CODECS:
        raise SourceError(f"cannot record to {path}: its name must end in {', '.join(CODECS)}")
    if path.exists():
        raise SourceError(f"cannot record to {path}: it exists already")
    writer, written = None, 0
    try:
        for frame in frames:
            if writer is None:
                start, shown, size = frame.time, frame.picture, frame.picture.shape[1::-1]
                writer = _open_writer(path, size)
            due = round((frame.time - start) * FPS)
            for _ in range(due - written):
                writer.write(shown)
            shown = resized(frame.picture, *size)
            if due >= written:
                writer.write(shown)
                written = due + 1
            yield frame
    finally:
        if writer is not None:
            writer.release()


def _open_writer(path: Path, size: tuple[int, ...]) -> cv2.VideoWriter:
    codec = cv2.VideoWriter.fourcc(*CODECS[path.suffix.lower()])
    writer = cv2.VideoWriter(str(path.resolve()), cv2.CAP_FFMPEG, codec, FPS, size)
    if not writer.isOpened():
        raise SourceError(f"cannot record to {path}: is its folder there, and writable?")
    return writer
