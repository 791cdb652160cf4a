"""Copies of the database, taken and put back."""

import sqlite3
from contextlib import closing
from pathlib import Path

from ..errors import SetupError
from .database import is_sound, read_only, set_aside
from .folder import DataFolder, cause, sync_folder


def back_up(folder: DataFolder, target: Path) -> None:
    """Safe while the server runs."""
    if not folder.database.exists():
        raise SetupError(f"there is nothing to back up in {folder.path}")
    if target.exists():
        raise SetupError(f"{target} exists already: choose another name")
    _checked_copy(folder.database, target).replace(target)
    sync_folder(target.parent)


def restore(folder: DataFolder, source: Path) -> Path | None:
    """Returns where the database that it replaces is kept."""
    if not source.is_file() or not source.stat().st_size:
        raise SetupError(f"there is no backup called {source}")
    with folder.claimed():
        copy = _checked_copy(source, folder.database)
        aside = set_aside(folder.database, "replaced") if folder.database.exists() else None
        for leftover in (".db-wal", ".db-shm", ".damaged"):
            folder.database.with_suffix(leftover).unlink(missing_ok=True)
        copy.replace(folder.database)
        sync_folder(folder.path)
    return aside


def _checked_copy(source: Path, beside: Path) -> Path:
    copy = beside.with_name(f"{beside.name}.partial")
    try:
        if not is_sound(source, thoroughly=True):
            raise SetupError(f"{source} is damaged, or is not a Mexico database")
        copy.unlink(missing_ok=True)
        copy.touch(mode=0o600)  # it holds the tables' keys
        with closing(read_only(source)) as original, closing(sqlite3.connect(copy)) as new:
            original.backup(new)
            new.execute("PRAGMA journal_mode = DELETE")  # one file, readable on any stick
    except (OSError, sqlite3.Error) as error:
        if copy.exists():
            copy.unlink()
        raise SetupError(f"cannot copy {source} to {beside}: {cause(error)}") from error
    return copy
