"""What each action of the HTTP API means for a game."""

from collections.abc import Callable

from mexico import Event, Game, events

from ..errors import malformed
from .fields import Fields


def _roll(given: Fields, game: Game) -> Event:
    after, same_turn = given.optional("after", int), given.flag("same_turn")
    return events.Thrown(given.dice(), after=after, same_turn=same_turn)


def _stand(given: Fields, game: Game) -> Event:
    roll = given.optional("roll", int)
    return events.Stood(game.roll_to_stand_on() if roll is None else roll)


def _undo(given: Fields, game: Game) -> Event:
    event = given.optional("event", int)
    return events.Undone(game.event_to_undo() if event is None else event)


def _correct(given: Fields, game: Game) -> Event:
    return events.Corrected(given.required("roll", int), given.dice(), given.flag("redeal"))


def _remove(given: Fields, game: Game) -> Event:
    return events.Removed(given.required("roll", int), given.flag("redeal"), given.flag("onward"))


ACTIONS: dict[str, Callable[[Fields, Game], Event]] = {
    "roll": _roll,
    "stand": _stand,
    "continue": lambda given, _: events.Continued(given.required("roll", int)),
    "confirm": lambda given, _: events.Confirmed(given.required("roll", int)),
    "correct": _correct,
    "remove": _remove,
    "restore": lambda given, _: events.Restored(given.required("roll", int)),
    "redeal": lambda given, _: events.Redealt(given.required("roll", int)),
    "leave": lambda given, _: events.Left(given.required("player", str)),
    "join": lambda given, _: events.Joined(given.required("player", str)),
    "reseat": lambda given, _: events.Reseated(tuple(given.required("players", list))),
    "undo": _undo,
}
TABLE_ACTIONS = ("pause", "resume", "reopen")  # they change the table, not a game's log


def action_name(given: Fields) -> str:
    name = given.required("action", str)
    if name not in ACTIONS and name not in TABLE_ACTIONS:
        raise malformed(f"there is no action called {name[:40]!r}")
    return name


def subject(given: Fields) -> int | None:
    """The roll or event that the person was looking at, which tells which game they mean."""
    named = (given.optional(name, int) for name in ("roll", "after", "event"))
    return next(filter(None, named), None)
