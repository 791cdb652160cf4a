"""A table as a command would leave it. Nothing is stored until `save`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Any

from mexico import Event, Game

from .. import limits
from ..errors import Refusal
from ..records import history
from ..storage import games, pictures, requests
from ..storage.database import Database
from ..storage.games import StoredGame
from ..system.clock import Clock
from . import record as records
from .commands import SeenThrow
from .record import TableRecord

UNSAVED = 0  # the id of a new game


@dataclass(frozen=True)
class Services:
    """What all tables share."""

    database: Database
    clock: Clock
    tonight: Callable[[], int]


@dataclass
class Position:
    """All that a command can change at a table."""

    record: TableRecord
    current: StoredGame | None
    held: tuple[SeenThrow, ...] = ()  # seen while the table was idle
    pushable: int | None = None  # the roll that the standing gesture would be for

    @property
    def is_playing(self) -> bool:
        return self.current is not None and self.current.game.winner is None


class Draft(Position):
    """It shares the table's `Game`, since a copy costs a replay: see `taken_back`."""

    def __init__(self, before: Position, services: Services, is_idle: bool) -> None:
        super().__init__(before.record, before.current, before.held, before.pushable)
        self.is_idle, self.clock = is_idle, services.clock
        self.request: str | None = None  # to note as answered
        self.pictures: dict[int, bytes] = {}
        self._before, self._services = before, services
        self._entered: list[tuple[StoredGame, int]] = []

    @property
    def needs_saving(self) -> bool:
        return self.record != self._before.record or self.request is not None

    def set(self, **settings: Any) -> None:
        self.record = replace(self.record, settings=replace(self.record.settings, **settings))

    def note_play(self) -> None:
        self.record = replace(self.record, night=self._services.tonight(), played=self.clock.now())

    def raise_version(self) -> None:
        self.record = replace(self.record, version=self.record.version + 1)

    def was_answered(self, request: str) -> bool:
        with self._services.database.reading() as db:
            return requests.was_answered(db, self.record.name, request)

    def start(self, game: Game) -> None:
        self.show(StoredGame(UNSAVED, self.record.name, game))

    def show(self, stored: StoredGame | None) -> None:
        """Puts that game on the table, or none."""
        self.current, self.pushable = stored, None
        self.record = replace(self.record, game=stored.id if stored else None)
        self.raise_version()
        self.set(paused=False)

    def game_on_table(self) -> StoredGame:
        if self.current is None:
            raise Refusal("no_game")
        return self.current

    def recent_game(self, id: int) -> StoredGame:
        if self.current and self.current.id == id:
            return self.current
        with self._services.database.reading() as db:
            if id not in games.latest_ids(db, self.record.name, limits.GAMES_IN_REACH):
                raise Refusal("not_found", thing="recent game at this table")
            return games.load(db, id)

    def game_holding(self, event: int | None) -> StoredGame:
        """The recent game that has this event, or else the one on the table."""
        if event and not (self.current and event in self.current.game.log):
            with self._services.database.reading() as db:
                recent = games.latest_ids(db, self.record.name, limits.GAMES_IN_REACH)
                if id := games.holding(db, recent, event):
                    return games.load(db, id)
        return self.game_on_table()

    def enter(self, stored: StoredGame, event: Event) -> int | None:
        """Gives the event's id, or None if it changes nothing."""
        if len(stored.game.log) >= limits.EVENTS_IN_A_GAME:
            raise Refusal("game_too_long", most=limits.EVENTS_IN_A_GAME)
        id = stored.game.apply(event, self.record.version + 1)
        if id:
            self._entered.append((stored, id))
            self.raise_version()
        return id

    def save(self, db: Connection) -> None:
        name, night = self.record.name, self.record.night
        if self.current and self.current.id == UNSAVED:
            self.current = history.create(db, name, self.current.game, self.clock.wall(), night)
            self.record = replace(self.record, game=self.current.id)
        for stored, id in self._entered:
            history.append(db, stored, id)
        for roll, jpeg in self.pictures.items():
            pictures.keep(db, name, roll, jpeg)
        if self.request:
            requests.note_answered(db, name, self.request)
        records.save(db, self.record)

    def taken_back(self) -> Position:
        """The position before this draft, with its game as it was."""
        before = self._before
        entered = {id for stored, id in self._entered if stored is before.current}
        if not (before.current and entered):
            return before
        game = before.current.game
        log = {id: event for id, event in game.log.items() if id not in entered}
        game = Game(game.first_players, game.rules, log)
        return replace(before, current=replace(before.current, game=game))
