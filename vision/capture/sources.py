"""Cameras, streams and video files, each as an iterator of timed frames."""

import math
import os
import re
import sys
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from pathlib import Path

import cv2

from ..errors import PictureError, SourceError
from ..pictures import decode_picture
from ..reading import Picture
from . import picamera
from .cameras import list_cameras

SHORTEST_GAP_S = 0.055  # 15 frames a second are enough; those between are never decoded
CAMERA_WIDTH, CAMERA_HEIGHT = 1280, 720
STREAM_TIMEOUT_MS = 5000
USUAL_FPS = 25  # for a file that does not say

os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # we name each fault ourselves
os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")


@dataclass(frozen=True)
class Frame:
    time: float  # seconds, on the source's own clock
    picture: Picture


Frames = Generator[Frame, None, None]


def is_live(source: str) -> bool:
    """False for a video file."""
    return source in ("auto", "picamera") or _is_camera(source) or "://" in source


def public_name(source: str) -> str:
    """The source without a stream's password or token, for messages."""
    return re.sub(r"(?<=://).*@|\?.*", "", source) if "://" in source else source


def open_source(source: str) -> Frames:
    """Frames from a camera number, device path, video file, stream URL, "picamera" or "auto".

    Iterating raises `SourceError` if it cannot be opened, or when a live source stops.
    """
    if hasattr(cv2.utils, "logging"):
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    if source == "auto":
        return _first_camera_frames()
    if source == "picamera":
        return _ribbon_frames()
    return _live_frames(source) if is_live(source) else _file_frames(source)


def _is_camera(source: str) -> bool:
    return (source.isascii() and source.isdigit()) or source.startswith(("/dev/video", "/dev/v4l"))


def _first_camera_frames() -> Frames:
    cameras = list_cameras()
    if not cameras:
        raise SourceError("no camera was found")
    yield from open_source(cameras[0].source)


def _file_frames(source: str) -> Frames:
    if not Path(source).is_file():
        raise SourceError(f"there is no camera or video file called {source}")
    capture = cv2.VideoCapture(
        str(Path(source).resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1]
    )
    fps, previous = capture.get(cv2.CAP_PROP_FPS), -math.inf

    def clock() -> float:
        nonlocal previous
        stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        previous = stamp if stamp > previous else previous + 1 / (fps if fps > 0 else USUAL_FPS)
        return previous

    yield from _captured(capture, clock)
    if previous == -math.inf:
        raise SourceError(f"{source} is not a video that can be played")


def _live_frames(source: str) -> Frames:
    capture = _open_camera(source) if _is_camera(source) else _open_stream(source)
    if not capture.isOpened():
        advice = "is it plugged in and free? `mexico cameras` lists them"
        advice = advice if _is_camera(source) else "check its address"
        raise SourceError(f"cannot open the camera {public_name(source)}: {advice}")
    start = time.monotonic()

    def clock() -> float:
        # A stream's frames come in bursts, so its own stamps are the better clock.
        stamp = 0 if _is_camera(source) else capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        return stamp if stamp > 0 and not _is_mjpeg(capture) else time.monotonic() - start

    yield from _captured(capture, clock)
    raise SourceError(f"the camera {public_name(source)} stopped sending pictures")


def _is_mjpeg(capture: cv2.VideoCapture) -> bool:
    """Such streams carry no times, and FFmpeg makes some up."""
    return int(capture.get(cv2.CAP_PROP_FOURCC)) == cv2.VideoWriter.fourcc(*"MJPG")


def _open_camera(source: str) -> cv2.VideoCapture:
    backend = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
    capture = cv2.VideoCapture(int(source[:6]) if source.isdigit() else source, backend)
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # raw 720p chokes USB 2
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, CAMERA_WIDTH)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, CAMERA_HEIGHT)
    return capture


def _open_stream(url: str) -> cv2.VideoCapture:
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, STREAM_TIMEOUT_MS]
    limits += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, STREAM_TIMEOUT_MS]
    return cv2.VideoCapture(url, cv2.CAP_FFMPEG, limits)


def _captured(capture: cv2.VideoCapture, clock: Callable[[], float]) -> Frames:
    last = -math.inf
    try:
        while capture.grab():
            now = clock()
            if 0 <= now - last < SHORTEST_GAP_S:
                continue
            decoded, picture = capture.retrieve()
            if decoded:
                last = now
                yield Frame(now, picture)
    finally:
        capture.release()


def _ribbon_frames() -> Frames:
    start = time.monotonic()
    for jpeg in picamera.jpegs(CAMERA_WIDTH, CAMERA_HEIGHT):
        try:
            picture = decode_picture(jpeg)
        except PictureError:
            continue  # the next frame is a fifteenth of a second away
        yield Frame(time.monotonic() - start, picture)
