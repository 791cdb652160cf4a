"""A source that looks after itself: only its newest frame is kept, and it reopens when lost."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing

import numpy as np

from ..errors import SourceError
from .sources import Frame, Frames, is_live, open_source, public_name

RETRY_EVERY_S = 2.0
SILENT_FOR_S = 3.0
FIRST_FRAME_S = 12.0  # cameras and streams are slow to open
FROZEN_FOR_S = 10.0  # a real sensor's noise never repeats; a stuck driver's picture does


class Feed:
    """Iterating gives each newest frame, or a `SourceError` whenever the camera is lost.

    A live source is reopened until `close`. A video file plays once, at its own speed.
    """

    def __init__(self, source: str, opener: Callable[[str], Frames] = open_source) -> None:
        self.source, self._opener = source, opener
        self._closed, self._news = threading.Event(), threading.Condition()
        self._newest: Frame | SourceError | None = None
        self._ended = False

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
                yield newest or SourceError(f"the camera {public_name(self.source)} is silent")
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
                self._closed.wait(RETRY_EVERY_S)
        self._end()

    def _relay_live(self, frames: Frames) -> None:
        changed: Frame | None = None
        for frame in frames:
            if self._closed.is_set():
                return
            if changed is None or not _identical(changed, frame):
                changed = frame
            elif frame.time - changed.time > FROZEN_FOR_S and "://" not in self.source:
                raise SourceError(f"the camera {self.source} is frozen")
            self._offer(frame)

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


def _identical(first: Frame, second: Frame) -> bool:
    """A capped lens is black and noiseless too, but is not frozen."""
    sample = second.picture[::16, ::16]
    return np.array_equal(first.picture[::16, ::16], sample) and bool(np.ptp(sample) > 8)


def lasting_frames(source: str, on_lost: Callable[[SourceError], None]) -> Frames:
    """Every frame of a file, at full speed; or a live source's newest, through any outage.

    A source that never gave a frame raises `SourceError`. After an outage, time has jumped, so
    that a tracker starts afresh.
    """
    if not is_live(source):
        yield from open_source(source)
        return
    began, last, offset, lost = time.monotonic(), None, 0.0, False
    for news in Feed(source):
        if isinstance(news, Frame):
            if lost and last is not None:
                offset = max(time.monotonic() - began, last + SILENT_FOR_S) - news.time
            last, lost = news.time + offset, False
            yield Frame(last, news.picture)
        elif last is None:
            raise news
        elif not lost:
            lost = True
            on_lost(news)
