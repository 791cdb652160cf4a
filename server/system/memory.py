"""Keeps the C library from hoarding the memory that pictures have used."""

import ctypes
import sys
from contextlib import suppress

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # glibc's malloc.h
OWN_MAPPING_BYTES = 4_000_000  # more than a 720p frame, which is too frequent to map afresh
KEPT_BYTES = 16_000_000


def return_promptly() -> None:
    """Left alone, glibc has a heap for each thread, and each keeps up to 64 MB that is free."""
    if sys.platform == "linux":
        with suppress(AttributeError, OSError):  # another C library
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(M_ARENA_MAX, 1)
            mallopt(M_MMAP_THRESHOLD, OWN_MAPPING_BYTES)
            mallopt(M_TRIM_THRESHOLD, KEPT_BYTES)
