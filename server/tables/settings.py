"""What a table remembers from game to game."""

from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

from mexico import Rules

from .. import limits
from ..errors import malformed
from .fields import Fields, is_number

HOSTS_OWN = {"area", "camera"}
SMALLEST_AREA = 0.1  # of the picture's side


@dataclass(frozen=True)
class Settings:
    rules: Rules = field(default_factory=Rules)
    gesture: bool = True
    confirm_all: bool = False
    odds: bool = False
    paused: bool = False
    forfeit: str = ""
    area: tuple[float, ...] = (0, 0, 1, 1)  # x, y, width, height, as fractions of the picture
    camera: str = ""  # one of the box's own cameras, "none", or "" for the default

    def changed(self, changes: dict[str, Any]) -> "Settings":
        given, checked = Fields(changes), dict[str, Any]()
        for name in changes:
            if name not in {known.name for known in fields(self)}:
                raise malformed(f"there is no setting called {name!r}")
            if name == "rules":
                checked[name] = Rules.from_dict(given.required(name, dict))
            elif name == "area":
                checked[name] = _area(given.required(name, list))
            else:
                checked[name] = given.required(name, type(getattr(self, name)))
        forfeit = checked.get("forfeit", "")
        if len(forfeit) > limits.FORFEIT_LENGTH or any(letter < " " for letter in forfeit):
            raise malformed(
                f"forfeit must be one line of at most {limits.FORFEIT_LENGTH} characters"
            )
        return replace(self, **checked)

    def as_json(self) -> dict[str, Any]:
        return {**asdict(self), "area": list(self.area)}


def _area(numbers: list[Any]) -> tuple[float, ...]:
    if len(numbers) == 4 and all(is_number(number) and 0 <= number <= 1 for number in numbers):
        x, y, width, height = numbers
        if min(width, height) >= SMALLEST_AREA and max(x + width, y + height) <= 1.001:
            return tuple(numbers)
    raise malformed("area must be [x, y, width, height] in fractions, at least 0.1 wide and high")
