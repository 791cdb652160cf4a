"""Applies a command to a draft, unless it is a repeat or comes too late."""

from mexico.kinds import GAMES

from ..errors import Refusal
from . import actions, commands, counting
from .commands import Command
from .draft import Draft
from .settings import RULES_OF


def apply(draft: Draft, command: Command) -> None:
    """Raises `Refusal` or `IllegalAction`."""
    if isinstance(command, commands.SeenThrow):
        counting.see_throw(draft, command)
    elif isinstance(command, commands.SeenPush):
        counting.see_push(draft)
    elif command.preview or not (command.request and draft.was_answered(command.request)):
        _answer(draft, command)


def _answer(
    draft: Draft, command: commands.StartGame | commands.AnyAction | commands.TakePhoto
) -> None:
    if command.version not in (None, draft.record.version):
        raise Refusal("stale", version=draft.record.version)
    match command:
        case commands.StartGame():
            _start_game(draft, command)
        case commands.Reopen():
            draft.show(draft.recent_game(command.game))
        case commands.Pause():
            draft.set(paused=True)
        case commands.Resume():
            counting.resume(draft, command.count)
        case commands.TakePhoto():
            counting.take_photo(draft, command)
        case _:
            actions.act(draft, command)
    draft.held, draft.request = (), command.request or None
    draft.note_play()


def _start_game(draft: Draft, command: commands.StartGame) -> None:
    if command.game not in (None, draft.record.game or 0):
        raise Refusal("other_game")
    kind, settings = GAMES[command.kind], draft.record.settings
    given = command.rules
    rules = settings.rules_of(kind.kind) if given is None else kind.rules_type.from_dict(given)
    draft.set(kind=kind.kind, **{RULES_OF[kind.kind]: rules})
    draft.start(kind(command.players, rules))
