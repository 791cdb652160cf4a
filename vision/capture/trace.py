"""A trace: the observations of a video, one JSON object a line. It holds no picture."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

import msgspec
import numpy as np

from ..errors import SourceError
from ..observation import Observation
from .frames import Frame, Frames
from .names import public_name

HEADING = b'{"trace":1}'
NO_PICTURE = np.full((90, 160, 3), 128, np.uint8)


@dataclass(frozen=True)
class TracedFrame(Frame):
    observation: Observation


class TraceWriter:
    """The file is made at the first observation, so that a source that fails leaves none."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: BinaryIO | None = None
        self._last: Observation | None = None
        if path.exists():
            raise self._refusal("it exists already")

    def add(self, observation: Observation) -> None:
        """The same one twice is written once."""
        if observation is self._last:
            return
        try:
            if self._file is None:
                self._file = self._path.open("xb", buffering=0)  # a power cut loses a line at most
                self._file.write(HEADING + b"\n")
            self._file.write(trace_line(observation))
        except OSError as error:
            raise self._refusal(error.strerror or "it cannot be written") from error
        self._last = observation

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _refusal(self, reason: str) -> SourceError:
        return SourceError(f"cannot save the trace {public_name(str(self._path))}: {reason}")


def trace_line(observation: Observation) -> bytes:
    return msgspec.json.encode(observation) + b"\n"


def excerpt(lines: Sequence[bytes]) -> bytes:
    """Lines from the middle of a video, as a trace of their own."""
    first = [replace(seen, afresh=True) for seen in observations([HEADING, *lines[:1]], "")]
    return b"".join([HEADING + b"\n", *map(trace_line, first), *lines[1:]])


def is_trace(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(9) == HEADING[:9]
    return False


def trace_frames(path: Path) -> Frames:
    with path.open("rb") as file:
        for seen in observations(file, public_name(str(path))):
            yield TracedFrame(seen.time, NO_PICTURE, seen)


def observations(lines: Iterable[bytes], name: str) -> Iterator[Observation]:
    decoder, lines = msgspec.json.Decoder(Observation), iter(lines)
    if next(lines, b"").strip() != HEADING:
        raise SourceError(f"the trace {name} is of a format that this version does not know")
    for number, line in enumerate(lines, 2):
        try:
            yield decoder.decode(line)
        except (msgspec.DecodeError, ValueError) as error:
            if line.endswith(b"\n"):  # otherwise the writer was cut off there
                raise SourceError(
                    f"line {number} of the trace {name} is damaged: {error}"
                ) from error
