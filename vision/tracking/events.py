"""What the tracker reports, and what it can be doing."""

from dataclasses import dataclass, field
from enum import StrEnum

from ..reading import Picture, two_digits


class State(StrEnum):
    STARTING = "starting"  # whatever the first usable frame shows is no throw
    READY = "ready"  # nothing is left to judge
    MOVING = "moving"  # dice are rolling, or have not lain still for long enough
    HELD = "held"  # dice lie still, but in or under a hand
    PUSHED = "pushed"  # the standing gesture has begun, and must last a second


@dataclass(frozen=True)
class Throw:
    """`doubt` is a die's own, or "disagree", "unmoved", "extra_die" or "in_hand"."""

    time: float
    dice: tuple[int, ...]  # the highest first
    doubt: str | None
    void: bool  # a die is clearly tilted
    picture: Picture = field(repr=False, compare=False)  # of the dice alone
    counts: bool = True  # if not, it may have been no throw: ask before entering it
    seen: tuple[int, ...] = ()  # the faces really read, under "missing_die" or "unknown_face"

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
