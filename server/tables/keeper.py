"""Looks after the data while the box runs: it finds damage, takes backups and has one restored."""

import logging
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from ..errors import Refusal, SetupError
from ..storage import backup, copies
from ..storage.database import Database, NewerFormat
from ..storage.folder import DataFolder, cause, try_writing
from ..system import doctor
from ..system.clock import Clock
from . import record
from .survey import Survey, newest_first

CLOSING_TIME_S = 30 * 60  # without play. Most boxes are switched off long before the night's rest
RETRY_S = 60  # so a stick that is plugged in soon has its copy
SURVEY_PATIENCE_S = 5
RESTS_FOR_EACH_STEP = 3  # a survey takes a quarter of a core at most

log = logging.getLogger("mexico")


class Keeper:
    def __init__(self, database: Database, clock: Clock) -> None:
        """It comes before the tables, which write over their damaged settings."""
        self.folder = DataFolder(database.path.parent)
        self.copies = copies.Copies(self.folder)
        self.troubles: dict[Path, str] = {}  # why the last backup to a shelf failed
        self.is_restoring = False  # a backup is staged, and the database must be closed for it
        self._database, self._clock = database, clock
        self._worker, self._closing = ThreadPoolExecutor(2, "keeper"), threading.Event()
        self._lock = threading.Lock()  # for whatever writes copies
        self._survey, self._spoilt = Survey(self.folder), set[int]()
        self._surveying: Future[None] | None = None
        with database.reading() as db:
            self._progress, self._tables = copies.progress(db), record.damaged(db)
        self._due = clock.steady() + CLOSING_TIME_S
        for name in self._tables:
            log.warning("The settings of table %s were damaged. It has the usual ones.", name)

    def begin(self) -> None:
        """Beside the first seconds of play. Last night may have ended with the plug pulled."""
        shutil.rmtree(self.folder.scratch, ignore_errors=True)
        if self.folder.lost.exists():
            loss = doctor.loss(self.folder)
            log.warning("The database %s. %s", loss.fact, loss.advice)
        self._surveying = self._start(self._look_for_damage)
        self._start(self.back_up)

    def tidy(self) -> None:
        with self._database.reading() as db:
            progress, now = copies.progress(db), self._clock.steady()
        if progress != self._progress:
            self._progress, self._due = progress, now + CLOSING_TIME_S
        elif now >= self._due and not self._lock.locked():
            self._due = now + RETRY_S
            self._start(self.back_up)

    def close(self) -> None:
        self._closing.set()
        self._worker.shutdown()

    def damage(self) -> doctor.Damage:
        """Looks afresh. If that takes long, it gives what is known so far."""
        if self._surveying is None or self._surveying.done():
            self._surveying = self._start(self._look_for_damage)
        wait([self._surveying], SURVEY_PATIENCE_S)
        return doctor.Damage(sorted(self._spoilt), self._tables)

    def back_up(self) -> None:
        with self._lock:
            troubles = {}
            for shelf in self.copies.shelves():
                try:
                    self._update(shelf)
                except SetupError as error:
                    troubles[shelf] = str(error)
                    if shelf not in self.troubles:
                        log.warning("No backup was made: %s.", error)
            self.troubles = troubles

    def choose(self, place: Path | None) -> None:
        """Backups go to that folder too, from now on. It gets one at once."""
        with self._lock:
            try:
                if place:
                    try_writing(place)
                    self._update(place / copies.IN_THE_HOSTS_FOLDER)
            except (OSError, ValueError, SetupError) as error:
                raise Refusal("bad_folder", folder=str(place), cause=cause(error)) from error
            try:
                self.copies.choose(place)
            except OSError as error:
                raise Refusal("not_saved", cause=cause(error)) from error
        self.back_up()

    def stage(self, source: Path) -> None:
        with self._lock:
            try:
                backup.stage(self.folder, source)
            except backup.NoBackup as error:
                raise Refusal("bad_backup") from error
            except NewerFormat as error:
                raise Refusal("newer_backup") from error
            except SetupError as error:
                raise Refusal("not_saved", cause=cause(error.__cause__ or error)) from error

    def restore(self) -> None:
        """Asks the server to put the staged backup in place."""
        self.is_restoring = True

    def _update(self, shelf: Path) -> None:
        with self._database.reading() as db:
            progress = copies.progress(db)
        self.copies.update(shelf, progress, self._clock.wall())

    def _look_for_damage(self) -> None:
        with self._database.reading() as db:
            ids = newest_first(db)
        self._database.check()
        for id in ids:
            begun = time.thread_time()
            with self._database.reading() as db:
                is_sound = self._survey.is_sound(db, id)
            if not is_sound and id not in self._spoilt:
                self._spoilt = self._spoilt | {id}
                log.warning("Game %d is damaged, and is left out. The others are unharmed.", id)
            if self._closing.wait(RESTS_FOR_EACH_STEP * (time.thread_time() - begun)):
                break
        self._survey.remember()

    def _start(self, job: Callable[[], None]) -> Future[None]:
        def run() -> None:
            try:
                with suppress(sqlite3.DatabaseError):  # the database has taken note
                    job()
            except Exception:  # nobody waits for the answer
                log.exception("Looking after the data failed.")

        return self._worker.submit(run)
