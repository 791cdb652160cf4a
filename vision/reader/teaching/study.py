"""From examples to a lesson, and the check that it does no harm."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ...examples import CROP_PX, IN_A_CROP, Crop, Example
from ...odds import Features
from ...reading import Array, Die
from .. import upright
from ..finding import Finding
from ..quality import Quality
from ..search import Search
from ..weighing import SURE, Weighing
from .gallery import Appearance, Gallery, same_face
from .ground import Ground
from .lesson import Lesson
from .memory import Memory, trust, witnesses
from .pairing import paired
from .prints import clearest_ink

MOST_DICE, MOST_MARKS = 120, 40  # the newest count


@dataclass(frozen=True)
class Tally:
    """Of so many throws: how many were read rightly, and how many of those without a question."""

    right: int = 0
    sure: int = 0
    sure_and_wrong: int = 0


@dataclass(frozen=True)
class Check:
    """Each example read without the lesson, and with a lesson from all the other examples."""

    throws: int = 0
    before: Tally = Tally()
    after: Tally = Tally()
    marks: int = 0  # of the empty table
    known: tuple[int, ...] = ()  # the faces that the examples bear out
    doubted: tuple[int, ...] = ()  # the indices of examples that are left out, as likely wrong

    @property
    def passed(self) -> bool:
        """It does no harm, or far more good; and most of the examples agree."""
        before, after = self.before, self.after
        harm = max(after.sure_and_wrong - before.sure_and_wrong, 0)
        helps = after.right >= before.right and 4 * harm <= max(after.sure - before.sure, 0)
        return helps and len(self.doubted) <= self.throws


class Study:
    """Compares every example with every other, once."""

    def __init__(self, examples: Sequence[Example], search: Search, weighing: Weighing) -> None:
        self._weighing = weighing
        self._marks = [c for each in examples if not each.faces for c in each.crops][-MOST_MARKS:]
        dice = [
            (number, crop, face)
            for number, each in enumerate(examples)
            for crop, face in zip(each.crops, each.faces, strict=False)
        ]
        cut = dice[-MOST_DICE - 1][0] if len(dice) > MOST_DICE else -1
        dice = [die for die in dice if die[0] > cut]
        self.throws = np.array([number for number, _, _ in dice], int)
        looks = [_examined(search, crop) for _, crop, _ in dice]
        self._findings, self._things = [found for found, _ in looks], [thing for _, thing in looks]
        if not dice:
            return
        self._ink = clearest_ink([thing.print for thing in self._things])
        rows = [*map(Gallery(self._things, self._ink).compare, self._things)]
        self.compared = {name: np.array([row[name] for row in rows]) for name in rows[0]}
        same = same_face(weighing.weights["same face"], self.compared)
        self._same, self._beliefs = (same + same.T) / 2, np.array([t.faces for t in self._things])
        self.values = paired(self.throws, [die[2] for die in dice], self._beliefs, self._same)

    def lesson(self) -> Lesson:
        weights, ground = self._weighing.weights, Ground(self._marks)
        if (memory := self._memory(np.arange(len(self.throws)))) is None:
            return Lesson(weights, ground, None)
        fewest = int(np.unique(self.throws, return_counts=True)[1].min())
        gallery = Gallery([self._things[at] for at in memory.kept], self._ink)
        return Lesson(weights, ground, (gallery, memory), fewest)

    def check(self) -> Check:
        if not len(self.throws):
            return Check(marks=len(self._marks))
        trusted = self._trust(np.arange(len(self.throws)))
        known, doubted = np.unique(self.values[trusted > SURE]), self.throws[trusted <= 0.5]
        before, after = [], []
        for throw in np.setdiff1d(self.throws, doubted):
            ours = np.flatnonzero(self.throws == throw).tolist()
            memory = self._memory(np.flatnonzero(self.throws != throw))
            before.append(([self._read(at, None) for at in ours], self.values[ours]))
            after.append(([self._read(at, memory) for at in ours], self.values[ours]))
        lists = tuple(known.tolist()), tuple(np.unique(doubted).tolist())
        return Check(len(before), _tally(before), _tally(after), len(self._marks), *lists)

    def witnesses(self, among: Array) -> list[Features]:
        each = (part[among] for part in (self.throws, self.values, self._beliefs))
        throws, values, beliefs = each
        return witnesses(throws, values, beliefs, self._same[np.ix_(among, among)])

    def _trust(self, among: Array) -> Array:
        weights = self._weighing.weights["right label"]
        return np.array([trust(weights, told) for told in self.witnesses(among)])

    def _memory(self, among: Array) -> Memory | None:
        if not len(among):
            return None
        same, prints = (each[np.ix_(among, among)] for each in (self._same, self.compared["print"]))
        memory = Memory.of(self.values[among], self._trust(among), same, prints)
        return replace(memory, kept=among[memory.kept]) if len(memory.kept) else None

    def _read(self, at: int, memory: Memory | None) -> Die:
        found = self._findings[at]
        if memory:
            compared = {name: rows[at, memory.kept] for name, rows in self.compared.items()}
            found = found.with_recall(memory.recall(self._weighing.weights, compared, found.faces))
        quality, ways = Quality((CROP_PX, CROP_PX), 255), upright.settled(0)
        return self._weighing.die(found, 1, [found], quality, ways)


@lru_cache(maxsize=4 * MOST_DICE)  # each confirmation starts a study, of nearly the same crops
def _examined(search: Search, crop: Crop) -> tuple[Finding, Appearance]:
    picture = crop.picture()
    found = search.at(picture, IN_A_CROP, crop.up)
    return found, Appearance.of(picture, found, IN_A_CROP, crop.size)


def _tally(results: list[tuple[list[Die], Array]]) -> Tally:
    right = np.array(
        [sorted(d.value for d in dice) == sorted(faces) for dice, faces in results], bool
    )
    asked = ("unclear", "unknown_face")  # no lesson can help a die that is tilted or covered
    sure = np.array([all(die.doubt not in asked for die in dice) for dice, _ in results], bool)
    return Tally(int(right.sum()), int((right & sure).sum()), int((~right & sure).sum()))
