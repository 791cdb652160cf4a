"""Everything that one box serves: its tables, their cameras, and their shared records."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from sqlite3 import Connection

from vision import Reader

from .. import limits
from ..errors import Refusal, malformed
from ..storage import games
from ..storage.database import Database
from ..system.clock import NIGHTS_REST_S, Clock, Moment
from ..system.keys import HostKey, new_key
from . import record as records
from .camera import Camera
from .draft import Services
from .record import TableRecord
from .settings import Settings, SettingsChange
from .table import Table

MAIN = "main"


class Venue:
    def __init__(
        self, database: Database, host_key: HostKey, reader: Reader, clock: Clock | None = None
    ) -> None:
        self.database, self.host_key, self.clock = database, host_key, clock or Clock()
        self.on_change: Callable[[str], None] = lambda name: None
        self.tables: dict[str, Table] = {}  # replaced whole, so that any thread may walk it
        self._cameras: dict[str, Camera] = {}
        self._reader, self._lock = reader, threading.RLock()
        with database.reading() as db:
            stored = records.load_all(db)
        for record in stored:
            self._open(record)
        self.add_table(MAIN)
        self.tidy()

    def table(self, name: str) -> Table:
        if table := self.tables.get(name):
            return table
        raise Refusal("no_table", table=name[: limits.TABLE_NAME])

    def camera(self, name: str) -> Camera:
        return self._cameras[self.table(name).name]

    def add_table(self, name: str) -> bool:
        """False if it was there already."""
        allowed = all(letter.isalnum() or letter in " -_" for letter in name)
        if not (allowed and name == name.strip() and 0 < len(name) <= limits.TABLE_NAME):
            raise malformed(
                f"a table's name is 1 to {limits.TABLE_NAME} letters, digits, spaces, - or _"
            )
        with self._lock:
            if name in self.tables:
                return False
            if len(self.tables) >= limits.TABLES:
                raise Refusal("too_many_tables", most=limits.TABLES)
            with self.database.writing() as db:
                version, never = games.last_event(db, name), Moment(0)
                record = TableRecord(
                    name, new_key(), Settings(), version, None, 0, never, self.clock.now()
                )
                records.save(db, record)
            self._open(record)
            return True

    def remove_table(self, name: str) -> None:
        if name == MAIN:
            raise Refusal("main_table")
        with self._lock:
            camera = self.camera(name)
            camera.watch("none")
            with self.database.writing() as db:
                records.delete(db, name)
            self.tables = {key: table for key, table in self.tables.items() if key != name}
            del self._cameras[name]
        self.on_change(name)

    def start_cameras(self, for_main: str | None) -> None:
        """Each table's own, unless the command line names one for the main table."""
        chosen = {name: table.record.settings.camera for name, table in self.tables.items()}
        chosen[MAIN] = for_main or chosen[MAIN] or ("none" if any(chosen.values()) else "auto")
        for name, source in chosen.items():
            self.camera(name).watch(source or "none")

    def choose_camera(self, name: str, source: str) -> None:
        """A camera serves one table, so any other table lets go of it."""
        with self._lock:
            for other in self.tables.values():
                if source != "none" and self.camera(other.name).source in (source, "auto"):
                    other.configure(SettingsChange(camera="none"))
                    self.camera(other.name).watch("none")
            self.table(name).configure(SettingsChange(camera=source))
            self.camera(name).watch(source)

    def tonight(self) -> int:
        """A night lasts until every table has had a long rest, so it runs past midnight."""
        rest = min(self.clock.since(table.record.played) for table in self.tables.values())
        with self.database.reading() as db:
            nights = games.last_night(db), *(table.record.night for table in self.tables.values())
        return max(max(nights) + (rest >= NIGHTS_REST_S), 1)

    def rewrite_names(self, change: Callable[[Connection], None]) -> None:
        with self._lock, ExitStack() as locks:
            for table in self.tables.values():
                locks.enter_context(table.lock)
            with self.database.writing() as db:
                change(db)
            for table in self.tables.values():
                table.reload()

    def tidy(self) -> None:
        """Everything that time alone brings about. Call it about once a second."""
        if self.database.failing:
            self.database.try_again()
        with self._lock:
            for name, table in self.tables.items():
                self._cameras[name].tidy()
                table.tidy()

    def close(self) -> None:
        for camera in self._cameras.values():
            camera.watch("none")

    def _open(self, record: TableRecord) -> None:
        services = Services(self.database, self.clock, self.tonight)
        table = Table(record, services, lambda name: self.on_change(name))
        self._cameras[record.name] = Camera(table, self._reader, self.clock)
        self.tables = {**self.tables, record.name: table}
