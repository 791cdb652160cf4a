"""How like a thing is to each of a table's examples."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...odds import Weights
from ...reading import Array, Box, Picture
from ..finding import Finding
from .prints import SIDE_PX, Print, Prints

BODY = np.s_[SIDE_PX // 4 : -SIDE_PX // 4 : 2]  # of a print's crop: the part that is all die
UNLIKE = 0.6, 0.6, 0.6  # the usual likeness of other faces' prints, for a small gallery
BLACK = 16  # added to every level, so that noise in the dark is no large ratio


@dataclass(frozen=True, eq=False)
class Appearance:
    print: Print
    faces: Array  # the networks' beliefs
    design: Array
    colour: Array  # its dark, middle and light levels, as logarithms
    size: float  # likewise, in lengths of the picture

    @classmethod
    def of(cls, picture: Picture, found: Finding, box: Box, size: float) -> "Appearance":
        print = Print.of(picture, box, found.normal)
        levels = np.sort(print.crop[BODY, BODY].reshape(-1, 3), axis=0)
        picked = levels[[len(levels) // 10, len(levels) // 2, -len(levels) // 10]]
        colour = np.log(picked.ravel() + np.float32(BLACK))
        return cls(print, found.faces, found.design, colour, math.log(size))


class Gallery:
    def __init__(self, examples: Sequence[Appearance], ink: Array) -> None:
        self._prints = Prints([each.print for each in examples], ink)
        self._faces, self._designs, self._colours, self._sizes = (
            np.array([getattr(each, part) for each in examples])
            for part in ("faces", "design", "colour", "size")
        )

    def compare(self, thing: Appearance) -> dict[str, Array]:
        """Named features, each with one number for each example."""
        prints = self._prints.likeness(thing.print)
        without_pips = self._faces[:, -1] * thing.faces[-1]
        return {
            "print": prints,
            "print stands out": without_pips * (prints - np.quantile([*prints, *UNLIKE], 0.4)),
            "both without pips": without_pips,
            "read alike": np.log(self._faces @ thing.faces + 0.003),
            "design": self._designs @ thing.design,
            "other colour": np.abs(self._colours - thing.colour).mean(axis=1),
            "other size": np.abs(self._sizes - thing.size),
        }


def same_face(weights: Weights, compared: dict[str, Array]) -> Array:
    """The log odds of that, for each pair."""
    told = (weight * compared[name] for name, weight in weights.items() if name != "bias")
    return np.asarray(weights["bias"] + sum(told))
