"""Which examples to believe, and what they say about a thing. It sees no pixels."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ...odds import Features, Weights, chance
from ...reading import Array
from ..finding import Recall
from .gallery import same_face

MOST_OF_A_VALUE = 10
ONE_TAP = 0.85
LIMIT = 8  # of log odds
VALUES = np.arange(1, 7)


@dataclass(frozen=True)
class Memory:
    """Each array has a number for each example that is likelier right than wrong."""

    kept: Array  # their indices among all
    values: Array
    trust: Array  # the chance that the value is right
    usual: Array  # how like their prints are to others of their value

    @classmethod
    def of(cls, values: Array, trust: Array, same: Array, prints: Array) -> "Memory":
        """`same` and `prints` compare each die with each."""
        each = (np.flatnonzero((trust > 0.5) & (values == value)) for value in VALUES)
        kept = np.concatenate([indices[-MOST_OF_A_VALUE:] for indices in each])
        peers = (values[:, None] == values) & (same > 0) & ~np.eye(len(values), dtype=bool)
        overall = np.median([1.5, *prints[peers]])
        usual = [np.median([overall, *prints[at][peers[at]]]) for at in kept]
        return cls(kept, values[kept], trust[kept], np.array(usual))

    def recall(
        self, weights: Mapping[str, Weights], compared: dict[str, Array], faces: Array
    ) -> Recall:
        """`compared` is with the kept examples, and `faces` are the networks' beliefs."""
        best, matching, presence = self.features(weights["same face"], compared, faces)
        matches, value = chance(weights["likest example"], matching), int(self.values[best])
        unseen = np.setdiff1d(VALUES, self.values)
        guess = value if matches > 0.5 or not len(unseen) else int(unseen[0])
        return Recall(value, matches * float(self.trust[best]), guess, presence)

    def features(
        self, weights: Weights, compared: dict[str, Array], faces: Array
    ) -> tuple[int, Features, Features]:
        """The likest example; the features for "it shows that face"; those for "it is a die"."""
        same, prints = same_face(weights, compared), compared["print"]
        best = int(same.argmax())
        value, top = self.values[best], same[best]
        ours = self.values == value
        lead = top - same[~ours].max(initial=min(top, -LIMIT))
        unread = 1 - float(faces[value - 1])
        matching = {
            "likest": _limited(top),
            "lead": math.log1p(lead),
            "narrow lead": unread * math.exp(-lead),
            "print as usual": unread * min(prints[best] - self.usual[best], 0),
            "every face is known": unread * (len({*self.values}) == len(VALUES)),
            "read otherwise": unread - float(faces[6]),
            "without pips": float(faces[6]),
        }
        look = compared["other colour"] + compared["other size"]
        presence = {
            "taught face": _limited(top),
            "taught print": float(prints.max()),
            "other colour": min(float(compared["other colour"].min()), 0.6),
            "other size": min(float(compared["other size"].min()), 0.6),
            "just like one": math.exp(-5 * look.min()),
        }
        return best, matching, presence


def witnesses(throws: Array, values: Array, beliefs: Array, same: Array) -> list[Features]:
    """For each example, the features for "its value is right"."""
    same = np.where(throws[:, None] == throws, -np.inf, same)
    # Of two dice that are like this one, the far less like is probably another face.
    alike = 1 / (1 + np.exp(np.maximum(same.max(axis=1, keepdims=True) - 4, 0) - same))
    alike = np.where(values[:, None] == values, 1, -1) * np.nan_to_num(alike)
    agreeing, against = alike.clip(0).sum(axis=1), (-alike).clip(0).sum(axis=1)
    read = beliefs[np.arange(len(values)), values - 1]
    read_otherwise = beliefs[:, :6].sum(axis=1) - read
    borne_out = (read > 0.5) | (agreeing > 0.5)
    rivals = ((values[:, None] == values) & borne_out & (alike < 0.2)).sum(axis=1) - borne_out
    twins = _twins(throws, values, read > 0.5)
    return [
        {
            "read so": read[at],
            "read otherwise": read_otherwise[at],
            "seconded": min(agreeing[at], 1),
            "seconded again": math.log(max(agreeing[at], 1)),
            "disputed": (1 - read[at]) * against[at] / (0.5 + against[at] + agreeing[at]),
            "value is taken": (1 - read[at]) * (rivals[at] > 0) * math.exp(-agreeing[at]),
            "last value left": len({*values[borne_out]} - {value}) == 5 and not rivals[at],
            "either way round": value in twins,
        }
        for at, value in enumerate(values)
    ]


def trust(weights: Weights, told: Features) -> float:
    """That its value is right. On one tap alone it is never enough for a sure reading."""
    is_borne_out = max(told["read so"], told["seconded"], told["last value left"]) > 0.5
    return min(chance(weights, told), 1 if is_borne_out else ONE_TAP)


def _twins(throws: Array, values: Array, is_read: Array) -> list[int]:
    """Two faces that only ever came up together could be swapped."""
    where = {value: {*throws[values == value]} for value in {*values} - {*values[is_read]}}
    return [a for a in where if any(a != b and where[a] == where[b] for b in where)]


def _limited(log_odds: float) -> float:
    return float(min(max(log_odds, -LIMIT), LIMIT))
