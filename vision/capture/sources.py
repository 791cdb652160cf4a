"""Cameras, streams and video files, each as an iterator of timed frames."""

from pathlib import Path

import cv2

from ..errors import SourceError
from . import picamera, rtsp, trace, video, web, webcam
from .address import Address
from .cameras import list_cameras
from .frames import SHORTEST_INTERVAL_S, Frame, Frames, Interval, Packets, decoded
from .names import NOT_UNICODE, public_name

__all__ = ["Frame", "Frames", "is_live", "open_source", "public_name"]


def is_live(source: str) -> bool:
    """False for a video file."""
    return source in ("auto", "picamera") or webcam.is_webcam(source) or "://" in source


def open_source(source: str, interval: Interval | None = None) -> Frames:
    """Frames from a camera number, device path, video file, trace, URL, "picamera" or "auto".

    It gives some 15 frames a second at most, and skips damaged ones. For fewer, pass `interval`:
    it is asked at every frame how many seconds should have passed since the last one given.
    Skipping costs next to nothing with webcams, MJPEG and snapshots.

    Iterating raises `SourceError` if it cannot be opened, or when a live source stops.
    """
    if hasattr(cv2.utils, "logging"):
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)

    def wanted() -> float:
        return max(interval() if interval else 0, SHORTEST_INTERVAL_S)

    return _live_frames(source, wanted) if is_live(source) else _file_frames(source, wanted)


def _file_frames(source: str, interval: Interval) -> Frames:
    if trace.is_trace(Path(source)):
        yield from trace.trace_frames(Path(source))
        return
    frames = decoded(video.file_packets(Path(source)), interval)
    first = next(frames, None)
    if first is None:
        raise SourceError(f"{public_name(source)} is not a video that can be played")
    yield first
    yield from frames


def _live_frames(source: str, interval: Interval) -> Frames:
    if source == "auto":
        cameras = list_cameras()
        if not cameras:
            raise SourceError("no camera was found")
        source = cameras[0].source
    yield from decoded(_live_packets(source, interval), interval, public_name(source))
    raise SourceError(f"the camera {public_name(source)} stopped sending pictures")


def _live_packets(source: str, interval: Interval) -> Packets:
    if source == "picamera":
        return picamera.packets()
    if webcam.is_webcam(source):
        return webcam.packets(source)
    if NOT_UNICODE.search(source):  # OpenCV would crash
        raise SourceError(f"cannot open the camera {public_name(source)}: its address is not UTF-8")
    scheme = source.partition("://")[0].lower()
    if scheme in ("http", "https"):
        return web.packets(Address(source), interval)
    if scheme == "rtsp":
        return video.stream_packets(source, lambda: rtsp.check_password(Address(source)))
    return video.stream_packets(source, lambda: None)
