"""Every source gives packets, which are cheap. Only those that are wanted become frames."""

import math
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass

from ..errors import PictureError, SourceError
from ..reading import Picture

SHORTEST_INTERVAL_S = 0.055  # 15 frames a second are enough
PATIENCE_S = 5.0  # a live source that gives no good picture for this long is lost
CAMERA_SIZE = 1280, 720

Interval = Callable[[], float]  # the seconds that should lie between frames, from now on


@dataclass(frozen=True)
class Frame:
    time: float  # seconds, on the source's own clock
    picture: Picture


@dataclass(frozen=True)
class Packet:
    """`decode` raises `PictureError` if it is damaged, and works only until the next packet."""

    time: float
    decode: Callable[[], Picture]


Frames = Generator[Frame, None, None]
Packets = Generator[Packet, None, None]


def decoded(packets: Packets, interval: Interval, camera: str | None = None) -> Frames:
    """Skips surplus and damaged packets. A `camera` that sends nothing else is named as lost."""
    last, damaged_since = -math.inf, math.inf
    with closing(packets):
        for packet in packets:
            if packet.time - last < interval() - 0.001:  # stamps are rounded to milliseconds
                continue
            try:
                picture = packet.decode()
            except PictureError:
                damaged_since = min(damaged_since, packet.time)
                if camera and packet.time - damaged_since > PATIENCE_S:
                    raise SourceError(f"the camera {camera} sends only damaged pictures") from None
                continue
            last, damaged_since = packet.time, math.inf
            yield Frame(last, picture)
