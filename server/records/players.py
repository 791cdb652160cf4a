"""Players across games. A name is rewritten in the logs themselves, so a deleted one is gone."""

import itertools
import json
from sqlite3 import Connection

from mexico.names import clean_name, identity

from ..errors import Refusal
from ..storage import games
from . import ranking

GAMES_FOR_REGULARS = 40


def regulars(db: Connection, table: str) -> list[str]:
    """Who has played at this table lately, the latest first."""
    rows = db.execute(
        """
        SELECT name, max(game) AS latest FROM seats
        WHERE game IN (SELECT id FROM games WHERE table_name = ? ORDER BY id DESC LIMIT ?)
        GROUP BY identity ORDER BY latest DESC, identity
        """,
        (table, GAMES_FOR_REGULARS),
    )
    return [row["name"] for row in rows]


def everyone(db: Connection) -> list[str]:
    query = "SELECT name, max(game) FROM seats GROUP BY identity ORDER BY identity"
    return [row["name"] for row in db.execute(query)]


def rename(db: Connection, old: str, new: str) -> None:
    """If `new` is somebody already, the two are merged."""
    new, played = clean_name(new), _games_of(db, old)
    if identity(old) != identity(new) and played & _games_of(db, new, may_be_none=True):
        raise Refusal("same_game", first=old, second=new)
    for id in played:
        _rewrite(db, id, old, new)
    db.execute("UPDATE standings SET name = ? WHERE identity = ?", (new, identity(new)))
    db.execute("DELETE FROM standings WHERE NOT games")


def delete(db: Connection, name: str) -> None:
    """Their games stay, for the others' sake, with a stand-in name that is not ranked."""
    for id in _games_of(db, name):
        taken = {identity(other) for other in ranking.everyone(games.load(db, id).game)}
        stand_in = next(f"?{n}" for n in itertools.count(1) if f"?{n}" not in taken)
        query = "UPDATE games SET anonymous = json_insert(anonymous, '$[#]', ?) WHERE id = ?"
        db.execute(query, (stand_in, id))
        _rewrite(db, id, name, stand_in)
    db.execute("DELETE FROM standings WHERE NOT games")


def _games_of(db: Connection, name: str, may_be_none: bool = False) -> set[int]:
    ids = {
        id for (id,) in db.execute("SELECT game FROM seats WHERE identity = ?", (identity(name),))
    }
    if not ids and not may_be_none:
        raise Refusal("not_found", thing="player")
    return ids


def _rewrite(db: Connection, id: int, old: str, new: str) -> None:
    def renamed(name: str) -> str:
        return new if identity(name) == identity(old) else name

    for number, text in db.execute("SELECT id, event FROM events WHERE game = ?", (id,)).fetchall():
        event = json.loads(text)
        if "player" in event:
            event["player"] = renamed(event["player"])
        elif "players" in event:
            event["players"] = [*map(renamed, event["players"])]
        else:
            continue
        query = "UPDATE events SET event = ? WHERE game = ? AND id = ?"
        db.execute(query, (json.dumps(event), id, number))
    seats, winner = db.execute("SELECT players, winner FROM games WHERE id = ?", (id,)).fetchone()
    changed = json.dumps([*map(renamed, json.loads(seats))]), winner and renamed(winner), id
    db.execute("UPDATE games SET players = ?, winner = ? WHERE id = ?", changed)
    ranking.recount(db, id, games.load(db, id).game)
