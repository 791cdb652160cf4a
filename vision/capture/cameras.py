"""The cameras that are plugged in, by names that last from one boot to the next."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

import cv2

from . import picamera

NUMBERS_TRIED = 4
# A Pi's own codecs and image processors also have video devices.
NOT_CAMERAS = re.compile("bcm2835|pispbe|rpivid|rpi-hevc|unicam|rp1-cfe")


@dataclass(frozen=True)
class CameraInfo:
    source: str
    name: str


def list_cameras(root: Path = Path("/")) -> list[CameraInfo]:
    if sys.platform == "linux":
        return _video_devices(root) + _ribbon_cameras()
    return _numbered_cameras()


def _video_devices(root: Path) -> list[CameraInfo]:
    links = [*root.glob("dev/v4l/by-path/*"), *root.glob("dev/v4l/by-id/*")]
    lasting = {link.resolve().name: link for link in links}  # by-id wins
    cameras = []
    for device in sorted(root.glob("sys/class/video4linux/video*")):
        try:
            name, index = ((device / fact).read_text().strip() for fact in ("name", "index"))
        except OSError:
            continue  # unplugged just now
        if index == "0" and not NOT_CAMERAS.search(name):  # index 1 carries only metadata
            path = lasting.get(device.name, root / "dev" / device.name)
            cameras.append(CameraInfo(f"/{path.relative_to(root)}", name))
    return cameras


def _ribbon_cameras() -> list[CameraInfo]:
    sensor = picamera.sensor_name()
    return [CameraInfo("picamera", f"ribbon camera {sensor}")] if sensor else []


def _numbered_cameras() -> list[CameraInfo]:
    """Outside Linux, OpenCV knows cameras only by number."""
    cameras = []
    for number in range(NUMBERS_TRIED):
        capture = cv2.VideoCapture(number)
        if capture.isOpened():
            cameras.append(CameraInfo(str(number), f"camera {number}"))
        capture.release()
    return cameras
