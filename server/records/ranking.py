"""Who is best. Every figure is a sum over games, so a correction is taken out and put back."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection
from typing import Any

from mexico import Game, Joined
from mexico.names import identity

ALL_TIME = 0
ONE_WIN = 1_000_000
STEADYING_WINS = 2  # added to both wins and par, so that one lucky game does not top the list
LONGEST_RANKING = 1000


def is_stand_in(name: str) -> bool:
    """Whether it is a name such as "?1", which stands for a deleted player and is never ranked."""
    return re.fullmatch(r"\?[0-9]+", name) is not None


def recount(db: Connection, id: int, game: Game, night: int | None = None) -> None:
    """Makes the standings hold this game as it now is, and moves it to `night` if that is given.

    Only a game with a winner counts.
    """
    threw = {throw.player for throw in game.throws} | {game.winner}
    counted = [name for name in game.players if name in threw or name in game.first_players]
    turns = [turn for round in game.rounds for turn in round.turns if not turn.roll_off]
    mexicos = Counter(identity(t.player) for t in turns if t.ended and t.score.is_mexico)
    ranked = {identity(name) for name in counted} if game.winner else set()
    # Those whose joining was undone have a seat too, so that renaming finds them in the log.
    joined = [event.player for event in game.log.values() if isinstance(event, Joined)]
    with _taken_out(db, id):
        db.execute("UPDATE games SET night = coalesce(?, night) WHERE id = ?", (night, id))
        db.execute("DELETE FROM seats WHERE game = ?", (id,))
        for who, name in {identity(name): name for name in (*joined, *game.players)}.items():
            figures = 1, who == identity(game.winner or ""), mexicos[who], ONE_WIN // len(counted)
            if not is_stand_in(name):
                row = id, who, name, *(figures if who in ranked else (0, 0, 0, 0))
                db.execute("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def rename_seat(db: Connection, id: int, who: str, name: str | None) -> None:
    """Credits the seat of the identity `who` in that game to another name, or to nobody."""
    with _taken_out(db, id):
        if name:
            query = "UPDATE seats SET identity = ?, name = ? WHERE game = ? AND identity = ?"
            db.execute(query, (identity(name), name, id, who))
        else:
            db.execute("DELETE FROM seats WHERE game = ? AND identity = ?", (id, who))


@contextmanager
def _taken_out(db: Connection, game: int) -> Iterator[None]:
    """The standings are without that game while the block changes its seats."""
    _add(db, game, -1)
    yield
    _add(db, game, +1)


def _add(db: Connection, game: int, sign: int) -> None:
    db.execute(
        """
        INSERT INTO standings
        SELECT period, identity, name, games * :sign, wins * :sign, mexicos * :sign, par * :sign
        FROM seats, (SELECT :all_time AS period UNION SELECT night FROM games WHERE id = :game)
        WHERE game = :game AND games
        ON CONFLICT (night, identity) DO UPDATE SET
            games = games + excluded.games, wins = wins + excluded.wins,
            mexicos = mexicos + excluded.mexicos, par = par + excluded.par
        """,
        {"all_time": ALL_TIME, "sign": sign, "game": game},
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
