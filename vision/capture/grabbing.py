"""Reading from one of OpenCV's captures, whose back ends each fail in their own way."""

import time
from contextlib import suppress

import cv2

from ..errors import PictureError
from ..reading import Picture

MOST_FAILURES = 1000  # in a row. At the true end of a video they take a few milliseconds in all
FAILING_FOR_S = 2.0  # less than any time-out, so that one time-out is the end


def grab(capture: cv2.VideoCapture) -> bool:
    """Moves on to the next frame. OpenCV fails alike at a damaged one and at the end."""
    deadline = time.monotonic() + FAILING_FOR_S
    for _ in range(MOST_FAILURES):
        with suppress(cv2.error):
            if capture.grab():
                return True
        if time.monotonic() > deadline:
            break
    return False


def retrieve(capture: cv2.VideoCapture) -> Picture:
    """The frame that was grabbed. Raises `PictureError` if it is damaged."""
    with suppress(cv2.error):  # V4L2 raises on an empty frame
        good, picture = capture.retrieve()
        if good and picture is not None:
            return picture
    raise PictureError("the frame is damaged")
