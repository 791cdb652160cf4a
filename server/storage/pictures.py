"""Small pictures of the dice of recent rolls."""

from sqlite3 import Connection

from .. import limits


def keep(db: Connection, table: str, roll: int, jpeg: bytes) -> None:
    number = db.execute(
        "REPLACE INTO pictures VALUES (NULL, ?, ?, ?)", (table, roll, jpeg)
    ).lastrowid
    db.execute("DELETE FROM pictures WHERE number <= ? - ?", (number, limits.PICTURES_KEPT))


def load(db: Connection, table: str, roll: int) -> bytes | None:
    query = "SELECT jpeg FROM pictures WHERE table_name = ? AND roll = ?"
    row = db.execute(query, (table, roll)).fetchone()
    return row["jpeg"] if row else None
