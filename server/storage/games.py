"""Stored games: who sat down, under which rules, and the log."""

import json
from collections import Counter
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import Any

from mexico import Game, Rules
from mexico.events import SeatChange, event_from_dict, event_to_dict

from ..errors import Refusal
from . import ranking

NO_LIMIT = 2**62


@dataclass(frozen=True)
class StoredGame:
    id: int
    table: str
    game: Game


def create(db: Connection, table: str, game: Game, started_at: float, night: int) -> StoredGame:
    id = db.execute(
        "INSERT INTO games (table_name, players, rules, started_at, night) VALUES (?, ?, ?, ?, ?)",
        (table, json.dumps(game.first_players), json.dumps(asdict(game.rules)), started_at, night),
    ).lastrowid
    assert id is not None
    ranking.recount(db, id, game)
    return StoredGame(id, table, game)


def append(db: Connection, stored: StoredGame, id: int) -> None:
    """Stores an event that the game has already taken, and all that follows from it."""
    game, event = stored.game, stored.game.log[id]
    row = stored.id, id, json.dumps(event_to_dict(event))
    db.execute("INSERT INTO events VALUES (?, ?, ?)", row)
    was_won = db.execute("SELECT winner FROM games WHERE id = ?", (stored.id,)).fetchone()[0]
    seen = Counter(face for throw in game.throws for face in throw.dice.dice)
    faces = json.dumps([seen[face] for face in range(1, 7)])
    db.execute(
        "UPDATE games SET winner = ?, faces = ? WHERE id = ?", (game.winner, faces, stored.id)
    )
    if was_won or game.winner or isinstance(event, SeatChange):
        ranking.recount(db, stored.id, game)


def load(db: Connection, id: int) -> StoredGame:
    row = db.execute("SELECT * FROM games WHERE id = ?", (id,)).fetchone()
    if row is None:
        raise Refusal("not_found", thing="game")
    events = db.execute("SELECT id, event FROM events WHERE game = ? ORDER BY id", (id,))
    log = {number: event_from_dict(json.loads(event)) for number, event in events}
    game = Game(json.loads(row["players"]), Rules.from_dict(json.loads(row["rules"])), log)
    return StoredGame(id, row["table_name"], game)


def latest_ids(db: Connection, table: str, count: int) -> list[int]:
    query = "SELECT id FROM games WHERE table_name = ? ORDER BY id DESC LIMIT ?"
    return [id for (id,) in db.execute(query, (table, count))]


def holding(db: Connection, games: list[int], event: int) -> int | None:
    query = "SELECT 1 FROM events WHERE game = ? AND id = ?"
    return next((id for id in games if db.execute(query, (id, event)).fetchone()), None)


def last_event(db: Connection, table: str) -> int:
    """So that a table made again under an old name repeats no id."""
    query = "SELECT max(events.id) FROM events JOIN games ON games.id = game WHERE table_name = ?"
    return db.execute(query, (table,)).fetchone()[0] or 0


def last_night(db: Connection) -> int:
    row = db.execute("SELECT night FROM games ORDER BY id DESC LIMIT 1").fetchone()
    return row["night"] if row else 0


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
