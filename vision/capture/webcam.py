"""A camera that is plugged in or built in."""

import sys
import time
from functools import partial
from pathlib import Path

import cv2

from ..errors import SourceError
from .frames import CAMERA_SIZE, Packet, Packets
from .grabbing import grab, retrieve
from .names import opencv_path, public_name


def is_webcam(source: str) -> bool:
    return (source.isascii() and source.isdigit()) or source.startswith(("/dev/video", "/dev/v4l"))


def packets(source: str) -> Packets:
    backend = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
    # V4L2 opens the device again when its format changes, so the name must last.
    with opencv_path(Path(source)) as path:
        capture = cv2.VideoCapture(int(source[:6]) if source.isdigit() else path, backend)
        yield from _packets(capture, source)


def _packets(capture: cv2.VideoCapture, source: str) -> Packets:
    try:
        if not capture.isOpened():
            advice = "is it plugged in and free? `mexico cameras` lists them"
            raise SourceError(f"cannot open the camera {public_name(source)}: {advice}")
        if sys.platform == "linux":  # raw 720p chokes USB 2. Windows rejects the request
            capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, CAMERA_SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, CAMERA_SIZE[1])
        start = time.monotonic()
        while grab(capture):
            yield Packet(time.monotonic() - start, partial(retrieve, capture))
    finally:
        capture.release()
