"""Past games: storing each with what follows from it, and listing them."""

import json
from collections import Counter
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import Any

from mexico import Game
from mexico.events import SeatChange

from ..storage import games
from ..storage.games import StoredGame
from . import ranking

NO_LIMIT = 2**62


def create(db: Connection, table: str, game: Game, started_at: float, night: int) -> StoredGame:
    stored = games.create(db, table, game, started_at, night)
    ranking.recount(db, stored.id, game)
    return stored


def append(db: Connection, stored: StoredGame, id: int) -> None:
    """Stores an event that the game has already taken, and all that follows from it."""
    games.append(db, stored, id)
    game, event = stored.game, stored.game.log[id]
    was_won = db.execute("SELECT winner FROM games WHERE id = ?", (stored.id,)).fetchone()[0]
    seen = Counter(face for throw in game.throws for face in throw.dice.dice)
    faces = json.dumps([seen[face] for face in range(1, 7)])
    db.execute(
        "UPDATE games SET winner = ?, faces = ? WHERE id = ?", (game.winner, faces, stored.id)
    )
    if was_won or game.winner or isinstance(event, SeatChange):
        ranking.recount(db, stored.id, game)


def summaries(
    db: Connection, table: str | None, count: int, before: int | None = None
) -> list[dict[str, Any]]:
    """The newest first; of every table if `table` is None."""
    rows = db.execute(
        "SELECT games.*, tables.game = games.id AS shown FROM games"
        " LEFT JOIN tables ON tables.name = table_name"
        f" WHERE id < :before {'AND table_name = :table' if table else ''}"
        " ORDER BY id DESC LIMIT :count",
        {"table": table, "count": count, "before": NO_LIMIT if before is None else before},
    )
    return [
        {
            "id": row["id"],
            "table": row["table_name"],
            "started": datetime.fromtimestamp(row["started_at"], UTC).isoformat("T", "seconds"),
            "status": "finished" if row["winner"] else "running" if row["shown"] else "abandoned",
            "winner": row["winner"],
            "names": json.loads(row["players"]),
            "faces": json.loads(row["faces"]),
        }
        for row in rows
    ]
