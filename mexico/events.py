"""What can happen at the table. A game is a list of these; all else is derived.

A field called `roll` holds the id of a `Thrown` event.
"""

from dataclasses import asdict, dataclass
from typing import Any, get_args

from .roll import Roll


@dataclass(frozen=True)
class Thrown:
    dice: Roll
    source: str = "hand"
    doubt: str | None = None  # why it needs confirming, if it does
    void: bool = False  # kept, but it counts only once `Restored`
    after: int | None = None  # a missed throw's place; 0 is before the first
    same_turn: bool = False  # with `after`: by the same player, who stood only afterwards


@dataclass(frozen=True)
class Stood:
    roll: int


@dataclass(frozen=True)
class Continued:
    roll: int


@dataclass(frozen=True)
class Confirmed:
    roll: int


@dataclass(frozen=True)
class Corrected:
    roll: int
    dice: Roll
    redeal: bool = False


@dataclass(frozen=True)
class Removed:
    roll: int
    redeal: bool = False
    onward: bool = False  # every later throw too


@dataclass(frozen=True)
class Restored:
    roll: int


@dataclass(frozen=True)
class Redealt:
    roll: int


@dataclass(frozen=True)
class Left:
    player: str


@dataclass(frozen=True)
class Joined:
    player: str


@dataclass(frozen=True)
class Reseated:
    players: tuple[str, ...]


@dataclass(frozen=True)
class Undone:
    event: int


RollChange = Stood | Continued | Confirmed | Corrected | Removed | Restored | Redealt
SeatChange = Left | Joined | Reseated
Event = Thrown | RollChange | SeatChange | Undone
KINDS: dict[str, type[Event]] = {kind.__name__.lower(): kind for kind in get_args(Event)}


def event_to_dict(event: Event) -> dict[str, Any]:
    """A form that JSON can hold, and that later versions will always read."""
    fields = {"kind": type(event).__name__.lower(), **asdict(event)}
    if isinstance(event, Thrown | Corrected):
        fields["dice"] = list(event.dice.dice)
    return fields


def event_from_dict(stored: dict[str, Any]) -> Event:
    fields = dict(stored)
    if "dice" in fields:
        fields["dice"] = Roll(*fields["dice"])
    if "players" in fields:
        fields["players"] = tuple(fields["players"])
    return KINDS[fields.pop("kind")](**fields)
