"""The Raspberry Pi's ribbon camera, which OpenCV cannot open: JPEGs from rpicam-vid's pipe."""

import os
import select
import shutil
import subprocess
from collections.abc import Iterable, Iterator

from ..errors import SourceError

PROGRAMS = ("rpicam-vid", "libcamera-vid")  # the second is its name on older systems
FPS = 15
SILENT_FOR_S = 8
START, END = b"\xff\xd8\xff", b"\xff\xd9"
LARGEST_JPEG = 8_000_000


def program() -> str | None:
    return next(filter(None, map(shutil.which, PROGRAMS)), None)


def jpegs(width: int, height: int) -> Iterator[bytes]:
    path = program()
    if path is None:
        raise SourceError("picamera needs rpicam-vid: sudo apt install rpicam-apps-lite")
    command = [path, "-n", "-t", "0", "--codec", "mjpeg", "--flush", "-o", "-"]
    command += ["--width", str(width), "--height", str(height), "--framerate", str(FPS)]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        assert process.stdout is not None
        try:
            yield from split_jpegs(_chunks(process.stdout.fileno()))
        finally:
            process.kill()
    raise SourceError("the ribbon camera sends no pictures: check its cable with rpicam-hello")


def split_jpegs(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Whole JPEGs from a stream cut anywhere. Rubbish and half frames are dropped."""
    pending = bytearray()
    for chunk in chunks:
        searched = max(len(pending) - 1, 0)
        pending += chunk
        while (end := pending.find(END, searched)) >= 0:
            start = pending.rfind(START, 0, end + 1)
            if start >= 0:
                yield bytes(pending[start : end + len(END)])
            del pending[: end + len(END)]
            searched = 0
        if len(pending) > LARGEST_JPEG:
            del pending[: -len(START)]


def _chunks(pipe: int) -> Iterator[bytes]:
    while select.select([pipe], [], [], SILENT_FOR_S)[0] and (chunk := os.read(pipe, 1 << 18)):
        yield chunk
