"""The SQLite file: opening it safely, and writing so that nothing acknowledged is lost."""

import itertools
import logging
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache, partial
from pathlib import Path

from ..errors import Refusal, SetupError
from .folder import DataFolder, cause, sync_folder, write_private
from .migrations import FORMAT, migrate

CHECKED_AT_ONCE_BYTES = 8_000_000  # a larger file is checked while the server already runs
ROWS_AT_ONCE = 200
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
COMPANIONS = "-wal", "-shm"
SMALLEST_BYTES = 512  # one page. SQLite takes less for a new database, and deletes its journal

log = logging.getLogger("mexico")


class NewerFormat(SetupError):
    """The file is from a later version."""


class Database:
    """Threads take turns to write. Each reader has a connection of its own, and delays nobody."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.failing = False  # the last write was refused
        self.damaged = False  # it must be closed; opening it again sets the file aside
        self._lock, self._folder = threading.RLock(), DataFolder(path.parent)
        self._idle_readers: list[sqlite3.Connection] = []
        self._is_closed = False
        try:
            self._connection = self._open()
        except (OSError, sqlite3.Error) as error:
            raise SetupError(f"cannot open {path}: {cause(error)}") from error

    def _open(self) -> sqlite3.Connection:
        folder = self._folder
        if self.path.exists():
            small = self.path.stat().st_size < CHECKED_AT_ONCE_BYTES
            if not is_sound(self.path, small) or folder.found_damaged.exists():
                write_private(folder.lost, b"")
                log.warning("The damaged database is kept as %s.", set_aside(self.path, "damaged"))
        elif any(folder.backups.glob("*.db")):
            write_private(folder.lost, b"")
        folder.found_damaged.unlink(missing_ok=True)
        if not self.path.exists():
            _create(self.path)
        connection = connect(self.path)
        try:
            # Without FULL, and on macOS fullfsync, a power cut can take back a commit.
            connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                "PRAGMA journal_size_limit = 4200000; PRAGMA secure_delete = FAST;"
                "PRAGMA fullfsync = ON"
            )
            migrate(connection)
        except BaseException:
            connection.close()
            raise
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
            connection = connect(self.path)
        try:
            with self._watching_for_damage():
                connection.execute("BEGIN")
                yield connection
        finally:
            connection.rollback()
            self._idle_readers.append(connection)
            if self._is_closed:
                self.close()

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
        """A reader that is still at work closes as it ends. Windows cannot move an open file."""
        with self._lock:
            self._is_closed = True
            while self._idle_readers:
                self._idle_readers.pop().close()
            self._connection.close()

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
            self._folder.found_damaged.touch()


def give_way() -> None:
    """For between the steps of a chore. Locks are not fair: it would take the same one again."""
    time.sleep(0.003)


def connect(where: Path | str, uri: bool = False) -> sqlite3.Connection:
    connection = sqlite3.connect(where, isolation_level=None, check_same_thread=False, uri=uri)
    connection.row_factory = sqlite3.Row
    # One damaged byte must not fail every query that comes across it.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    return connection


def read_only(path: Path) -> sqlite3.Connection:
    """On a read-only card too, where SQLite cannot make the file that its readers share."""
    uri = f"{path.resolve().as_uri()}?mode=ro"
    try:
        return _reading(uri, "NORMAL")
    except sqlite3.OperationalError:
        if os.access(path.resolve().parent, os.W_OK):
            raise
    # Nobody can be writing, so it needs no locks. `immutable` would leave a journal unread.
    if not Path(f"{path.resolve()}-wal").exists():
        return _reading(f"{uri}&immutable=1", "NORMAL")
    return _reading(f"{uri}&vfs={'win32' if os.name == 'nt' else 'unix'}-none", "EXCLUSIVE")


def _reading(uri: str, locking: str) -> sqlite3.Connection:
    connection = connect(uri, uri=True)
    try:
        connection.executescript(f"PRAGMA locking_mode = {locking}; PRAGMA user_version")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def is_sound(path: Path, thoroughly: bool) -> bool:
    """Whether it is an undamaged database of ours. One from a newer version is refused."""
    if path.stat().st_size < SMALLEST_BYTES:
        return False
    try:
        with closing(read_only(path)) as connection:
            format = connection.execute("PRAGMA user_version").fetchone()[0]
            if format > FORMAT:
                raise NewerFormat(
                    f"{path} is from a newer version of Mexico (format {format}; this one reads "
                    f"up to {FORMAT}): upgrade, or choose another folder with --data"
                )
            if format < 1 or not _columns_of(format) <= _columns(connection):
                return False
            # The quick check would pass an index that disagrees with its table.
            check = "PRAGMA integrity_check(1)"
            return not thoroughly or connection.execute(check).fetchone()[0] == "ok"
    except UnicodeDecodeError:  # in SQLite's complaint about a damaged schema
        return False
    except sqlite3.DatabaseError as error:
        # A plain error, from these fixed queries, is a view that names what is not there.
        if _is_damage(error) or error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
            return False
        raise


def _columns(db: sqlite3.Connection) -> set[tuple[str, str]]:
    query = (
        "SELECT tbl_name, columns.name FROM sqlite_master, pragma_table_info(tbl_name) AS columns"
    )
    return {(table, column) for table, column in db.execute(query)}


@cache
def _columns_of(format: int) -> set[tuple[str, str]]:
    with closing(connect(":memory:")) as db:
        migrate(db, format)
        return _columns(db)


def _create(path: Path) -> None:
    """Whole or not at all, so that an empty file is always one that has lost its content."""
    new = path.with_suffix(".new")
    for ending in ("", "-journal"):
        Path(f"{new}{ending}").unlink(missing_ok=True)
    new.touch(mode=0o600)
    with closing(connect(new)) as connection:
        migrate(connection)
    if any(Path(f"{path}{ending}").exists() for ending in COMPANIONS):
        set_aside(path, "damaged")  # the journal of a database that is gone
    new.replace(path)
    sync_folder(path.parent)


def set_aside(path: Path, why: str) -> Path:
    """Renames a database and its journal to a name that nothing else has."""
    names = (path.with_name(f"{path.stem}.{why}-{count}.db") for count in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    for ending in (*COMPANIONS, ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    sync_folder(path.parent)
    return aside


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in DAMAGE
