"""Stored games: who sat down, under which rules, and the log."""

import json
from dataclasses import asdict, dataclass
from sqlite3 import Connection

from mexico import Game, Rules
from mexico.events import event_from_dict, event_to_dict

from ..errors import Refusal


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
    return StoredGame(id, table, game)


def append(db: Connection, stored: StoredGame, id: int) -> None:
    """Stores an event that the game has already taken."""
    event = stored.game.log[id]
    row = stored.id, id, json.dumps(event_to_dict(event))
    db.execute("INSERT INTO events VALUES (?, ?, ?)", row)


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
