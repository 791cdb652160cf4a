"""Which die of a throw shows which face. People say "53", and not which one is the 5."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ...reading import Array

NETWORKS_WORD = 3  # its weight against that of one other example
MOST_ROUNDS = 20


def paired(throws: Array, faces: Sequence[int], beliefs: Array, same: Array) -> Array:
    """A value for each die, such that dice of one value look most alike.

    Dice with one number in `throws` share out their `faces`. `same` has the log odds that two
    dice show the same, and `beliefs` what the networks read.
    """
    values, groups = np.array(faces), [np.flatnonzero(throws == n) for n in np.unique(throws)]
    read = NETWORKS_WORD * np.log(beliefs[:, :6] + beliefs[:, 6:] + 0.01)
    same = np.where(throws[:, None] == throws, 0, same.clip(-6, 6))

    # At first, a die's value is one that is in every throw that holds its like.
    likest = np.array([same[:, group].max(axis=1) for group in groups]).T
    holds = np.array([[value in values[group] for value in range(1, 7)] for group in groups])
    _share_out(values, groups, read + likest @ holds)
    for _ in range(MOST_ROUNDS):
        changed = [
            _share_out(values, [group], read + same @ np.eye(6)[values - 1]) for group in groups
        ]
        if not any(changed):
            break
    return values


def _share_out(values: Array, groups: Sequence[Array], fit: Array) -> bool:
    """Swaps values within each group for as long as that makes them fit better."""
    before, swapped = values.copy(), True
    while swapped:
        swapped = False
        for a, b in (pair for group in groups for pair in combinations(group, 2)):
            x, y = values[a] - 1, values[b] - 1
            if fit[a, y] + fit[b, x] > fit[a, x] + fit[b, y] + 1e-6:
                values[[a, b]], swapped = values[[b, a]], True
    return bool((values != before).any())
