"""What the tracker reports, and what it can be doing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from ..drawing import keepsake
from ..examples import Crop
from ..observation import Sighting
from ..reading import Die, Picture, two_digits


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

    @classmethod
    def of(
        cls, time: float, dice: Sequence[Sighting], doubt: str | None, picture: Picture, up: int
    ) -> "Throw":
        dice = sorted(dice, key=lambda die: -die.value)
        read = [die.value for die in dice if die.is_die and die.doubt != "unknown_face"]
        return cls(
            time,
            tuple(die.value for die in dice),
            doubt,
            void=False,
            picture=keepsake(picture, [Die(die.value, die.presence, die.box) for die in dice]),
            seen=tuple(read) if len(read) < len(dice) else (),
            crops=tuple(Crop.of(picture, die.box, up) for die in dice),
        )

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
