"""One table: it takes commands one at a time, stores each, and then publishes its state."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from .. import limits
from ..errors import Refusal
from ..storage import games
from ..system.clock import NIGHTS_REST_S
from ..system.keys import new_key
from . import dispatch
from .commands import Command
from .draft import Draft, Position, Services
from .record import TableRecord
from .settings import SettingsChange
from .state import State, camera_state, table_state


class Table:
    """Every change is on disk before anyone is told of it, or it has not happened."""

    def __init__(
        self, record: TableRecord, services: Services, on_change: Callable[[str], None]
    ) -> None:
        self.lock = threading.RLock()
        self._services, self._clock, self._on_change = services, services.clock, on_change
        self._camera: tuple[str, str | None] = "none", None  # its status and its kind
        self._opened = self._clock.now()
        with services.database.reading() as db:
            self._position = Position(record, games.load(db, record.game) if record.game else None)
        self.state = self._describe(self._position, None)

    @property
    def record(self) -> TableRecord:
        return self._position.record

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def is_playing(self) -> bool:
        return self._position.is_playing

    def submit(self, command: Command) -> State:
        """Raises `Refusal` or `IllegalAction`, and has then changed nothing."""
        with self.lock:
            with self._drafting() as draft:
                dispatch.apply(draft, command)
            return self.state

    def configure(self, change: SettingsChange) -> State:
        with self._drafting() as draft:
            draft.record = replace(draft.record, settings=draft.record.settings.changed(change))
        return self.state

    def renew_key(self) -> None:
        with self._drafting() as draft:
            draft.record = replace(draft.record, key=new_key(), renewed=self._clock.now())

    def show_camera(self, status: str, kind: str | None) -> None:
        if self._camera != (status, kind):
            self._camera = status, kind
            self._publish()

    def reload(self) -> None:
        """After names were rewritten in storage."""
        with self._drafting() as draft, self._services.database.reading() as db:
            draft.current = games.load(db, draft.current.id) if draft.current else None
            draft.raise_version()

    def tidy(self) -> None:
        """After a night's rest the old game is put away, and the old key stops working."""
        # If the disk refuses, pages say so by themselves.
        with suppress(Refusal), self._drafting() as draft:
            rest = min(map(self._clock.since, (draft.record.played, draft.record.renewed)))
            if rest >= NIGHTS_REST_S:
                if draft.current:
                    draft.show(None)
                draft.set(paused=False)
                draft.held = ()
                draft.record = replace(draft.record, key=new_key(), renewed=self._clock.now())

    @contextmanager
    def _drafting(self) -> Iterator[Draft]:
        """If the block or the disk fails, the table stays as it was."""
        with self.lock:
            draft = Draft(self._position, self._services, self._is_idle(self.record))
            try:
                yield draft
                if draft.needs_saving:
                    with self._services.database.writing() as db:
                        draft.save(db)
                self._position = Position(draft.record, draft.current, draft.held, draft.pushable)
            except BaseException:
                self._position = draft.taken_back()
                raise
            finally:
                self._publish()

    def _publish(self) -> None:
        with self.lock:
            state = self._describe(self._position, self.state)
            if state != self.state:
                self.state = state
                self._on_change(self.name)

    def _describe(self, position: Position, earlier: State | None) -> State:
        camera = camera_state(position, *self._camera, self._is_idle(position.record))
        return table_state(position, camera, not self._services.database.failing, earlier)

    def _is_idle(self, record: TableRecord) -> bool:
        since = self._opened if record.played.steady is None else record.played
        return self._clock.since(since) >= limits.IDLE_S
