"""What each of the players' actions means for a game."""

from mexico import Event, Game, Roll, events

from . import commands
from .commands import GameAction
from .draft import Draft


def act(draft: Draft, action: GameAction) -> None:
    stored = draft.game_holding(_subject(action))
    draft.enter(stored, _event(action, stored.game))


def _subject(action: GameAction) -> int | None:
    """The roll or event that the person was looking at, which tells which game they mean."""
    match action:
        case commands.OnRoll(roll=id) | commands.Stand(roll=id):
            return id
        case commands.EnterRoll(after=id) | commands.Undo(event=id):
            return id
    return None


def _event(action: GameAction, game: Game) -> Event:
    match action:
        case commands.EnterRoll():
            return events.Thrown(Roll(*action.dice), after=action.after, same_turn=action.same_turn)
        case commands.Stand(roll=roll):
            return events.Stood(game.roll_to_stand_on() if roll is None else roll)
        case commands.Continue():
            return events.Continued(action.roll)
        case commands.Confirm():
            return events.Confirmed(action.roll)
        case commands.Correct():
            return events.Corrected(action.roll, Roll(*action.dice), action.redeal)
        case commands.Remove():
            return events.Removed(action.roll, action.redeal, action.onward)
        case commands.Restore():
            return events.Restored(action.roll)
        case commands.Redeal():
            return events.Redealt(action.roll)
        case commands.Undo(event=event):
            return events.Undone(game.event_to_undo() if event is None else event)
        case commands.Leave():
            return events.Left(action.player)
        case commands.Join():
            return events.Joined(action.player)
        case commands.Reseat():
            return events.Reseated(action.players)
