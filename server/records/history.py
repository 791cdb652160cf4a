"""Past games: storing each with what follows from it, and listing them."""

import json
from collections import Counter
from datetime import UTC, datetime
from sqlite3 import Connection, Row

from mexico import LoggedGame
from mexico.events import SeatChange
from mexico.names import identity

from ..limits import LARGEST_ID
from ..storage import damage, games
from ..storage.games import StoredGame
from . import ranking, readings
from .shapes import GameSummary

ABOUT = "id", "table", "started", "status", "winner", "kind", "night", "ranked"  # in an export


def create(
    db: Connection, table: str, game: LoggedGame, started_at: float, night: int
) -> StoredGame:
    stored = games.create(db, table, game, started_at, night)
    ranking.recount(db, stored.id, game)
    return stored


def update(db: Connection, stored: StoredGame, events: list[int], tonight: int | None) -> bool:
    """Stores new events and all that follows from them. True if the ranking may have changed.

    `tonight` is given for the game on the table: if it is won now, it counts in that night.
    """
    game = stored.game
    games.append(db, stored, events)
    was_won = db.execute("SELECT winner FROM games WHERE id = ?", (stored.id,)).fetchone()[0]
    seen = Counter(face for throw in game.throws for face in throw.dice.dice)
    faces = json.dumps([seen[face] for face in range(1, 7)])
    latecomers = json.dumps([name for name in game.players if name not in game.first_players])
    db.execute(
        "UPDATE games SET winner = ?, faces = ?, latecomers = ?, kept = ?, readings = ?"
        " WHERE id = ?",
        (
            game.winner,
            faces,
            latecomers,
            stored.kept,
            json.dumps(readings.counted(game)),
            stored.id,
        ),
    )
    if was_won or game.winner or any(isinstance(game.log[id], SeatChange) for id in events):
        ranking.recount(db, stored.id, game, tonight if game.winner and not was_won else None)
    return bool(was_won or game.winner)


def at_table(db: Connection, table: str, count: int, before: int = LARGEST_ID) -> list[GameSummary]:
    """The newest first."""
    query = "SELECT * FROM games_at_tables WHERE table_name = ? AND id < ? ORDER BY id DESC LIMIT ?"
    return _summaries(db, table, db.execute(query, (table, before, count)).fetchall())


def anywhere(
    db: Connection, count: int, before: int = LARGEST_ID, player: str | None = None
) -> list[GameSummary]:
    """The newest first, at removed tables too."""
    query = "SELECT * FROM games WHERE id < :before ORDER BY id DESC LIMIT :count"
    if player is not None:
        query = (
            "SELECT games.* FROM seats JOIN games ON id = game"
            " WHERE identity = :who AND game < :before ORDER BY game DESC LIMIT :count"
        )
    rows = db.execute(query, {"before": before, "count": count, "who": identity(player or "")})
    return [_summaries(db, row["table_name"], [row])[0] for row in rows.fetchall()]


def following(db: Connection, id: int) -> GameSummary | None:
    """The next game after that one, at any table, a removed one too."""
    row = db.execute("SELECT * FROM games WHERE id > ? ORDER BY id LIMIT 1", (id,)).fetchone()
    return _summaries(db, row["table_name"], [row])[0] if row else None


def _summaries(db: Connection, table: str, rows: list[Row]) -> list[GameSummary]:
    shown = [id for (id,) in db.execute("SELECT game FROM tables WHERE name = ?", (table,))]
    mendable = games.in_reach(db, table)
    return [
        {
            "id": row["id"],
            "table": table,
            "started": datetime.fromtimestamp(row["started_at"], UTC).isoformat("T", "seconds"),
            "status": _status(row["winner"], row["id"] in shown),
            "mendable": row["id"] in mendable,
            "winner": row["winner"],
            "names": json.loads(row["players"]) + json.loads(row["latecomers"]),
            "faces": json.loads(row["faces"]),
            "kind": row["kind"],
            "night": row["night"],
            "ranked": bool(row["ranked"]),
        }
        for row in map(damage.legible, rows)
    ]


def _status(winner: str | None, is_shown: bool) -> str:
    return "finished" if winner else "running" if is_shown else "abandoned"
