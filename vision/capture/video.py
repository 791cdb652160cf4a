"""Video files and streams, through OpenCV's FFmpeg."""

import math
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2

from ..errors import SourceError
from ..pictures import decode_picture
from ..reading import Picture
from .frames import PATIENCE_S, Packet, Packets
from .grabbing import grab, retrieve
from .names import opencv_path, public_name
from .reshaping import ShapeWatch

USUAL_FPS = 25  # for a video that does not say
RESTARTED_S = 1.0  # stamps that fall back by more than this have begun anew


class Video:
    """An open file or stream. Its times always increase, whatever its stamps do."""

    def __init__(self, name: str, options: list[int]) -> None:
        self.capture = capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, options)
        fps = capture.get(cv2.CAP_PROP_FPS)
        self._step, self._time, self._offset = 1 / (fps if fps > 0 else USUAL_FPS), -math.inf, 0.0
        self.is_mjpeg = int(capture.get(cv2.CAP_PROP_FOURCC)) == cv2.VideoWriter.fourcc(*"MJPG")
        # FFmpeg decodes all that it grabs. Taken as they are, JPEGs cost nothing to skip, and
        # each keeps its own size.
        upright = not capture.get(cv2.CAP_PROP_ORIENTATION_META)
        self._raw = self.is_mjpeg and upright and capture.set(cv2.CAP_PROP_FORMAT, -1)

    @property
    def size(self) -> tuple[float, float]:
        get = self.capture.get
        return get(cv2.CAP_PROP_FRAME_WIDTH), get(cv2.CAP_PROP_FRAME_HEIGHT)

    @property
    def stamp(self) -> float:
        return self.capture.get(cv2.CAP_PROP_POS_MSEC) / 1000

    def advance(self, stamp: float) -> float:
        """The time of the frame that was just grabbed."""
        if stamp + self._offset < self._time - RESTARTED_S:
            self._offset = self._time + self._step - stamp
        stamp += self._offset
        self._time = stamp if stamp > self._time else self._time + self._step
        return self._time

    def decode(self) -> Picture:
        data = retrieve(self.capture)
        return decode_picture(data.tobytes()) if self._raw else data


def file_packets(path: Path) -> Packets:
    if not path.is_file():
        raise SourceError(f"there is no camera or video file called {public_name(str(path))}")
    with opencv_path(path) as name:
        video = Video(name, [cv2.CAP_PROP_N_THREADS, 1])
    try:
        while grab(video.capture):
            yield Packet(video.advance(video.stamp), video.decode)
    finally:
        video.capture.release()


def stream_packets(url: str, explain: Callable[[], object]) -> Packets:
    """FFmpeg never says why a stream does not open. `explain` may find out, and raise that."""
    limit = round(1000 * PATIENCE_S)
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, limit, cv2.CAP_PROP_READ_TIMEOUT_MSEC, limit]
    video = Video(url, limits)
    if not video.capture.isOpened():
        explain()
        raise SourceError(f"cannot open the camera {public_name(url)}: check its address")

    def reshaped() -> Video | None:
        other = Video(url, limits)
        if other.capture.isOpened() and other.size != size:
            return other
        other.capture.release()
        return None

    size, watch = video.size, ShapeWatch(reshaped)
    start, began, now = time.monotonic(), 0.0, 0.0
    try:
        while grab(video.capture):
            # Frames come in bursts, so their own stamps are the better clock. MJPEG has none.
            stamped = video.stamp > 0 and not video.is_mjpeg
            now = began + video.advance(video.stamp if stamped else time.monotonic() - start)
            if not video.is_mjpeg and video.capture.get(cv2.CAP_PROP_FRAME_TYPE) == ord("I"):
                watch.key_frame()
            yield Packet(now, partial(watch.see, video.decode))
            if other := watch.poll():
                video.capture.release()
                video, size, start, began = other, other.size, time.monotonic(), now + RESTARTED_S
    finally:
        video.capture.release()
