"""A source that looks after itself: only its newest frame is kept, and it reopens when lost."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial

import numpy as np

from ..errors import SourceError
from ..reading import Picture
from .frames import Frame, Frames, Interval
from .names import public_name
from .sources import is_live, open_source

RETRY_EVERY_S = 2.0
SILENT_FOR_S = 3.0
FIRST_FRAME_S = 12.0  # cameras and streams are slow to open
FROZEN_FOR_S = 10.0  # a real sensor's noise never repeats; a stuck driver's picture does
STREAM_FROZEN_FOR_S = 20.0  # a video encoder may repeat a still picture until its next key frame


class Feed:
    """Iterating gives each newest frame, or a `SourceError` whenever the camera is lost.

    A live source is reopened until `close`, and its times go on across an outage, which shows as
    a gap. A video file plays once, at its own speed. `interval` is as for `open_source`, and is
    called on another thread.
    """

    def __init__(
        self,
        source: str,
        opener: Callable[[str], Frames] | None = None,
        interval: Interval | None = None,
    ) -> None:
        self.source, self._name = source, public_name(source)
        self._opener = opener or partial(open_source, interval=interval)
        self._closed, self._news = threading.Event(), threading.Condition()
        self._newest: Frame | SourceError | None = None
        self._ended = False
        self._last: tuple[float, float] | None = None  # the last frame's time, and when it came
        self._frozen_on: Picture | None = None

    def __iter__(self) -> Iterator[Frame | SourceError]:
        # Capture can block for good inside a driver, so it has a thread of its own.
        capture = threading.Thread(target=self._capture, name="capture", daemon=True)
        capture.start()
        patience = FIRST_FRAME_S
        try:
            while not self._closed.is_set():
                with self._news:
                    self._news.wait_for(lambda: self._newest or self._ended, patience)
                    newest, self._newest = self._newest, None
                patience = SILENT_FOR_S
                if newest is None and self._ended:
                    return
                yield newest or SourceError(f"the camera {self._name} is silent")
        finally:
            self.close()
            capture.join(1)

    def close(self) -> None:
        self._closed.set()
        self._end()

    def _end(self) -> None:
        with self._news:
            self._ended = True
            self._news.notify()

    def _capture(self) -> None:
        live = is_live(self.source)
        while not self._closed.is_set():
            try:
                with closing(self._opener(self.source)) as frames:
                    self._relay_live(frames) if live else self._play(frames)
                break
            except SourceError as error:
                self._offer(error)
            except Exception as error:  # whatever a driver raises; its text may hold a password
                self._offer(SourceError(f"the camera {self._name} failed: {_kind(error)}"))
                if not live:
                    break
            self._closed.wait(RETRY_EVERY_S)
        self._end()

    def _relay_live(self, frames: Frames) -> None:
        frozen = SourceError(f"the camera {self._name} is frozen")
        limit = STREAM_FROZEN_FOR_S if "://" in self.source else FROZEN_FOR_S
        changed: Frame | None = None
        for frame in self._continued(frames):
            if self._closed.is_set():
                return
            if changed is None or not _identical(changed.picture, frame.picture):
                changed = frame
            elif frame.time - changed.time > limit:
                self._frozen_on = frame.picture
                raise frozen
            # Reopening does not always thaw a camera. It is back once its picture changes.
            if self._frozen_on is not None and not _identical(self._frozen_on, frame.picture):
                self._frozen_on = None
            self._offer(frame if self._frozen_on is None else frozen)

    def _continued(self, frames: Frames) -> Iterator[Frame]:
        """A source's clock begins anew each time that it is opened."""
        offset = None
        for frame in frames:
            now = time.monotonic()
            if offset is None:
                offset = self._last[0] + now - self._last[1] - frame.time if self._last else 0
            self._last = frame.time + offset, now
            yield Frame(frame.time + offset, frame.picture)

    def _play(self, frames: Frames) -> None:
        start = None
        for frame in frames:
            start = time.monotonic() - frame.time if start is None else start
            if self._closed.wait(max(start + frame.time - time.monotonic(), 0)):
                return
            self._offer(frame)

    def _offer(self, news: Frame | SourceError) -> None:
        with self._news:
            self._newest = news
            self._news.notify()


def _kind(error: Exception) -> str:
    return f"{type(error).__module__}.{type(error).__name__}".removeprefix("builtins.")


def _identical(first: Picture, second: Picture) -> bool:
    """A capped lens is black and noiseless too, but is not frozen."""
    sample = second[::16, ::16]
    return np.array_equal(first[::16, ::16], sample) and bool(np.ptp(sample) > 8)


def lasting_frames(
    source: str, on_lost: Callable[[SourceError], None], interval: Interval | None = None
) -> Frames:
    """A file's frames, at full speed; or a live source's newest, through any outage.

    `on_lost` hears of each outage once. A source that never gave a frame raises `SourceError`.
    """
    if not is_live(source):
        yield from open_source(source, interval)
        return
    ever_seen = lost = False
    for news in Feed(source, interval=interval):
        if isinstance(news, Frame):
            ever_seen, lost = True, False
            yield news
        elif not ever_seen:
            raise news
        elif not lost:
            lost = True
            on_lost(news)
