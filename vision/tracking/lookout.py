"""Decides which frames are worth the networks' time, and how much of it."""

import math
import statistics
from collections import deque
from typing import Literal

from ..capture.sources import Frame
from ..reader import Reader, quality
from ..reader.finding import LIKE_SIZE
from ..reading import Box, Die, Picture
from .arrivals import arrivals
from .glance import Glance
from .thumbnails import has_changed, thumbnail

LOOK_EVERY_S = 0.11  # while the picture changes; a rest of half a second gets four looks
SURVEY_EVERY_S = 1.5  # a hand-held picture is never calm, and must be surveyed all the same
SEARCH_EVERY_S = 12.0
EARLIER_EVERY_S, SETTLING_S = 0.5, 0.6  # for the glances that arrivals are seen against
SMALLEST_DIE_PX = 22

Trouble = Literal["dark", "blurred", "small"]


class Lookout:
    """Looks only for dice of the size last seen, and surveys all sizes when that finds too few."""

    def __init__(self, reader: Reader, count: int, area: Box) -> None:
        self._reader, self._count, self._area = reader, count, area
        self.glance: Glance | None = None
        self.trouble: Trouble | None = None
        self._die_px: float | None = None
        self._surveyed_at = self._searched_at = -math.inf
        self._owes_a_survey = False
        self._earlier: deque[Glance] = deque(maxlen=6)
        self._suspects: list[Box] = []
        self._lingered = False  # a die has been seen twice in one place

    def look(self, frame: Frame, dice_are_settling: bool) -> Glance | None:
        last = self.glance
        if last and frame.time - last.time < LOOK_EVERY_S:
            return None
        small = thumbnail(frame.picture)
        calm = not (last and has_changed(self._in_area(last.small), self._in_area(small)))
        if last and calm and not (dice_are_settling or self._owes_a_survey):
            return None
        overdue = frame.time - self._surveyed_at > SURVEY_EVERY_S
        surveying = last is None or (self._owes_a_survey and (calm or overdue))
        hurried = not (surveying or calm or dice_are_settling or (last and last.dice))
        scale = small.shape[1] / frame.picture.shape[1]
        if surveying or dice_are_settling:
            self._suspects = self._suspect(Glance(frame.time, small, scale, ()), surveying)
        suspects = self._suspects if surveying or dice_are_settling else []
        die_px = self._size_to_expect(frame.time) if surveying else self._die_px
        dice = self._find(frame.picture, die_px, hurried, suspects)
        if not surveying or any(not die.doubt and self._is_usual(die) for die in dice):
            dice = tuple(die for die in dice if not die.doubt or self._is_usual(die))
        if sure := [die.box.size for die in dice if not die.doubt]:
            self._die_px = statistics.median(sure)
        before = last.dice if last else ()
        self._lingered = any(a.box.dice_from(b.box) < 0.3 for a in dice for b in before)
        if surveying:
            self._surveyed_at = frame.time
        self._owes_a_survey = not surveying and len(sure) < self._count
        self.trouble = self._find_trouble(frame.picture, small, dice, surveying)
        self.glance = Glance(frame.time, small, scale, dice, calm)
        if not self._earlier or frame.time - self._earlier[-1].time > EARLIER_EVERY_S:
            self._earlier.append(self.glance)
        return self.glance

    def _size_to_expect(self, time: float) -> float | None:
        """A table that seems empty nearly always is, so it is seldom searched at every scale."""
        if self.glance and not self.glance.dice and time - self._searched_at < SEARCH_EVERY_S:
            return self._die_px
        self._searched_at = time
        return None

    def _is_usual(self, die: Die) -> bool:
        return not self._die_px or LIKE_SIZE[0] < die.box.size / self._die_px < LIKE_SIZE[1]

    def _suspect(self, now: Glance, surveying: bool) -> list[Box]:
        """Places to examine whatever the locator says. Settling dice keep theirs."""
        last = self.glance
        if not (last and self._die_px):
            return []
        if surveying or (self._owes_a_survey and self._lingered):
            earlier = [glance for glance in self._earlier if now.time - glance.time > SETTLING_S]
            found = [die.box for die in last.dice if die.doubt]
            return arrivals(now, earlier[-3:], self._die_px) + found
        return [die.box for die in last.dice] if self._suspects else []

    def _find(
        self, picture: Picture, die_px: float | None, hurried: bool, suspects: list[Box]
    ) -> tuple[Die, ...]:
        (height, width), (x, y, across, down) = picture.shape[:2], self._area
        return tuple(
            die
            for die in self._reader.find(picture, die_px, hurried, suspects)
            if 0 <= die.box.centre[0] / width - x <= across
            and 0 <= die.box.centre[1] / height - y <= down
        )

    def _find_trouble(
        self, picture: Picture, small: Picture, dice: tuple[Die, ...], surveying: bool
    ) -> Trouble | None:
        if quality.is_dark(self._in_area(small)):
            return "dark"
        if dice and max(die.box.size for die in dice) < SMALLEST_DIE_PX:
            return "small"
        suspect = all(die.doubt for die in dice) and (surveying or self.trouble == "blurred")
        return "blurred" if suspect and quality.is_blurred(picture) else None

    def _in_area(self, picture: Picture) -> Picture:
        (height, width), (x, y, across, down) = picture.shape[:2], self._area
        rows = slice(int(y * height), math.ceil((y + down) * height) + 1)
        return picture[rows, int(x * width) : math.ceil((x + across) * width) + 1]
