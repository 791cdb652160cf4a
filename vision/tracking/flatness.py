"""How flat dice look at this table. Against that, a tilted one stands out."""

from collections import deque
from collections.abc import Iterable

import numpy as np

from .tracks import Track

REMEMBERED = 24  # dice
STIFFNESS = 30  # in squared lengths of a die, so that a few close dice set no fan


class Flatness:
    def __init__(self) -> None:
        self._dice: deque[tuple[complex, complex]] = deque(maxlen=REMEMBERED)

    @property
    def experience(self) -> float:
        """From 0 to 1."""
        return len(self._dice) / (len(self._dice) + 3)

    def learn(self, dice: Iterable[Track]) -> None:
        self._dice += [(die.place, complex(*die.sighting.normal)) for die in dice]

    def askew(self, die: Track) -> float:
        """How far its normal is from the usual one there. Perspective fans normals outwards."""
        if not self._dice:
            return 0
        places, normals = np.array(self._dice).T
        steps, turns = (places - places.mean()) / die.size, normals - normals.mean()
        fan = (steps.conj() * turns).real.sum() / ((np.abs(steps) ** 2).sum() + STIFFNESS)
        usual = normals.mean() + fan * (die.place - places.mean()) / die.size
        return float(abs(complex(*die.sighting.normal) - usual))
