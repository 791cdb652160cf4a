"""Whether the dice look fair, by Pearson's chi-squared test."""

from typing import Literal

FEWEST_FACES = 60
RARE_FOR_FAIR_DICE = 15.09  # five degrees of freedom: fair dice go past it once in a hundred


def verdict(faces: list[int]) -> Literal["too_few", "fair", "uneven"]:
    expected = sum(faces) / 6
    if sum(faces) < FEWEST_FACES:
        return "too_few"
    surprise = sum((count - expected) ** 2 / expected for count in faces)
    return "uneven" if surprise > RARE_FOR_FAIR_DICE else "fair"
