"""A game as JSON, for pages, scripts and exports."""

from dataclasses import asdict
from fractions import Fraction

from mexico import Game, Outcome, Round, Rules, Throw, events
from mexico.odds import live_odds

from ..storage.games import StoredGame
from . import shapes
from .ranking import is_stand_in


def game_record(stored: StoredGame) -> shapes.GameRecord:
    game = stored.game
    return {
        "id": stored.id,
        "players": _players(game),
        "rules": asdict(game.rules),
        "winner": game.winner,
        "gone": sorted(game.gone),
        "deleted": list(filter(is_stand_in, game.players)),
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
        "seen": _seen(game),
        "questions": _questions(game),
        "unscored": [
            {"id": id, "dice": list(dice.dice), "source": source}
            for id, dice, source in game.unscored
        ],
        "void": _void(game),
        "undo": _undo(game),
        "redeal": _redeal(game, stored.kept),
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
            "can_go_on": bool(turn.ended and round.throws_left(turn)),
            "throws_left": round.throws_left(turn),
        }
        for turn in round.turns
    ]
    return {
        "turns": turns,
        "outcome": _outcome(round.outcome, round.rules) if round.outcome else None,
    }


def _outcome(outcome: Outcome, rules: Rules) -> shapes.Outcome:
    return {
        "reason": outcome.reason,
        "losers": list(outcome.losers),
        "dice": list(outcome.score.dice) if outcome.score else None,
        "lives_lost": outcome.lives_lost,
        "out": list(outcome.out),
        "no_roll_off": rules.tie == "roll_off" and outcome.reason == "tied_first",
    }


def _seen(game: Game) -> dict[str, list[int]]:
    unsure = ((throw.id, game.log[throw.id]) for throw in game.throws if throw.doubt)
    return {str(id): list(e.seen) for id, e in unsure if isinstance(e, events.Thrown) and e.seen}


def _questions(game: Game) -> list[shapes.Question]:
    """Those after the winning throw wait unseen, in case that was misread."""
    winning = game.throws[-1].id if game.winner and game.throws else None
    return [
        {
            "roll": id,
            "dice": list(noticed.dice.dice),
            "seen": list(noticed.seen),
            "doubt": noticed.doubt,
            "source": noticed.source,
            "after": noticed.after or 0,
        }
        for id, noticed in game.questions
        if noticed.after != winning
    ]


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
    throw = game.throw(roll)
    thrown = events.event_to_dict(game.log[roll]) if roll in game.log else {}
    return {
        "event": game.undoable,
        "kind": event["kind"],
        "player": throw.player if throw else event.get("player"),
        "dice": list(throw.dice.dice) if throw else thrown.get("dice"),
    }


def _redeal(game: Game, kept: int | None) -> shapes.RedealOffer | None:
    id = game.undoable
    if id is None or id == kept:
        return None
    event = game.log[id]
    if not isinstance(event, events.Corrected | events.Removed) or event.redeal:
        return None
    if not game.knows(event.roll):
        return None
    other = game.copy()
    other.apply(events.Redealt(event.roll))
    if [_round(round) for round in other.rounds] == [_round(round) for round in game.rounds]:
        return None
    return {
        "event": id,
        # A stray took a place that was the next real throw's; a misread throw took its own.
        "advised": isinstance(event, events.Removed),
        "roll": event.roll,
        "turn": other.turn,
        "winner": other.winner,
        "players": _players(other),
    }
