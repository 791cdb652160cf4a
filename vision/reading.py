"""What the reader says about a picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from numpy.typing import NDArray

Array = NDArray[Any]
Picture = Array  # height x width x BGR, 8 bits, as OpenCV holds it
Doubt = Literal["unclear", "covered", "cut", "tilted", "unknown_face"]


class Box(NamedTuple):
    """In pixels, from the picture's top left."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def size(self) -> float:
        return max(self.width, self.height)

    @property
    def area(self) -> float:
        return self.width * self.height

    def shared_area(self, other: "Box") -> float:
        width = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        height = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return max(width, 0) * max(height, 0)

    def overlap(self, other: "Box") -> float:
        """Intersection over union."""
        shared = self.shared_area(other)
        return shared / (self.area + other.area - shared)

    def dice_from(self, other: "Box") -> float:
        """The distance between the centres, in lengths of a box."""
        return 2 * math.dist(self.centre, other.centre) / (self.size + other.size)


@dataclass(frozen=True)
class Die:
    value: int
    confidence: float
    box: Box
    doubt: Doubt | None = None
    pips: tuple[tuple[float, float], ...] = ()  # where the second opinion counted them
    tilt: float = 0  # the belief, from 0 to 1, that it does not lie flat
    normal: tuple[float, float] = (0, 0)  # of the top face, rightwards and downwards in the picture
    beliefs: tuple[float, ...] = ()  # in 1 to 6, and in a face without pips
    # Of the top face's design, with a length of 1: the nearer two are, the more alike the faces.
    features: tuple[float, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...]  # from left to right
    doubt: str | None = None  # a die's doubt, or "maybe_more", "dark" or "blurred"
    confidence: float = 1  # the fitted chance that the whole list is right
    up: int = 0  # the likeliest way up, in quarter turns clockwise from the top

    @property
    def sure(self) -> bool:
        """Whether the reader vouches for the whole list, an empty one too."""
        return self.doubt is None

    @property
    def roll(self) -> int | None:
        return two_digits([die.value for die in self.dice])


def two_digits(values: Sequence[int]) -> int | None:
    """Two dice as one number, the high one first; None for any other count."""
    return 10 * max(values) + min(values) if len(values) == 2 else None
