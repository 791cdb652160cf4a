"""A camera's last 20 seconds, in memory, for whoever reports a miss."""

from collections import deque

from vision.capture.trace import excerpt, trace_line
from vision.observation import Observation
from vision.pictures import encode_jpeg
from vision.reading import Picture

KEPT_S = 20
ROLLS_KEPT = 12
PICTURE_PX, QUALITY = 640, 70
BUSY_EVERY_S, STILL_EVERY_S = 0.19, 2.0  # between pictures


class Recorder:
    """The camera's lock guards it."""

    def __init__(self) -> None:
        self._lines, self._pictures = deque[tuple[float, bytes]](), deque[tuple[float, bytes]]()
        self._rolls: dict[int, list[bytes]] = {}  # the lines that led to each

    def add(self, seen: Observation, picture: Picture) -> None:
        if self._lines and self._lines[-1][0] == seen.time:
            return
        self._lines.append((seen.time, trace_line(seen)))
        since = seen.time - self._pictures[-1][0] if self._pictures else STILL_EVERY_S
        if since >= (BUSY_EVERY_S if seen.regions else STILL_EVERY_S):
            self._pictures.append((seen.time, encode_jpeg(picture, PICTURE_PX, QUALITY)))
        for kept in (self._lines, self._pictures):
            while kept[0][0] < seen.time - KEPT_S:
                kept.popleft()

    def note_roll(self, roll: int) -> None:
        self._rolls[roll] = [line for _, line in self._lines]
        self._rolls = dict([*self._rolls.items()][-ROLLS_KEPT:])

    def files(self, roll: int | None, with_pictures: bool) -> dict[str, bytes]:
        """A roll may be reported long after it was thrown, so it has a trace of its own."""
        files = {"last.trace": excerpt([line for _, line in self._lines])} if self._lines else {}
        if roll in self._rolls:
            files["roll.trace"] = excerpt(self._rolls[roll])
        if with_pictures:
            files |= {f"pictures/{time:09.2f}.jpg": jpeg for time, jpeg in self._pictures}
        return files
