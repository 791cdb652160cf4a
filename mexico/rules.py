"""The house rules that a table may choose."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from .errors import IllegalAction

# A game is played to its end under the edition that it began under, so that its result stands.
# Since 2, a game goes on when the last opponent leaves while a latecomer is waiting.
EDITION = 2
MOST_THROWS = 3
CHOICES: dict[str, tuple[object, ...]] = {
    "lives": tuple(range(1, 10)),
    "auto_stand": (True, False),
    "tie": ("first", "roll_off", "all"),
    "stakes": ("one", "double", "redouble"),
    "next_leader": ("loser", "rotate"),
    "free_31": (False, True),
}


@dataclass(frozen=True)
class Rules:
    """The defaults are the standard game."""

    lives: int = 3
    auto_stand: bool = True
    tie: Literal["first", "roll_off", "all"] = "first"
    stakes: Literal["one", "double", "redouble"] = "one"
    next_leader: Literal["loser", "rotate"] = "loser"
    free_31: bool = False

    def __post_init__(self) -> None:
        for rule, choices in CHOICES.items():
            chosen = getattr(self, rule)
            if type(chosen) is not type(choices[0]) or chosen not in choices:
                words = [str(choice).lower() for choice in choices]
                allowed = "1 to 9" if rule == "lives" else " or ".join(words)
                raise IllegalAction("bad_rule", rule=rule, allowed=allowed)

    @classmethod
    def from_dict(cls, chosen: Mapping[str, Any]) -> "Rules":
        for rule in chosen:
            if rule not in CHOICES:
                raise IllegalAction("unknown_rule", rule=repr(rule))
        return cls(**chosen)

    def lives_at_stake(self, mexicos: int) -> int:
        return {"one": 1, "double": 2 if mexicos else 1, "redouble": 1 << mexicos}[self.stakes]
