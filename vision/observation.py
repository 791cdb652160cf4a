"""What was measured in one frame: plain data, and all that the tracker's decisions may use.

Places and areas are in the frame's pixels.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from .reading import Box

Trouble = Literal["dark", "blurred", "small"]
Point = tuple[float, float]
UNMOVED = 1.0, 0.0, 0.0, 0.0


@dataclass(frozen=True)
class Region:
    """A part of the picture that is not the table as it was."""

    outline: Annotated[tuple[Point, ...], Meta(min_length=1)]
    area: float
    moving: float  # the area that changed since the last frame
    at_edge: bool
    roundness: float = 0  # how much of its widest circle is its own outline


class Mover(NamedTuple):
    """A small patch of motion, apart from any other."""

    x: float
    y: float
    area: float
    company: float = 0  # the share of its surroundings that changed too, however faintly


@dataclass(frozen=True)
class Sighting:
    """A die, or a thing of a die's size. It keeps its id for as long as it looks the same."""

    id: int
    box: Box
    presence: float  # the chance that it is a die
    value: Annotated[int, Meta(ge=1, le=6)]
    beliefs: Annotated[
        tuple[float, ...], Meta(min_length=7)
    ]  # in 1 to 6, and in a face without pips
    doubt: str | None = None
    tilt: float = 0
    normal: Point = 0, 0
    final: bool = True  # it will not be read again

    @property
    def is_die(self) -> bool:
        return self.presence > 0.5

    @property
    def has_pips(self) -> bool:
        return self.beliefs[-1] < 0.5


@dataclass(frozen=True)
class Observation:
    time: float
    regions: tuple[Region, ...] = ()
    movers: tuple[Mover, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    # The camera's motion: x + iy in the last frame is now at (a + ib)(x + iy) + c + id.
    camera: tuple[float, float, float, float] = UNMOVED
    afresh: bool = False  # nothing links it to the last frame: anything may have happened
    trouble: Trouble | None = None
