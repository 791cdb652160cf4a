"""Whether what a camera or a photo shows is entered in the game."""

from mexico import events

from .commands import SeenThrow
from .draft import Draft

THROWS_HELD = 12  # while idle


def see_throw(draft: Draft, throw: SeenThrow) -> None:
    draft.pushable = None
    if draft.current is None or draft.record.settings.paused:
        return
    if not draft.is_idle:
        draft.pushable = _enter(draft, throw)
        draft.note_play()
    elif draft.is_playing:
        draft.held = (*draft.held, throw)[-THROWS_HELD:]


def see_push(draft: Draft) -> None:
    roll, draft.pushable, settings = draft.pushable, None, draft.record.settings
    if not (roll and draft.current and settings.gesture) or settings.paused:
        return
    if draft.current.game.stand_on == roll:
        draft.enter(draft.current, events.Stood(roll))
        draft.note_play()


def take_photo(draft: Draft, throw: SeenThrow) -> None:
    """Someone meant this one, so it counts even while the camera is paused."""
    _enter(draft, throw)


def resume(draft: Draft, count: int | None) -> None:
    draft.set(paused=False)
    for throw in draft.held[-count:] if count else ():
        draft.pushable = _enter(draft, throw)


def _enter(draft: Draft, throw: SeenThrow) -> int | None:
    doubt = throw.doubt or ("asked" if draft.record.settings.confirm_all else None)
    thrown = events.Thrown(throw.dice, throw.source, doubt, throw.void)
    roll = draft.enter(draft.game_on_table(), thrown)
    if roll:
        draft.pictures[roll] = throw.jpeg
    return roll
