"""A game as JSON, for pages, scripts and exports."""

from dataclasses import asdict
from fractions import Fraction

from mexico import Game, Outcome, Round, Throw, events
from mexico.odds import live_odds

from ..storage.games import StoredGame
from . import shapes


def game_record(stored: StoredGame) -> shapes.GameRecord:
    game = stored.game
    return {
        "id": stored.id,
        "players": _players(game),
        "rules": asdict(game.rules),
        "winner": game.winner,
        "gone": sorted(game.gone),
        "rolls": [_roll(throw) for throw in game.throws],
        "rounds": [_round(round) for round in game.rounds],
    }


def game_state(stored: StoredGame) -> shapes.GameState:
    game, round = stored.game, stored.game.round
    roll_off = round.waiting()[0]
    lowest = [] if game.winner else round.lowest(roll_off)
    losing = lowest[:1] if game.rules.tie == "first" else lowest
    return {
        **game_record(stored),
        "round": round.number,
        "turn": game.turn,
        "rolls_used": game.rolls_used,
        "roll_limit": game.roll_limit,
        "roll_off": bool(roll_off),
        "to_beat": list(lowest[0].score.dice) if lowest else None,
        "losing": [loser.player for loser in losing],
        "stand_on": game.stand_on,
        "latecomers": list(game.latecomers),
        "doubts": {str(throw.id): throw.doubt for throw in game.throws if throw.doubt},
        "void": _void(game),
        "undo": _undo(game),
        "redeal": _redeal(game),
    }


def odds(game: Game) -> shapes.Odds | None:
    live = live_odds(game)
    if live is None:
        return None
    return {
        "lose": {name: _rounded(chance) for name, chance in live.lose.items()},
        "if_stand": None if live.if_stand is None else _rounded(live.if_stand),
        "if_throw": None if live.if_throw is None else _rounded(live.if_throw),
    }


def _rounded(chance: Fraction) -> float:
    return round(float(chance), 4)


def _players(game: Game) -> list[shapes.Player]:
    return [{"name": name, "lives": lives} for name, lives in game.lives.items()]


def _roll(throw: Throw) -> shapes.Roll:
    return {
        "id": throw.id,
        "player": throw.player,
        "dice": list(throw.dice.dice),
        "source": throw.source,
        "confirmed": throw.confirmed,
    }


def _round(round: Round) -> shapes.Round:
    turns: list[shapes.Turn] = [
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


def _outcome(outcome: Outcome) -> shapes.Outcome:
    return {
        "reason": outcome.reason,
        "losers": list(outcome.losers),
        "dice": list(outcome.score.dice) if outcome.score else None,
        "lives_lost": outcome.lives_lost,
        "out": list(outcome.out),
    }


def _void(game: Game) -> shapes.VoidThrow | None:
    if game.void_throw is None or game.winner:
        return None
    roll, dice, _ = game.void_throw
    return {"roll": roll, "dice": list(dice.dice)}


def _undo(game: Game) -> shapes.UndoOffer | None:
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


def _redeal(game: Game) -> shapes.RedealOffer | None:
    event = game.log[game.undoable] if game.undoable else None
    if not isinstance(event, events.Corrected | events.Removed) or event.redeal:
        return None
    other = game.copy()
    if not game.knows(event.roll):
        return None
    other.apply(events.Redealt(event.roll))
    if [_round(round) for round in other.rounds] == [_round(round) for round in game.rounds]:
        return None
    return {
        "roll": event.roll,
        "turn": other.turn,
        "winner": other.winner,
        "players": _players(other),
    }
