"""The SQLite file: opening it safely, and writing so that nothing acknowledged is lost."""

import itertools
import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ..errors import Refusal, SetupError
from .folder import cause, sync_folder
from .migrations import FORMAT, migrate

CHECKED_AT_ONCE_BYTES = 8_000_000  # a larger file is checked while the server already runs
ROWS_AT_ONCE = 200
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

log = logging.getLogger("mexico")


class Database:
    """Threads take turns to write. Each reader has a connection of its own, and delays nobody."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.failing = False  # the last write was refused
        self.damaged = False  # the server must stop; the next start sets the file aside
        self._lock, self._mark = threading.RLock(), path.with_suffix(".damaged")
        self._idle_readers: list[sqlite3.Connection] = []
        try:
            self._connection = self._open()
        except (OSError, sqlite3.Error) as error:
            raise SetupError(f"cannot open {path}: {cause(error)}") from error

    def _open(self) -> sqlite3.Connection:
        small = self.path.exists() and self.path.stat().st_size < CHECKED_AT_ONCE_BYTES
        if self.path.exists() and (not is_sound(self.path, small) or self._mark.exists()):
            aside = set_aside(self.path, "damaged")
            log.warning("The database was damaged. It is kept as %s, and a new one begun.", aside)
        self._mark.unlink(missing_ok=True)
        self.path.touch(mode=0o600)
        connection = self._connect()
        # Without FULL, a power cut can take back a commit in WAL mode.
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA journal_size_limit = 4200000; PRAGMA secure_delete = FAST"
        )
        migrate(connection)
        return connection

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        return connection

    def check(self) -> None:
        """Reads the whole file, so it takes a while."""
        with suppress(sqlite3.OperationalError):  # a full disk is no damage
            if not is_sound(self.path, thoroughly=True):
                self._note_damage()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """The block sees the database as it was at one moment."""
        try:
            connection = self._idle_readers.pop()
        except IndexError:
            connection = self._connect()
        try:
            with self._watching_for_damage():
                connection.execute("BEGIN")
                yield connection
        finally:
            connection.rollback()
            self._idle_readers.append(connection)

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, on disk when the block ends."""
        with self._lock, self._watching_for_damage():
            connection = self._connection
            try:
                connection.execute("BEGIN IMMEDIATE")
                changes = connection.total_changes
                yield connection
                connection.execute("COMMIT")
                self.failing &= connection.total_changes == changes
            except sqlite3.OperationalError as error:
                if not self.failing:
                    log.error("Nothing can be saved: %s.", error)
                self.failing = True
                raise Refusal("not_saved", cause=str(error)) from error
            finally:
                if connection.in_transaction:
                    with suppress(sqlite3.Error):
                        connection.execute("ROLLBACK")

    def purge(self, table: str, column: str, value: str) -> None:
        """Deletes those rows a few at a time, so that nobody else waits long to write."""
        some = f"SELECT rowid FROM {table} WHERE {column} = ? LIMIT {ROWS_AT_ONCE}"
        while True:
            with self.writing() as db:
                if not db.execute(
                    f"DELETE FROM {table} WHERE rowid IN ({some})", (value,)
                ).rowcount:
                    return
            give_way()

    def try_again(self) -> None:
        """Clears `failing` if there is room again. Emptying the journal may itself make some."""
        with suppress(Refusal, sqlite3.OperationalError), self._lock:
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            with self.writing() as connection:
                connection.execute(f"PRAGMA user_version = {FORMAT}")
            self.failing = False

    def close(self) -> None:
        with self._lock:
            for connection in (*self._idle_readers, self._connection):
                connection.close()

    @contextmanager
    def _watching_for_damage(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if _is_damage(error):
                self._note_damage()
            raise

    def _note_damage(self) -> None:
        self.damaged = True
        with suppress(OSError):
            self._mark.touch()


def give_way() -> None:
    """For between the steps of a chore. Locks are not fair: it would take the same one again."""
    time.sleep(0.003)


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def is_sound(path: Path, thoroughly: bool) -> bool:
    """Whether it is an undamaged database of ours. One from a newer version is refused."""
    try:
        with closing(read_only(path)) as connection:
            format = connection.execute("PRAGMA user_version").fetchone()[0]
            if format > FORMAT:
                raise SetupError(
                    f"{path} is from a newer version of Mexico (format {format}; this one reads "
                    f"up to {FORMAT}): upgrade, or choose another folder with --data"
                )
            names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if (format < 1 and names) or (format and not {"tables", "games", "events"} <= names):
                return False
            return not thoroughly or connection.execute("PRAGMA quick_check").fetchone() == ("ok",)
    except sqlite3.DatabaseError as error:
        if _is_damage(error):
            return False
        raise


def set_aside(path: Path, why: str) -> Path:
    """Renames a database and its journal to a name that nothing else has."""
    names = (path.with_name(f"{path.stem}.{why}-{count}.db") for count in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    for ending in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    sync_folder(path.parent)
    return aside


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in DAMAGE
