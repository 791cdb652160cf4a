"""From a picture to its dice, and whether to vouch for them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from . import quality
from .errors import PictureError
from .faces import FaceReader, View
from .locator import Candidate, Locator
from .reading import Array, Box, Die, Doubt, Picture, Reading

# All are beliefs from 0 to 1 unless they say otherwise, and were chosen on the dev photos.
WORTH_A_SECOND_VIEW = 0.1
IS_A_DIE = 0.5
NEARLY_A_DIE = 0.2
SURE_OF_VALUE = 0.9  # in every view
SURE_OF_PLACE = 0.35  # the locator's score
MAYBE_TILTED = 0.5
MAYBE_COVERED = 0.5
SAME_DIE = 0.45  # overlap of two boxes
PART_OF_A_DIE = 0.75  # share of the smaller box that lies in the larger
CUT_BY = 0.04  # share of a box's length that lies outside the picture
SMALLEST_SURE_PX = 18


@dataclass
class Finding:
    """A candidate, and every view taken of it."""

    candidate: Candidate
    views: list[View]

    @property
    def box(self) -> Box:
        return self.views[-1].box

    @property
    def beliefs(self) -> Array:
        return np.asarray(sum(view.beliefs for view in self.views) / len(self.views))

    @property
    def value(self) -> int:
        return int(self.beliefs[1:].argmax()) + 1

    @property
    def presence(self) -> float:
        """The belief that it is a die: both networks' odds, multiplied."""
        beliefs, placed = self.beliefs, self.candidate.score
        # A die shows one face. Belief spread thinly over all six comes from a blot.
        seen = float(beliefs[1:].max()) ** 2
        for_it, against = seen * placed**2, (float(beliefs[0]) + 0.03) * (1 - placed) ** 2
        return for_it / (for_it + against)

    @property
    def views_agree(self) -> bool:
        value = self.value
        return all(v.beliefs[value] > SURE_OF_VALUE and len(v.pips) == value for v in self.views)


class Reader:
    """Finds the pip dice in a picture. One reader may serve several threads at once."""

    def __init__(self, threads: int = 1, models: Path | None = None) -> None:
        """`models` is a folder to take the ONNX files from, in place of the shipped ones."""
        self._locator, self._faces = Locator(threads, models), FaceReader(threads, models)

    def read(self, picture: Picture) -> Reading:
        findings = _distinct(self._examine(picture))
        dice = _dice(findings, picture)
        doubt: str | None = next((die.doubt for die in dice if die.doubt), None)
        if not doubt and len(findings) > len(dice):
            doubt = "maybe_more"
        return Reading(dice, doubt or quality.hindrance(picture, dice))

    def find(self, picture: Picture) -> tuple[Die, ...]:
        """The same dice as `read` gives, without its opinion of the picture as a whole."""
        return _dice(_distinct(self._examine(picture)), picture)

    def _examine(self, picture: Picture) -> list[Finding]:
        if picture.shape[2:] != (3,) or picture.dtype != np.uint8 or not picture.size:
            raise PictureError("a picture must be height x width x BGR, with 8 bits")
        candidates = self._locator.find(picture)
        views = self._faces.view(picture, [candidate.box for candidate in candidates])
        findings = [Finding(found, [view]) for found, view in zip(candidates, views, strict=True)]
        findings = [found for found in findings if found.presence > WORTH_A_SECOND_VIEW]
        self._view_again(picture, findings, mirrored=True, zoom=1)
        disputed = [found for found in findings if not found.views_agree]
        self._view_again(picture, disputed, mirrored=False, zoom=1.1)
        self._view_again(picture, disputed, mirrored=True, zoom=0.92)
        return findings

    def _view_again(
        self, picture: Picture, findings: list[Finding], mirrored: bool, zoom: float
    ) -> None:
        views = self._faces.view(picture, [found.box for found in findings], mirrored, zoom)
        for found, view in zip(findings, views, strict=True):
            found.views.append(view)


def _distinct(findings: list[Finding]) -> list[Finding]:
    """Those that are at least nearly a die, and no part or double of a likelier one."""
    kept: list[Finding] = []
    for found in sorted(findings, key=lambda found: -found.presence):
        if found.presence > NEARLY_A_DIE and not any(_same(found.box, k.box) for k in kept):
            kept.append(found)
    return kept


def _same(first: Box, second: Box) -> bool:
    inside = first.shared_area(second) / min(first.area, second.area)
    return first.overlap(second) > SAME_DIE or inside > PART_OF_A_DIE


def _dice(findings: list[Finding], picture: Picture) -> tuple[Die, ...]:
    dice = [_as_die(found, picture) for found in findings if found.presence > IS_A_DIE]
    return tuple(sorted(dice, key=lambda die: die.box.x))


def _as_die(found: Finding, picture: Picture) -> Die:
    tilt = sum(view.tilted for view in found.views) / len(found.views)
    doubt, confidence = _doubt(found, picture, tilt), float(found.beliefs[found.value])
    return Die(found.value, confidence, found.box, doubt, found.views[-1].pips, tilt)


def _doubt(found: Finding, picture: Picture, tilt: float) -> Doubt | None:
    box, (height, width) = found.box, picture.shape[:2]
    outside = max(-box.x, -box.y, box.x + box.width - width, box.y + box.height - height)
    if outside > CUT_BY * box.size:
        return "cut"
    if max(view.covered for view in found.views) > MAYBE_COVERED:
        return "covered"
    if tilt > MAYBE_TILTED:
        return "tilted"
    if found.views_agree and found.candidate.score > SURE_OF_PLACE and box.size > SMALLEST_SURE_PX:
        return None
    return "unclear"
