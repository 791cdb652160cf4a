"""The Raspberry Pi's ribbon camera, which OpenCV cannot open: JPEGs from rpicam-vid's pipe."""

import os
import re
import select
import shutil
import subprocess
import time
from collections.abc import Iterator
from functools import lru_cache

from ..errors import SourceError
from .frames import CAMERA_SIZE, Packets
from .jpegs import arrived, split_jpegs

PROGRAMS = ("rpicam-vid", "libcamera-vid")  # the second is its name on older systems
FPS = 15
QUALITY = 85  # its default of 50 smears small pips
SILENT_FOR_S = 8
MODE = re.compile(r"(\d+)x(\d+) \[(\d+)[.\d]* fps - \(\d+, \d+\)/(\d+)x(\d+) crop\]")


def sensor_name() -> str | None:
    """Of the first ribbon camera, if there is one."""
    first = re.match(r"0 : (\S+)(?!.*usb)", _first_camera())
    return first[1] if first else None


def packets() -> Packets:
    path = _program()
    if path is None:
        raise SourceError("picamera needs rpicam-vid: sudo apt install rpicam-apps-lite")
    command = [path, "-n", "-t", "0", "--codec", "mjpeg", "--flush", "-o", "-"]
    command += ["--width", str(CAMERA_SIZE[0]), "--height", str(CAMERA_SIZE[1])]
    command += ["--framerate", str(FPS), "--quality", str(QUALITY)]
    if mode := widest_mode(_first_camera()):
        command += ["--mode", mode]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        assert process.stdout is not None
        start = time.monotonic()
        try:
            for jpeg in split_jpegs(_chunks(process.stdout.fileno())):
                yield arrived(jpeg, start)
        finally:
            process.kill()
    raise SourceError("the ribbon camera sends no pictures: check its cable with rpicam-hello")


def widest_mode(listing: str) -> str | None:
    """The smallest sensor mode that sees the most. Left alone, rpicam-vid crops for 720p."""
    modes = [
        (-crop_width * crop_height, width, height)
        for width, height, fps, crop_width, crop_height in (
            map(int, mode) for mode in MODE.findall(listing)
        )
        if fps >= FPS and width >= CAMERA_SIZE[0]
    ]
    return "{1}:{2}".format(*min(modes)) if modes else None


def _program() -> str | None:
    return next(filter(None, map(shutil.which, PROGRAMS)), None)


def _first_camera() -> str:
    """What rpicam-vid says about it."""
    path = _program()
    return _ask(path, time.monotonic() // 60) if path else ""


@lru_cache(1)  # asking is slow, so once a minute at most
def _ask(program: str, minute: float) -> str:
    try:
        done = subprocess.run([program, "--list-cameras"], capture_output=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    listing = (done.stdout + done.stderr).decode(errors="replace")
    first = re.search(r"^0 : .*?(?=^1 : |\Z)", listing, re.MULTILINE | re.DOTALL)
    return first[0] if first else ""


def _chunks(pipe: int) -> Iterator[bytes]:
    while select.select([pipe], [], [], SILENT_FOR_S)[0] and (chunk := os.read(pipe, 1 << 18)):
        yield chunk
