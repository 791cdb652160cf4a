"""Turns frames into throws. All times are the frames' own, in seconds.

frame -> observer -> observation -> tracks -> rests -> features -> decision
         (pixels)    (plain data)   (pure from here on, so it runs from a trace too)
"""

import math
from dataclasses import replace
from typing import Literal

from ..capture.sources import Frame
from ..capture.trace import TracedFrame
from ..observation import Observation
from ..reader import Reader
from ..reader.reader import checked
from ..reader.runtime import open_weights
from ..reading import Box, Die, Picture
from .advice import Advice, Cause
from .decision import Verdict, decide
from .events import Push, State, Throw
from .observer import Observer
from .rests import Rest, Rests

Status = Literal["ready", "moving", "one_die", "dark", "blurred", "small"] | Cause
STILL_AFTER_S, STILL_INTERVAL_S = 3.0, 0.12
WHOLE_PICTURE = Box(0, 0, 1, 1)


class Tracker:
    """Feed it every frame of one camera. `area` is the part to watch, in fractions of a frame."""

    def __init__(self, reader: Reader, dice: int = 2, area: Box = WHOLE_PICTURE) -> None:
        self._reader, self._count, self.area = reader, dice, area
        self._weights = open_weights("tracker", reader.models)
        self.cup = False  # whether this table is known to throw with a cup
        self.keep = False  # whether one die may be left lying while the other is thrown
        self.reset()

    def interrupt(self) -> None:
        """Says that frames were lost, or that the next ones may come from another camera."""
        self._observer.interrupt()

    def expect_any_face(self) -> None:
        """Says that the dice may have no pips. Otherwise it waits to see such a face roll."""
        self._rests.any_face = True

    def reset(self) -> None:
        """Forgets the table, so that the dice in the next frame are no throw."""
        self._observer, self._rests = Observer(self._reader), Rests(self._count)
        self._corner, self._stirred_at, self._is_still = (0, 0), -math.inf, False
        self.observation: Observation | None = None  # the latest
        self.advice = Advice()

    @property
    def dice(self) -> tuple[Die, ...]:
        """Those in view."""
        left, top = self._corner
        return tuple(
            replace(die, box=die.box._replace(x=die.box.x + left, y=die.box.y + top), pips=())
            for die in self._observer.dice
        )

    @property
    def up(self) -> int:
        """The likeliest way up, in quarter turns clockwise from the top of the picture."""
        return self._observer.up

    def interval(self) -> float:
        """The seconds between frames that it needs now. Those between need not be decoded."""
        return STILL_INTERVAL_S if self._is_still else 0

    @property
    def state(self) -> State:
        rests = self._rests
        if rests.is_waking or rests.is_held:
            return State.STARTING if rests.is_waking else State.HELD
        return State.MOVING if rests.is_moving else State.READY

    @property
    def status(self) -> Status:
        """What to tell the person who aims the camera."""
        if self.observation and self.observation.trouble:
            return self.observation.trouble
        if self.state in (State.MOVING, State.HELD):
            return "moving"
        return "one_die" if self._rests.is_short else self.advice.pressing or "ready"

    def feed(self, frame: Frame) -> Throw | Push | None:
        picture = self.watched(checked(frame.picture))
        seen = (
            replace(frame.observation, time=frame.time)
            if isinstance(frame, TracedFrame)
            else self._observer.observe(picture, frame.time)
        )
        if seen is None:
            return None
        self.observation = seen
        if seen.regions or seen.afresh:
            self._stirred_at = seen.time
        self._is_still = seen.time - self._stirred_at > STILL_AFTER_S
        rest = self._rests.step(seen)
        if not isinstance(frame, TracedFrame):
            self.advice.see(seen, picture, self._rests.is_short)
        if rest is None:
            return None
        verdict = decide(rest, self._weights, self.cup, self.keep)
        if verdict.kind in ("push", "nothing"):
            return Push(rest.time) if verdict.kind == "push" else None
        self.advice.note_throw([die.box for die in rest.sightings], not verdict.doubt, picture)
        return _throw(rest, verdict, picture, self.up)

    def watched(self, picture: Picture) -> Picture:
        """The part of it that is in the `area`."""
        (height, width), (x, y, across, down) = picture.shape[:2], self.area
        left, top = self._corner = min(int(x * width), width - 1), min(int(y * height), height - 1)
        right, bottom = math.ceil((x + across) * width), math.ceil((y + down) * height)
        return picture[top : max(bottom, top + 1), left : max(right, left + 1)]


def _throw(rest: Rest, verdict: Verdict, picture: Picture, up: int) -> Throw:
    throw = Throw.of(rest.time, rest.sightings, verdict.doubt, picture, up)
    kept = rest.sightings[-1].value if rest.unmoved == 1 else None
    return replace(throw, void=verdict.void, counts=verdict.kind == "throw", kept=kept)
