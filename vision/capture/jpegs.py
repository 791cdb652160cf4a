"""Finds JPEGs in a stream of bytes, whatever lies between them."""

import time
from collections.abc import Iterable, Iterator
from functools import partial

from ..pictures import decode_picture
from .frames import Packet

START, END = b"\xff\xd8\xff", b"\xff\xd9"
START_OF_SCAN = 0xDA
LARGEST_JPEG = 16_000_000


def arrived(picture_file: bytes, start: float) -> Packet:
    """Stamped with the seconds since `start`, for a stream that carries no times."""
    return Packet(time.monotonic() - start, partial(decode_picture, picture_file))


def split_jpegs(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Whole JPEGs from a stream cut anywhere. Rubbish and half frames are dropped."""
    pending, searched = bytearray(), 0
    for chunk in chunks:
        pending += chunk
        while (start := pending.find(START)) >= 0:
            del pending[:start]
            scan = _headers_end(pending)
            if scan is None:
                break
            # Compressed data holds no markers, so the next one ends this frame, whole or not.
            end, restart = (pending.find(mark, max(scan, searched)) for mark in (END, START))
            if end >= 0 and not 0 <= restart < end and scan > len(START):
                yield bytes(pending[: end + len(END)])
            elif restart < 0 and scan > len(START):
                searched = len(pending) - len(START)
                break
            del pending[: max(scan, searched)]
            searched = 0
        if start < 0 or len(pending) > LARGEST_JPEG:
            del pending[: 1 - len(START)]
            searched = 0


def _headers_end(jpeg: bytearray) -> int | None:
    """Where the compressed data begins; 2 if the headers are broken; None if more must come.

    Headers are stepped over by their lengths, since they may hold a thumbnail, itself a JPEG.
    """
    at = 2
    while at + 4 <= len(jpeg):
        if jpeg[at] != 0xFF:
            return 2
        if jpeg[at + 1] == START_OF_SCAN:
            return at + 2
        padding = jpeg[at + 1] == 0xFF
        at += 1 if padding else 2 + int.from_bytes(jpeg[at + 2 : at + 4])
    return None
