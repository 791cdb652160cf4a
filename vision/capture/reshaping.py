"""Notices that a video stream may have changed shape, as when a phone turns to portrait.

OpenCV squashes every frame into the first one's size and keeps the new size to itself. Only a
new connection shows it. That takes a second or two, so it is made on suspicion, and on the side.
"""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

import cv2

from ..reading import Picture
from ..scaling import resized

Connection = TypeVar("Connection")
THUMBNAIL = 32, 18
ALIKE = 0.5  # the correlation of two views of one table, at least; a change of light keeps it


class ShapeWatch(Generic[Connection]):
    def __init__(self, reconnect: Callable[[], Connection | None]) -> None:
        """`reconnect` gives a new connection if that has another shape."""
        self._reconnect = reconnect
        self._last: Picture | None = None
        self._after_key_frame = self._suspect = self._asking = False
        self._answers: list[Connection | None] = []

    def key_frame(self) -> None:
        """The shape can change only at one of these."""
        self._after_key_frame = True

    def see(self, decode: Callable[[], Picture]) -> Picture:
        """Decodes a frame, and passes it on."""
        picture = decode()
        if self._after_key_frame and self._last is not None:
            small = [resized(each, *THUMBNAIL) for each in (self._last, picture)]
            likeness = cv2.matchTemplate(small[0], small[1], cv2.TM_CCOEFF_NORMED).item()
            self._suspect |= likeness < ALIKE
        self._last, self._after_key_frame = picture, False
        return picture

    def poll(self) -> Connection | None:
        """The new connection, once there is one. It never waits."""
        if self._answers:
            self._asking = False
            return self._answers.pop()
        if self._suspect and not self._asking:
            self._suspect, self._asking = False, True
            threading.Thread(target=self._ask, name="reshape", daemon=True).start()
        return None

    def _ask(self) -> None:
        self._answers.append(self._reconnect())
