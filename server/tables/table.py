"""One table: its game, what pages and the camera do to it, and the state that results."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Any

from mexico import Event, Game, IllegalAction, Roll, Rules, events

from .. import limits
from ..errors import Refusal, malformed
from ..records import game_json, history
from ..records.game_json import Json
from ..storage import games, pictures, requests
from ..storage.database import Database
from ..storage.games import StoredGame
from ..system.clock import NIGHTS_REST_S, Clock
from ..system.keys import new_key
from . import actions
from . import record as records
from .fields import Fields
from .record import TableRecord

THROWS_HELD = 12  # while idle
GAMES_IN_REACH = 5  # a table's latest games can still be corrected or reopened
# The camera and the clock cannot be refused. Pages show a failing disk by themselves.
UNANSWERABLE = Refusal, IllegalAction


@dataclass(frozen=True)
class SeenThrow:
    """From a camera or a photo."""

    dice: Roll
    source: str
    doubt: str | None
    void: bool
    jpeg: bytes


class Table:
    """Every change is on disk before anyone is told of it, or it has not happened."""

    def __init__(
        self, record: TableRecord, database: Database, clock: Clock, tonight: Callable[[], int]
    ) -> None:
        self.record, self._database, self._clock, self._tonight = record, database, clock, tonight
        self.lock = threading.RLock()
        self.on_change: Callable[[str], None] = lambda name: None
        self._camera: Json = {"state": "none", "kind": None}
        self._held: deque[SeenThrow] = deque(maxlen=THROWS_HELD)
        self._pushable: int | None = None  # the roll that the standing gesture would be for
        self._opened = clock.now()
        self._drawn: tuple[object, Json] = None, {}
        self.state: Json = {}
        with database.reading() as db:
            self._current = games.load(db, record.game) if record.game else None
        self.publish()

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def is_playing(self) -> bool:
        return self._current is not None and self._current.game.winner is None

    def start_game(self, given: Fields) -> Json:
        """Without `rules`, under those that the table remembers."""
        players, chosen = given.required("players", list), given.optional("rules", dict)
        with self._answering(given) as db:
            if db:
                rules = self.record.settings.rules if chosen is None else Rules.from_dict(chosen)
                game = Game(players, rules)
                self._set(rules=rules)
                self._note_play()
                self._show(
                    history.create(db, self.name, game, self._clock.wall(), self.record.night)
                )
        return self.state

    def act(self, given: Fields) -> Json:
        name = actions.action_name(given)
        with self._answering(given) as db:
            if db and name == "pause":
                self._set(paused=True)
            elif db and name == "resume":
                self._resume(db, given.optional("count", int) or 0)
            elif db and name == "reopen":
                self._reopen(db, given.required("game", int))
            elif db:
                stored = self._game_holding(db, actions.subject(given))
                self._enter(db, stored, actions.ACTIONS[name](given, stored.game))
        return self.state

    def take_photo(self, throw: SeenThrow, given: Fields) -> Json:
        """Someone meant this one, so it counts even while the camera is paused."""
        with self._answering(given) as db:
            if db:
                self._enter_seen(db, throw)
        return self.state

    def see_throw(self, throw: SeenThrow) -> None:
        with self.lock:
            self._pushable = None
            if self._current is None or self.record.settings.paused:
                return
            if self._is_idle():
                self._held.extend([throw] if self.is_playing else [])
                self.publish()
                return
            with suppress(*UNANSWERABLE), self._saving() as db:
                self._pushable = self._enter_seen(db, throw)

    def see_push(self) -> None:
        with self.lock:
            roll, self._pushable, settings = self._pushable, None, self.record.settings
            if not (roll and self._current and settings.gesture) or settings.paused:
                return
            if self.state["game"]["stand_on"] == roll:
                with suppress(*UNANSWERABLE), self._saving() as db:
                    self._enter(db, self._current, events.Stood(roll))

    def show_camera(self, state: str, kind: str | None) -> None:
        if self._camera != {"state": state, "kind": kind}:
            self._camera = {"state": state, "kind": kind}
            self.publish()

    def configure(self, changes: dict[str, Any]) -> Json:
        with self._saving():
            self.record = replace(self.record, settings=self.record.settings.changed(changes))
        return self.state

    def renew_key(self) -> None:
        with self._saving():
            self.record = replace(self.record, key=new_key(), renewed=self._clock.now())

    def reload(self) -> None:
        """After names were rewritten in storage."""
        with self.lock, self._database.reading() as db:
            self._current = games.load(db, self._current.id) if self._current else None
            self.record = replace(self.record, version=self.record.version + 1)
            self.publish()

    def tidy(self) -> None:
        """After a night's rest the old game is put away, and the old key stops working."""
        with self.lock:
            rest = min(map(self._clock.since, (self.record.played, self.record.renewed)))
            if rest >= NIGHTS_REST_S:
                with suppress(*UNANSWERABLE), self._saving():
                    self._current, version = None, self.record.version + bool(self._current)
                    self.record = replace(self.record, game=None, version=version)
                    self.record = replace(self.record, key=new_key(), renewed=self._clock.now())
                    self._set(paused=False)
            self.publish()

    def publish(self) -> None:
        """Brings `state` up to date, and tells the pages if it has changed."""
        with self.lock:
            record, camera = self.record, dict(self._camera)
            if camera["state"] not in ("none", "lost"):
                asleep = "idle" if self.is_playing and self._is_idle() else camera["state"]
                camera["state"] = "paused" if record.settings.paused else asleep
            settings = record.settings.as_json()
            del settings["camera"]  # for the host alone
            state = {
                "table": record.name,
                "version": record.version,
                "camera": {**camera, "held": [list(throw.dice.dice) for throw in self._held]},
                "settings": settings,
                "saving": not self._database.failing,
                **self._game_state(),
            }
            if state != self.state:
                self.state = state
                self.on_change(record.name)

    def _game_state(self) -> Json:
        stored, wanted = self._current, (self.record.version, self.record.settings.odds)
        if stored is None:
            return {"game": None, "odds": None}
        if self._drawn[0] != wanted:
            odds = game_json.odds(stored.game) if self.record.settings.odds else None
            game = {"id": stored.id, **game_json.game_state(stored.game)}
            self._drawn = wanted, {"game": game, "odds": odds}
        return self._drawn[1]

    @contextmanager
    def _saving(self) -> Iterator[Connection]:
        """If the block or the disk fails, the table is put back as it was."""
        with self.lock:
            record, current, held = self.record, self._current, self._held.copy()
            logged = len(current.game.log) if current else 0
            try:
                with self._database.writing() as db:
                    yield db
                    if self.record is not record:
                        records.save(db, self.record)
            except BaseException:
                if current and len(current.game.log) > logged:
                    game, log = current.game, dict(list(current.game.log.items())[:logged])
                    current = replace(current, game=Game(game.first_players, game.rules, log))
                self.record, self._current, self._held = record, current, held
                raise
            finally:
                self.publish()

    @contextmanager
    def _answering(self, given: Fields) -> Iterator[Connection | None]:
        """Gives None for a request that has been answered before."""
        request, version = given.request_id(), given.optional("version", int)
        with self._saving() as db:
            if request and requests.was_answered(db, self.name, request):
                yield None
                return
            if version not in (None, self.record.version):
                raise Refusal("stale", version=self.record.version)
            yield db
            self._wake()
            if request:
                requests.note_answered(db, self.name, request)

    def _set(self, **changes: Any) -> None:
        self.record = replace(self.record, settings=replace(self.record.settings, **changes))

    def _wake(self) -> None:
        self._held.clear()
        self._note_play()

    def _note_play(self) -> None:
        self.record = replace(self.record, night=self._tonight(), played=self._clock.now())

    def _is_idle(self) -> bool:
        played = self.record.played
        return self._clock.since(self._opened if played.steady is None else played) >= limits.IDLE_S

    def _show(self, stored: StoredGame) -> None:
        self._current, self._pushable = stored, None
        self.record = replace(self.record, game=stored.id, version=self.record.version + 1)
        self._set(paused=False)

    def _reopen(self, db: Connection, id: int) -> None:
        if id not in games.latest_ids(db, self.name, GAMES_IN_REACH):
            raise Refusal("not_found", thing="recent game at this table")
        self._show(games.load(db, id))

    def _resume(self, db: Connection, count: int) -> None:
        if count < 0:
            raise malformed("count cannot be negative")
        self._set(paused=False)
        for throw in list(self._held)[-count:] if count else ():
            self._pushable = self._enter_seen(db, throw)

    def _game_holding(self, db: Connection, event: int | None) -> StoredGame:
        if event and not (self._current and event in self._current.game.log):
            id = games.holding(db, games.latest_ids(db, self.name, GAMES_IN_REACH), event)
            if id:
                return games.load(db, id)
        if self._current is None:
            raise Refusal("no_game")
        return self._current

    def _enter_seen(self, db: Connection, throw: SeenThrow) -> int | None:
        doubt = throw.doubt or ("asked" if self.record.settings.confirm_all else None)
        thrown = events.Thrown(throw.dice, throw.source, doubt, throw.void)
        roll = self._enter(db, self._game_holding(db, None), thrown)
        if roll:
            pictures.keep(db, self.name, roll, throw.jpeg)
        return roll

    def _enter(self, db: Connection, stored: StoredGame, event: Event) -> int | None:
        if len(stored.game.log) >= limits.EVENTS_IN_A_GAME:
            raise Refusal("game_too_long", most=limits.EVENTS_IN_A_GAME)
        id = stored.game.apply(event, self.record.version + 1)
        if id:
            history.append(db, stored, id)
            self.record = replace(self.record, version=id)
            self._note_play()
        return id
