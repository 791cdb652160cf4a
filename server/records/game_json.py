"""A game as JSON, for pages, scripts and exports."""

from dataclasses import asdict
from typing import Any

from mexico import Game, Outcome, Round, Throw, events
from mexico.odds import live_odds

Json = dict[str, Any]


def game_record(game: Game) -> Json:
    """What happened, round by round."""
    return {
        "players": [{"name": name, "lives": lives} for name, lives in game.lives.items()],
        "rules": asdict(game.rules),
        "winner": game.winner,
        "gone": sorted(game.gone),
        "rolls": [_roll(throw) for throw in game.throws],
        "rounds": [_round(round) for round in game.rounds],
    }


def game_state(game: Game) -> Json:
    """The record, and what the table needs to know to play on."""
    round = game.round
    roll_off = round.waiting()[0]
    lowest = [] if game.winner else round.lowest(roll_off)
    losing = lowest[:1] if game.rules.tie == "first" else lowest
    turn = None if game.winner else round.open_turn
    return {
        **game_record(game),
        "round": round.number,
        "turn": game.turn,
        "rolls_used": game.rolls_used,
        "roll_limit": game.roll_limit,
        "roll_off": bool(roll_off),
        "to_beat": list(lowest[0].score.dice) if lowest else None,
        "losing": [loser.player for loser in losing],
        "stand_on": turn.throws[-1].id if turn and not turn.throws[-1].free else None,
        "latecomers": list(game.latecomers),
        "doubts": {str(throw.id): throw.doubt for throw in game.throws if throw.doubt},
        "void": _void(game),
        "undo": _undo(game),
        "redeal": _redeal(game),
    }


def odds(game: Game) -> Json | None:
    live = live_odds(game)
    if live is None:
        return None
    choices = {"if_stand": live.if_stand, "if_throw": live.if_throw}
    return {
        "lose": {name: round(float(chance), 4) for name, chance in live.lose.items()},
        **{key: None if c is None else round(float(c), 4) for key, c in choices.items()},
    }


def _roll(throw: Throw) -> Json:
    return {
        "id": throw.id,
        "player": throw.player,
        "dice": list(throw.dice.dice),
        "source": throw.source,
        "confirmed": throw.confirmed,
    }


def _round(round: Round) -> Json:
    turns = [
        {
            "player": turn.player,
            "rolls": [throw.id for throw in turn.throws],
            "ended": turn.ended,
            "roll_off": turn.roll_off,
            "can_go_on": turn.ended in ("stand", "auto") and turn.used < round.throws_allowed(turn),
        }
        for turn in round.turns
    ]
    return {"turns": turns, "outcome": _outcome(round.outcome) if round.outcome else None}


def _outcome(outcome: Outcome) -> Json:
    return {
        "reason": outcome.reason,
        "losers": list(outcome.losers),
        "dice": list(outcome.score.dice) if outcome.score else None,
        "lives_lost": outcome.lives_lost,
        "out": list(outcome.out),
    }


def _void(game: Game) -> Json | None:
    if game.void_throw is None or game.winner:
        return None
    roll, dice, _ = game.void_throw
    return {"roll": roll, "dice": list(dice.dice)}


def _undo(game: Game) -> Json | None:
    """Enough for the button to name what it takes back."""
    if game.undoable is None:
        return None
    event = events.event_to_dict(game.log[game.undoable])
    roll = event.get("roll", game.undoable)
    throw = next((throw for throw in reversed(game.throws) if throw.id == roll), None)
    thrown = events.event_to_dict(game.log[roll]) if roll in game.log else {}
    return {
        "event": game.undoable,
        "kind": event["kind"],
        "player": throw.player if throw else event.get("player"),
        "dice": list(throw.dice.dice) if throw else thrown.get("dice"),
    }


def _redeal(game: Game) -> Json | None:
    """After a change to an old roll: how the game would stand if later throws were dealt again."""
    event = game.log[game.undoable] if game.undoable else None
    if not isinstance(event, events.Corrected | events.Removed) or event.redeal:
        return None
    other = game.copy()
    if not game.knows(event.roll):
        return None
    other.apply(events.Redealt(event.roll))
    if [_round(round) for round in other.rounds] == [_round(round) for round in game.rounds]:
        return None
    players = [{"name": name, "lives": lives} for name, lives in other.lives.items()]
    return {"roll": event.roll, "turn": other.turn, "winner": other.winner, "players": players}
