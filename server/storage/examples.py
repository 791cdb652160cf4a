"""What each table has been taught: crops of dice, and the faces that people gave them."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from sqlite3 import Connection

import msgspec

from vision import Example, PictureError
from vision.examples import Crop

from .. import limits


def keep(db: Connection, table: str, game: int, roll: int, crops: Sequence[Crop]) -> None:
    """A roll's crops, in case someone confirms or corrects it."""
    row = table, game, roll, msgspec.msgpack.encode(crops)
    db.execute("INSERT INTO examples VALUES (NULL, ?, ?, ?, NULL, ?)", row)
    for kind, most in (("NULL", limits.CROPS_KEPT), ("NOT NULL", 2 * limits.EXAMPLES_FROM_PLAY)):
        db.execute(
            "DELETE FROM examples WHERE number IN (SELECT number FROM examples"
            f" WHERE table_name = ? AND game AND faces IS {kind}"
            " ORDER BY roll DESC LIMIT -1 OFFSET ?)",
            (table, most),
        )


def vouch(db: Connection, table: str, game: int, faces: Mapping[int, Sequence[int]]) -> bool:
    """Of that game, these rolls teach and no others. True if that is a change."""
    query = "SELECT number, roll, faces FROM examples WHERE table_name = ? AND game = ?"
    changes = [
        (wanted, number)
        for number, roll, stored in db.execute(query, (table, game))
        if (wanted := json.dumps(faces[roll]) if roll in faces else None) != stored
    ]
    db.executemany("UPDATE examples SET faces = ? WHERE number = ?", changes)
    return bool(changes)


def replace_guided(db: Connection, table: str, examples: Sequence[Example]) -> None:
    db.execute("DELETE FROM examples WHERE table_name = ? AND game IS NULL", (table,))
    rows = [(table, json.dumps(x.faces), msgspec.msgpack.encode(x.crops)) for x in examples]
    db.executemany("INSERT INTO examples VALUES (NULL, ?, NULL, NULL, ?, ?)", rows)


def forget(db: Connection, table: str) -> None:
    db.execute("DELETE FROM examples WHERE table_name = ? AND faces IS NOT NULL", (table,))


def load(db: Connection, table: str) -> list[Example]:
    """The guided lesson, and then the latest from play. A damaged one is left out."""
    query = "SELECT faces, crops FROM examples WHERE table_name = ? AND faces IS NOT NULL AND game"
    guided = db.execute(f"{query} IS NULL ORDER BY number", (table,)).fetchall()
    latest = f"{query} ORDER BY roll DESC LIMIT {limits.EXAMPLES_FROM_PLAY}"
    found = []
    for faces, crops in [*guided, *reversed(db.execute(latest, (table,)).fetchall())]:
        with suppress(msgspec.DecodeError, ValueError, TypeError, PictureError):
            fields = {"faces": json.loads(faces), "crops": msgspec.msgpack.decode(crops)}
            example = msgspec.convert(fields, Example)
            for crop in example.crops:
                crop.picture()
            found.append(example)
    return found
