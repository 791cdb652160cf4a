"""Keeps the server within its memory, on Linux. Pictures are what could take it beyond."""

import ctypes
import mmap
import sys
import threading
from contextlib import suppress
from pathlib import Path

from .. import limits

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # glibc's malloc.h
OWN_MAPPING_BYTES = 7_000_000  # more than a full-HD frame, which is too frequent to map afresh
KEPT_BYTES = 16_000_000

_is_limited = threading.Event()  # not so for the application inside some other program


def room_for_decoding() -> int:
    """In bytes."""
    if not _is_limited.is_set():
        return limits.DECODING_BYTES
    if limits.MEMORY_BYTES - _used() < limits.DECODING_BYTES:
        _ask_glibc("malloc_trim", 0)
    return min(limits.MEMORY_BYTES - _used(), limits.DECODING_BYTES)


def limit_this_process() -> None:
    """Left alone, glibc has a heap for each thread, and each keeps up to 64 MB that is free."""
    _is_limited.set()
    _ask_glibc("mallopt", M_ARENA_MAX, 1)
    _ask_glibc("mallopt", M_MMAP_THRESHOLD, OWN_MAPPING_BYTES)
    _ask_glibc("mallopt", M_TRIM_THRESHOLD, KEPT_BYTES)


def _used() -> int:
    with suppress(OSError):
        return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE
    return 0


def _ask_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(AttributeError, OSError):  # another C library
            getattr(ctypes.CDLL(None), function)(*arguments)
