"""The automatic backups: one for each of the latest nights, here and in the host's own folder.

They are ordered by the number in their names, since a box's date may be wrong.
"""

import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from .. import limits
from ..errors import SetupError
from .backup import back_up
from .database import is_sound, read_only
from .folder import DataFolder, cause, write_private

IN_THE_HOSTS_FOLDER = "mexico-backups"
NAME = re.compile(r"mexico-([0-9]+)-[0-9-]+\.db")


class Progress(NamedTuple):
    """How far play had come in a database."""

    origin: float  # when its first game began, which tells it from another database
    night: int
    changes: int
    games: int
    played_at: float

    def continues(self, earlier: "Progress") -> bool:
        is_same_night = (self.origin, self.night) == (earlier.origin, earlier.night)
        return is_same_night and self.changes >= earlier.changes


class Copy(NamedTuple):
    path: Path
    number: int
    progress: Progress | None  # None if it cannot be read


def progress(db: sqlite3.Connection) -> Progress | None:
    """None before the first game."""
    row = db.execute(
        """
        SELECT (SELECT total(started_at) FROM games WHERE id = (SELECT min(id) FROM games)),
            CAST(night AS INTEGER), (SELECT CAST(total(version) AS INTEGER) FROM tables),
            (SELECT max(id) FROM games), CAST(played_at AS REAL)
        FROM tonight
        """
    ).fetchone()
    return Progress(*row) if row and row[3] else None


def progress_in(path: Path) -> Progress | None:
    with suppress(OSError, sqlite3.Error, SetupError):
        if is_sound(path, thoroughly=False):
            with closing(read_only(path)) as db:
                return progress(db)
    return None


class Copies:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder

    @property
    def chosen(self) -> Path | None:
        """The stick or folder that the host has named."""
        try:
            return Path(msgspec.json.decode(self._folder.backup_place.read_bytes(), type=str))
        except (OSError, ValueError, msgspec.DecodeError):
            return None

    def choose(self, place: Path | None) -> None:
        if place:
            write_private(self._folder.backup_place, msgspec.json.encode(str(place)))
        else:
            self._folder.backup_place.unlink(missing_ok=True)

    def shelves(self) -> list[Path]:
        """The folders that hold them; the box's own comes first."""
        chosen = self.chosen
        return [self._folder.backups, *([chosen / IN_THE_HOSTS_FOLDER] if chosen else [])]

    def listed(self) -> list[Copy]:
        """The newest first."""
        found = [copy for shelf in self.shelves() for copy in _on(shelf)]
        return _newest_first(found)

    def replaced(self) -> list[Copy]:
        """What restoring has put aside, the newest first."""
        return _numbered(self._folder.path, re.compile(r"mexico\.replaced-([0-9]+)\.db"))

    def newest_good(self) -> Copy | None:
        """After a loss, only one from before it."""
        now = progress_in(self._folder.database) if self._folder.lost.exists() else None
        for copy in self.listed():
            if copy.progress and not (now and copy.progress.origin == now.origin):
                with suppress(OSError, sqlite3.Error):
                    if is_sound(copy.path, thoroughly=True):
                        return copy
        return None

    def update(self, shelf: Path, now: Progress | None, date: float) -> None:
        """Gives that shelf a copy, unless it has this one. It replaces one of the same night."""
        try:
            earlier = _on(shelf)
            if now is None or (earlier and earlier[0].progress == now):
                return
            shelf.mkdir(mode=0o700, exist_ok=True)  # never its parent, which may be an absent stick
            for unfinished in shelf.glob("mexico-*.db.partial*"):
                unfinished.unlink()
            number = 1 + max((copy.number for copy in (*earlier, *self.listed())), default=0)
            name = f"mexico-{number:04}-{datetime.fromtimestamp(date):%Y-%m-%d}.db"
            back_up(self._folder, shelf / name)
            for copy in self._needless(earlier, now):
                copy.path.unlink()
        except OSError as error:
            raise SetupError(f"cannot write in {shelf}: {cause(error)}") from error

    def _needless(self, earlier: list[Copy], now: Progress) -> list[Copy]:
        if self._folder.lost.exists():  # until the host has decided, what was lost stays on offer
            earlier = [c for c in earlier if c.progress and c.progress.origin == now.origin]
        outdone = [copy for copy in earlier[:1] if copy.progress and now.continues(copy.progress)]
        return outdone + earlier[len(outdone) :][limits.BACKUPS_KEPT - 1 :]


def _on(shelf: Path) -> list[Copy]:
    return _numbered(shelf, NAME)


def _numbered(folder: Path, name: re.Pattern[str]) -> list[Copy]:
    try:
        found = [(path, name.fullmatch(path.name)) for path in folder.iterdir()]
    except OSError:
        return []
    return _newest_first(Copy(path, int(at[1]), progress_in(path)) for path, at in found if at)


def _newest_first(copies: Iterable[Copy]) -> list[Copy]:
    return sorted(copies, key=lambda copy: -copy.number)
