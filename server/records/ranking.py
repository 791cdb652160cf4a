"""Who is best. Every figure is a sum over games, so a correction is taken out and put back."""

import json
from collections import Counter
from sqlite3 import Connection
from typing import Any

from mexico import Game
from mexico.names import identity

ALL_TIME = 0
ONE_WIN = 1_000_000
STEADYING_WINS = 2  # added to both wins and par, so that one lucky game does not top the list
LONGEST_RANKING = 1000


def recount(db: Connection, id: int, game: Game) -> None:
    """Makes the standings hold this game as it now is. Only one with a winner counts."""
    row = db.execute("SELECT night, anonymous FROM games WHERE id = ?", (id,)).fetchone()
    _add(db, id, row["night"], -1)
    db.execute("DELETE FROM seats WHERE game = ?", (id,))
    threw = {throw.player for throw in game.throws} | {game.winner}
    counted = [name for name in game.players if name in threw or name in game.first_players]
    turns = [turn for round in game.rounds for turn in round.turns if not turn.roll_off]
    mexicos = Counter(turn.player for turn in turns if turn.ended and turn.score.is_mexico)
    for name in set(everyone(game)) - set(json.loads(row["anonymous"])):
        figures = 1, name == game.winner, mexicos[name], ONE_WIN // len(counted)
        db.execute(
            "INSERT OR IGNORE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)",
            (id, identity(name), name, *(figures if game.winner and name in counted else (0,) * 4)),
        )
    _add(db, id, row["night"], +1)


def everyone(game: Game) -> list[str]:
    """Every name in a game's log, one spelling each, even if their joining was undone."""
    joined = [name for event in game.log.values() if (name := getattr(event, "player", None))]
    return list({identity(name): name for name in (*joined, *game.players)}.values())


def _add(db: Connection, game: int, night: int, sign: int) -> None:
    for period in (ALL_TIME, night):
        db.execute(
            """
            INSERT INTO standings
            SELECT :period, identity, name,
                games * :sign, wins * :sign, mexicos * :sign, par * :sign
            FROM seats WHERE game = :game AND games
            ON CONFLICT (night, identity) DO UPDATE SET
                games = games + excluded.games, wins = wins + excluded.wins,
                mexicos = mexicos + excluded.mexicos, par = par + excluded.par
            """,
            {"period": period, "sign": sign, "game": game},
        )


def standings(db: Connection, night: int) -> list[dict[str, Any]]:
    """Best first. A rating of 100 is as many wins as luck brings at tables of those sizes."""
    rows = db.execute(
        """
        SELECT name, games, wins, mexicos,
            100.0 * (wins + :steady) / (1.0 * par / :one + :steady) AS rating
        FROM standings WHERE night = :night AND games
        ORDER BY rating DESC, wins DESC, mexicos DESC, identity LIMIT :most
        """,
        {"night": night, "steady": STEADYING_WINS, "one": ONE_WIN, "most": LONGEST_RANKING},
    )
    return [{**row, "rating": round(row["rating"])} for row in map(dict, rows)]
