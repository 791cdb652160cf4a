"""What is stored of a table."""

import json
from dataclasses import dataclass
from sqlite3 import Connection

import msgspec

from ..system.clock import Moment
from .settings import Settings


@dataclass(frozen=True)
class TableRecord:
    name: str
    key: str
    settings: Settings
    version: int
    game: int | None
    night: int
    played: Moment
    renewed: Moment  # when the key was


def load_all(db: Connection) -> list[TableRecord]:
    return [
        TableRecord(
            row["name"],
            row["key"],
            msgspec.json.decode(row["settings"], type=Settings),
            row["version"],
            row["game"],
            row["night"],
            Moment(row["played_at"]),
            Moment(row["renewed_at"]),
        )
        for row in db.execute("SELECT * FROM tables")
    ]


def save(db: Connection, table: TableRecord) -> None:
    settings = json.dumps(table.settings.as_json())
    facts = table.version, table.game, table.night, table.played.wall, table.renewed.wall
    db.execute(
        "REPLACE INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (table.name, table.key, settings, *facts),
    )


def delete(db: Connection, name: str) -> None:
    """Its games stay, for the ranking."""
    db.execute("DELETE FROM tables WHERE name = ?", (name,))
    db.execute("DELETE FROM requests WHERE table_name = ?", (name,))
    db.execute("DELETE FROM pictures WHERE table_name = ?", (name,))
