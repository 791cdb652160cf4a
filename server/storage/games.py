"""Stored games: who sat down, under which rules, and the log."""

import json
from dataclasses import asdict, dataclass
from sqlite3 import Connection

from mexico import LoggedGame
from mexico.events import event_from_dict, event_to_dict
from mexico.kinds import GAMES

from .. import limits
from ..errors import Refusal


@dataclass(frozen=True)
class StoredGame:
    id: int
    table: str
    game: LoggedGame
    kept: int | None = None  # the event after which someone declined to deal again


def create(
    db: Connection, table: str, game: LoggedGame, started_at: float, night: int
) -> StoredGame:
    players, rules = json.dumps(game.first_players), json.dumps(asdict(game.rules))
    id = db.execute(
        "INSERT INTO games (table_name, players, rules, edition, started_at, night, kind)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        (table, players, rules, game.edition, started_at, night, game.kind),
    ).lastrowid
    assert id is not None
    return StoredGame(id, table, game)


def append(db: Connection, stored: StoredGame, ids: list[int]) -> None:
    """Stores events that the game has already taken."""
    rows = [(stored.id, id, json.dumps(event_to_dict(stored.game.log[id]))) for id in ids]
    db.executemany("INSERT INTO events VALUES (?, ?, ?)", rows)


def load(db: Connection, id: int) -> StoredGame:
    row = db.execute("SELECT * FROM games WHERE id = ?", (id,)).fetchone()
    if row is None:
        raise Refusal("not_found", thing="game")
    events = db.execute("SELECT id, event FROM events WHERE game = ? ORDER BY id", (id,))
    log = {number: event_from_dict(json.loads(event)) for number, event in events}
    kind = GAMES[row["kind"]]
    rules = kind.rules_type.from_dict(json.loads(row["rules"]))
    game = kind.stored(json.loads(row["players"]), rules, log, row["edition"])
    return StoredGame(id, row["table_name"], game, row["kept"])


def in_reach(db: Connection, table: str) -> list[int]:
    """The table's latest games, which can still be mended."""
    query = "SELECT id FROM games_at_tables WHERE table_name = ? ORDER BY id DESC LIMIT ?"
    return [id for (id,) in db.execute(query, (table, limits.GAMES_IN_REACH))]


def holding(db: Connection, games: list[int], event: int) -> int | None:
    query = "SELECT 1 FROM events WHERE game = ? AND id = ?"
    return next((id for id in games if db.execute(query, (id, event)).fetchone()), None)


def last_id(db: Connection) -> int:
    return db.execute("SELECT max(id) FROM games").fetchone()[0] or 0


def last_event(db: Connection, table: str) -> int:
    """So that a table made again under an old name repeats no id."""
    query = "SELECT max(events.id) FROM events JOIN games ON games.id = game WHERE table_name = ?"
    return db.execute(query, (table,)).fetchone()[0] or 0
