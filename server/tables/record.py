"""What is stored of a table."""

import json
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection, Error

import msgspec

from ..storage.database import Database, read_only
from ..system.clock import Moment
from .settings import Settings


@dataclass(frozen=True)
class TableRecord:
    name: str
    key: str
    settings: Settings
    version: int
    game: int | None
    played: Moment
    renewed: Moment  # when the key was
    after_game: int = 0  # games up to this one were played at a removed table of the same name
    renewals: int = 0  # of its key, by the host
    lasting: bool = False  # its key outlasts the night, for a printed card


def load_all(db: Connection) -> list[TableRecord]:
    return [
        TableRecord(
            row["name"],
            row["key"],
            msgspec.json.decode(row["settings"], type=Settings),
            row["version"],
            row["game"],
            Moment(row["played_at"]),
            Moment(row["renewed_at"]),
            row["after_game"],
            row["renewals"],
            bool(row["lasting"]),
        )
        for row in db.execute("SELECT * FROM tables")
    ]


def create(db: Connection, table: TableRecord) -> None:
    db.execute(
        "INSERT INTO tables VALUES (:name, :key, :settings, :version, :game, :played, :renewed,"
        " :after_game, :renewals, :lasting)",
        _row(table),
    )


def save(db: Connection, table: TableRecord) -> None:
    """A command that was under way as its table was removed does not bring the table back."""
    db.execute(
        "UPDATE tables SET key = :key, settings = :settings, version = :version, game = :game,"
        " played_at = :played, renewed_at = :renewed, renewals = :renewals, lasting = :lasting"
        " WHERE name = :name",
        _row(table),
    )


def _row(table: TableRecord) -> dict[str, object]:
    settings = json.dumps(table.settings.as_json())
    moments = {"played": table.played.wall, "renewed": table.renewed.wall}
    return {**vars(table), **moments, "settings": settings}


def delete(database: Database, name: str) -> None:
    """Its games stay, for the ranking."""
    for belongings in ("requests", "pictures", "examples"):
        database.purge(belongings, "table_name", name)
    with database.writing() as db:
        db.execute("DELETE FROM tables WHERE name = ?", (name,))


def renewals(path: Path, name: str) -> int:
    """For a process beside the server. The database may not be there yet, or of an older format."""
    try:
        with closing(read_only(path)) as db:
            row = db.execute("SELECT renewals FROM tables WHERE name = ?", (name,)).fetchone()
    except Error:
        return 0
    return int(row[0]) if row else 0
