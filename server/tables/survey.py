"""Finds the stored games and tables that cannot be read."""

import hashlib
from collections.abc import Iterator
from contextlib import closing, suppress
from importlib import metadata
from sqlite3 import Connection

from ..storage import games
from ..storage.database import connect, read_only
from ..storage.folder import DataFolder, write_private
from ..storage.migrations import FORMAT, migrate
from ..system.doctor import Damage
from . import record

DIGEST_BYTES = 8


class Survey:
    """Replaying every game takes minutes on a Pi, so it remembers the bytes of the sound ones."""

    def __init__(self, folder: DataFolder) -> None:
        self._file, self._sound = folder.sound_games, set[bytes]()
        self._version, self._has_news = metadata.version("mexico"), False
        with suppress(OSError):
            known = self._file.read_bytes()
            self._sound = {
                known[at : at + DIGEST_BYTES] for at in range(0, len(known), DIGEST_BYTES)
            }

    def is_sound(self, db: Connection, id: int) -> bool:
        row = db.execute("SELECT * FROM games WHERE id = ?", (id,)).fetchone()
        query = "SELECT CAST(group_concat(id || event) AS BLOB) FROM events WHERE game = ?"
        (events,) = db.execute(query, (id,)).fetchone()
        stored = repr((self._version, *row)).encode() + (events or b"")
        digest = hashlib.blake2b(stored, digest_size=DIGEST_BYTES).digest()
        if digest not in self._sound:
            if games.is_damaged(db, id):
                return False
            self._sound.add(digest)
            self._has_news = True
        return True

    def remember(self) -> None:
        with suppress(OSError):
            if self._has_news:
                write_private(self._file, b"".join(self._sound))
                self._has_news = False


def newest_first(db: Connection) -> Iterator[int]:
    return (id for (id,) in db.execute("SELECT id FROM games ORDER BY id DESC").fetchall())


def of_folder(folder: DataFolder) -> Damage:
    """For a process beside the server. It changes nothing."""
    survey = Survey(folder)
    with closing(read_only(folder.database)) as stored, closing(connect(":memory:")) as upgraded:
        db = stored
        if stored.execute("PRAGMA user_version").fetchone()[0] < FORMAT:
            stored.backup(db := upgraded)
            migrate(db)
        db.execute("BEGIN")
        spoilt = [id for id in newest_first(db) if not survey.is_sound(db, id)]
        return Damage(sorted(spoilt), record.damaged(db))
