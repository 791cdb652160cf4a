"""Time on a box whose date may be wrong, and may jump."""

import time
from dataclasses import dataclass

NIGHTS_REST_S = 6 * 3600


@dataclass(frozen=True)
class Moment:
    wall: float
    steady: float | None = None  # unknown for a moment from before this process


class Clock:
    """Measures by the steady clock where it can, so that a jump of the date disturbs nothing."""

    def __init__(self) -> None:
        self.is_set = False
        self._told: Moment | None = None

    def steady(self) -> float:
        return time.monotonic()

    def wall(self) -> float:
        return self._told.wall + self.since(self._told) if self._told else time.time()

    def now(self) -> Moment:
        return Moment(self.wall(), self.steady())

    def since(self, moment: Moment) -> float:
        if moment.steady is None:
            return self.wall() - moment.wall
        return self.steady() - moment.steady

    def set(self, wall: float) -> None:
        """Takes a browser's word for the date: an offline Pi has no other way to learn it."""
        self._told, self.is_set = Moment(wall, self.steady()), True
