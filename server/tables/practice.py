"""A camera that is being checked or taught. Meanwhile its throws are no part of the game."""

from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta, Struct

from vision import Push, Throw, Tracker
from vision.reading import Picture

from ..errors import Refusal
from ..records.shapes import Json
from ..system.clock import Clock
from .camera_check import CameraCheck
from .commands import Count
from .guided_lesson import GuidedLesson
from .settings import SettingsChange
from .table import Table

FORSAKEN_S = 120  # without a step: whoever began it has left, and the table wants to play
Word = Literal["check", "teach", "take", "back", "missed", "wrong", "stop"]


class PracticeCommand(Struct, frozen=True):
    """With the `step` that the person saw, it does nothing at any other."""

    do: Annotated[Word, Meta(description="check, teach, take, back, missed, wrong or stop")]
    step: Count | None = None


class Practice:
    """The camera's lock guards it."""

    def __init__(self, table: Table, clock: Clock) -> None:
        self._table, self._clock = table, clock
        self._drill: CameraCheck | GuidedLesson | None = None
        self._last_step = 0, 0.0  # and when it was reached

    def as_json(self) -> Json | None:
        if not (drill := self._drill):
            return None
        return {**drill.as_json(), "step": drill.step, "running": drill.is_running}

    def takes(self, tracker: Tracker, picture: Picture, event: Throw | Push | None) -> bool:
        """Whether this frame was for practice."""
        if not (self._drill and self._drill.is_running):
            return False
        with suppress(Refusal):  # pages show a failing disk by themselves
            self._drill.see(tracker, picture, event if isinstance(event, Throw) else None)
        return True

    def command(
        self, command: PracticeCommand, tracker: Tracker, picture: Picture | None, kind: str | None
    ) -> None:
        """`picture` is the newest, and `kind` the camera's."""
        drill = self._drill
        if command.do == "stop":
            self.end()
        elif command.do in ("check", "teach"):
            if picture is None:
                raise Refusal("no_camera")
            if not (drill and drill.is_running and drill.as_json()["kind"] == command.do):
                self._table.configure(SettingsChange(checked="own" if kind == "own" else "phone"))
                self._drill = CameraCheck() if command.do == "check" else self._lesson()
                self._last_step = 0, self._clock.steady()
        elif drill and command.step in (None, drill.step):
            drill.answer(command.do, tracker, picture)

    def end(self) -> None:
        self._drill = None

    def tidy(self) -> None:
        if self._drill and self._drill.step != self._last_step[0]:
            self._last_step = self._drill.step, self._clock.steady()
        elif self._clock.steady() - self._last_step[1] > FORSAKEN_S:
            self._drill = None

    def _lesson(self) -> GuidedLesson:
        return GuidedLesson(self._table.teacher.reader, self._table.teacher.take_guided)
