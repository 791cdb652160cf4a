"""A table's camera: one sender at a time, be it the box's own or a phone, through one tracker."""

import logging
import threading
from contextlib import suppress

from mexico import IllegalAction, Roll
from vision import Box, Frame, Push, Reader, SourceError, Throw, Tracker
from vision.capture.feed import Feed
from vision.capture.sources import public_name
from vision.drawing import annotated, keepsake
from vision.pictures import encode_jpeg
from vision.reader.tilt import CLEARLY_TILTED
from vision.reading import Picture

from ..errors import Refusal
from ..system.clock import Clock
from .commands import SeenPush, SeenThrow
from .table import Table

LOST_AFTER_S = 3
FREE_AFTER_S = 15  # a silent phone keeps its place this long, then any camera may have it
STALE_FOR_S = 2  # a frame stamped this little before the last was overtaken on its way
PREVIEW_PX = 640
OWN = "own"  # the sender that is the box's own camera; phones' ids all have a prefix

log = logging.getLogger("mexico")


class Camera:
    def __init__(self, table: Table, reader: Reader, clock: Clock) -> None:
        self._table, self._reader, self._clock = table, reader, clock
        self._tracker = Tracker(reader)
        self._lock = threading.RLock()
        self._sender: str | None = None
        self._heard = 0.0
        self._frame: Frame | None = None
        self._preview: bytes | None = None
        self._feed: Feed | None = None
        self._watcher: threading.Thread | None = None
        self.problem: str | None = None  # why the box's own camera gives nothing

    @property
    def source(self) -> str:
        return self._feed.source if self._feed else "none"

    def watch(self, source: str) -> None:
        """Makes that the box's own camera at this table; "none" lets go of it."""
        if source == self.source:
            return
        if self._feed and self._watcher:
            self._feed.close()
            self._watcher.join(5)
        self._feed, self.problem = None if source == "none" else Feed(source), None
        if self._feed:
            self._watcher = threading.Thread(target=self._follow, args=[self._feed], daemon=True)
            self._watcher.start()

    def offer(self, sender: str, picture: Picture, time: float | None, take_over: bool) -> None:
        """A frame from a phone. `time` is when it was taken, in seconds on the phone's clock."""
        frame = Frame(self._clock.steady() if time is None else time, picture)
        if not self._see(f"phone/{sender}", frame, take_over):
            raise Refusal("camera_taken")

    def release(self, sender: str) -> None:
        self._release(f"phone/{sender}", "none")

    def read_photo(self, picture: Picture) -> SeenThrow:
        reading = self._reader.read(picture)
        dice = sorted(reading.dice, key=lambda die: (die.doubt is not None, -die.confidence))[:2]
        if len(dice) < 2:
            raise Refusal("not_two_dice", count=len(dice))
        dice.sort(key=lambda die: -die.value)
        doubt = "extra_die" if len(reading.dice) > 2 else reading.doubt
        void = any(die.tilt > CLEARLY_TILTED for die in dice)
        jpeg = encode_jpeg(keepsake(picture, dice), PREVIEW_PX)
        return SeenThrow(Roll(dice[0].value, dice[1].value), "photo", doubt, void, jpeg)

    def preview(self) -> bytes | None:
        """The newest frame with its dice marked. It is drawn only on request, and never stored."""
        with self._lock:
            if self._frame and not self._preview:
                marked = annotated(self._frame.picture, self._tracker.dice)
                self._preview = encode_jpeg(marked, PREVIEW_PX, quality=65)
            return self._preview

    def tidy(self) -> None:
        with self._lock:
            silent = self._clock.steady() - self._heard
            if self._sender and silent > FREE_AFTER_S:
                self._release(self._sender, "lost")
            elif self._sender and silent > LOST_AFTER_S:
                self._forget("lost")

    def _follow(self, feed: Feed) -> None:
        ever_seen = False
        for news in feed:
            if isinstance(news, SourceError):
                self._report(str(news), "lost" if ever_seen or feed.source != "auto" else "none")
                continue
            if self.problem or not ever_seen:
                log.info("Table %s is watching %s.", self._table.name, public_name(feed.source))
            ever_seen, self.problem = True, None
            try:
                self._see(OWN, news, take_over=False)
            except Exception:  # one bad frame must not blind the table for the night
                log.exception("A frame could not be handled.")
                self._release(OWN, "lost")
        self._release(OWN, "none")

    def _report(self, problem: str, state: str) -> None:
        if self.problem is None:
            log.warning(
                "Table %s: %s. Use a phone, or enter rolls by hand.", self._table.name, problem
            )
            self._release(OWN, state)
        self.problem = problem

    def _see(self, sender: str, frame: Frame, take_over: bool) -> bool:
        with self._lock:
            if self._sender not in (None, sender) and not take_over:
                return False
            if self._clock.steady() - self._heard > LOST_AFTER_S or self._sender != sender:
                self._frame = None
                self._tracker.reset()
            if self._frame and 0 <= self._frame.time - frame.time < STALE_FOR_S:
                return True
            self._sender, self._heard = sender, self._clock.steady()
            self._frame, self._preview = frame, None
            area = Box(*self._table.record.settings.area)
            if area != self._tracker.area:
                self._tracker = Tracker(self._reader, area=area)
            self._pass_on(self._tracker.feed(frame))
            self._table.show_camera(self._tracker.status, OWN if sender == OWN else "phone")
            return True

    def _pass_on(self, event: Throw | Push | None) -> None:
        with suppress(Refusal, IllegalAction):  # a camera cannot be answered
            if isinstance(event, Throw):
                jpeg = encode_jpeg(event.picture, PREVIEW_PX)
                dice = Roll(*event.dice)
                self._table.submit(SeenThrow(dice, "camera", event.doubt, event.void, jpeg))
            elif isinstance(event, Push):
                self._table.submit(SeenPush())

    def _release(self, sender: str, state: str) -> None:
        with self._lock:
            if self._sender in (None, sender):
                self._sender = None
                self._forget(state)

    def _forget(self, state: str) -> None:
        self._frame = self._preview = None
        self._tracker.reset()
        self._table.show_camera(state, None)
