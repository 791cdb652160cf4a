"""Ten throws that count for nothing, and a verdict on the camera."""

import statistics
from collections import Counter

from vision import Throw, Tracker
from vision.reading import Picture

from ..records.shapes import Json

THROWS = 10
QUESTIONS_ALLOWED = 1
ROOMY_PX = 40  # of a die's box: what leaves room for bad light
HELP_FOR = {
    **dict.fromkeys(["maybe_throw", "set_down", "in_hand", "cup", "unmoved"], "roll"),
    **dict.fromkeys(["cut", "missed"], "edge"),
    "gap": "network",
    "tilted": "flat",
}


class CameraCheck:
    def __init__(self) -> None:
        self._doubts: list[str | None] = []  # for each throw
        self._last: list[int] | None = None
        self._causes, self._sizes = Counter[str](), list[float]()

    @property
    def step(self) -> int:
        return len(self._doubts)

    @property
    def is_running(self) -> bool:
        return self.step < THROWS

    def see(self, tracker: Tracker, picture: Picture, throw: Throw | None) -> None:
        if throw:
            self._doubts.append(throw.doubt)
            self._last = list(throw.dice)
            trouble = tracker.observation.trouble if tracker.observation else None
            self._causes.update(filter(None, [trouble, *tracker.advice.causes]))
            self._sizes += [die.box.size for die in tracker.dice]

    def answer(self, word: str, tracker: Tracker, picture: Picture | None) -> None:
        if word == "missed" and self.is_running:
            self._doubts.append("missed")
            self._last = None
        elif word == "wrong" and self._last:
            self._doubts[-1], self._last = "wrong", None

    def as_json(self) -> Json:
        told = {"kind": "check", "steps": THROWS, "last": self._last}
        if self.is_running:
            return told
        faults = Counter(doubt for doubt in self._doubts if doubt)
        read = THROWS - faults["missed"] - faults["wrong"]
        verdict = {"read": read, "asked": faults.total() - (THROWS - read)}
        is_good = read == THROWS and verdict["asked"] <= QUESTIONS_ALLOWED
        return {**told, "verdict": {**verdict, "help": None if is_good else self._help(faults)}}

    def _help(self, faults: Counter[str]) -> str:
        """The camera's place comes first: nothing else can make up for it."""
        for cause, count in self._causes.most_common(1):
            if 3 * count >= THROWS:
                return cause
        helps = Counter(HELP_FOR.get(doubt, "teach") for doubt in faults.elements())
        best = helps.most_common(1)[0][0]
        is_far = self._sizes and statistics.median(self._sizes) < ROOMY_PX
        return "small" if best == "teach" and is_far and not faults["unknown_face"] else best
