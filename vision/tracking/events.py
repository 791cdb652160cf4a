"""What the tracker reports, and what it can be doing."""

from dataclasses import dataclass, field
from enum import StrEnum

from ..examples import Crop
from ..reading import Picture, two_digits


class State(StrEnum):
    STARTING = "starting"  # whatever the first usable frame shows is no throw
    READY = "ready"  # nothing is left to judge
    MOVING = "moving"  # dice are rolling, or have not lain still for long enough
    HELD = "held"  # dice lie still, but in or under a hand


@dataclass(frozen=True)
class Throw:
    """`doubt` is None, or one of those that the reference lists."""

    time: float
    dice: tuple[int, ...]  # the highest first
    doubt: str | None
    void: bool  # a die is clearly tilted
    picture: Picture = field(repr=False, compare=False)  # of the dice alone
    counts: bool = True  # if not, it may have been no throw: ask before entering it
    seen: tuple[int, ...] = ()  # the faces really read, if any of `dice` is only a guess
    kept: int | None = None  # the face of a die that was left lying
    crops: tuple[Crop, ...] = field(default=(), repr=False, compare=False)  # to teach from

    @property
    def sure(self) -> bool:
        return self.doubt is None

    @property
    def roll(self) -> int | None:
        return two_digits(self.dice)


@dataclass(frozen=True)
class Push:
    """The last throw's dice were pushed together (or, if they touched, apart) and left."""

    time: float
