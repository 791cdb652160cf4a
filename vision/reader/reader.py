"""From a picture to its dice, and whether to vouch for them."""

import math
import statistics
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..errors import PictureError
from ..reading import Box, Die, Doubt, Picture, Reading
from . import quality
from .faces import FaceReader, Pose
from .finding import NEARLY_A_DIE, Finding, distinct, fits_among, halves, same_die
from .locator import Candidate, Locator
from .tilt import MAYBE_TILTED, tilt

# The locator's scores. A faint candidate is examined only if it has the size of the dice found.
STRONG, ALWAYS_EXAMINED, FAINT = 0.5, 0.35, 0.2
SAME_SIZE = 0.25  # as a logarithm
MOST_WITHOUT_DICE, MOST_IN_VIDEO, MOST_PARTS = 24, 3, 4
WORTH_A_SECOND_VIEW = 0.12
OVERHEAD = 0.5  # the length of a top face's normal in the picture: 30 degrees off the vertical

CUT_BY = 0.04  # share of a box's length that lies outside the picture
NEAR_THE_EDGE = -0.1
SMALLEST_SURE_PX = 18

SECOND_VIEW = Pose(mirrored=True)
MORE_VIEWS = Pose(zoom=1.1), Pose(mirrored=True, zoom=0.92)
# The network leans to the face that is highest in the picture. From overhead that may be a side.
MORE_VIEWS_FROM_OVERHEAD = Pose(turns=1), Pose(turns=2, zoom=1.1), Pose(turns=3, zoom=0.92)


class Reader:
    """Finds the pip dice in a picture. One reader may serve several threads at once."""

    def __init__(self, threads: int = 1, models: Path | None = None) -> None:
        """`models` is a folder to take the ONNX files from, in place of the shipped ones."""
        self._locator, self._faces = Locator(threads, models), FaceReader(threads, models)

    def read(self, picture: Picture) -> Reading:
        found, rest = self._examine(picture)
        dice = _described(found, picture)
        doubt: str | None = next((die.doubt for die in dice if die.doubt), None)
        if not doubt and any(_may_be_one_more(other, found, picture) for other in rest):
            doubt = "maybe_more"
        return Reading(dice, doubt or quality.hindrance(picture, dice))

    def find(
        self,
        picture: Picture,
        die_px: float | None = None,
        hurried: bool = False,
        suspects: Sequence[Box] = (),
    ) -> tuple[Die, ...]:
        """Only the dice, for video. Knowing their size saves time, as does leaving doubts be.

        `suspects` are places to examine even if the locator sees nothing there.
        """
        return _described(self._examine(picture, die_px, hurried, suspects)[0], picture)

    def _examine(
        self,
        picture: Picture,
        die_px: float | None = None,
        hurried: bool = False,
        suspects: Sequence[Box] | None = None,
    ) -> tuple[list[Finding], list[Finding]]:
        """The dice, and whatever else was looked at."""
        if picture.shape[2:] != (3,) or picture.dtype != np.uint8 or not picture.size:
            raise PictureError("a picture must be height x width x BGR, with 8 bits")
        candidates = self._locator.find(picture, die_px)
        strong = [found for found in candidates if found.score >= STRONG and not found.is_rival]
        findings = self._view(picture, strong)
        dice = distinct(findings)
        if hurried:
            return dice, []
        faint = _worth_examining(
            [found for found in candidates if found not in strong], dice, picture
        )
        if suspects is not None:  # in a video, what has arrived is a better guide
            faint = faint[:MOST_IN_VIDEO]
        parts = [part for found in findings for part in halves(found, dice)]
        sure = [die for die in dice if die.is_clear]
        parts = [part for part in parts if fits_among(part.box, sure)]
        unexplained = [box for box in suspects or () if not any(same_die(box, d.box) for d in sure)]
        faint += [Candidate(box, STRONG) for box in unexplained]
        findings += self._view(picture, faint + parts[:MOST_PARTS])

        clear = [die for die in distinct(findings) if die.is_clear]
        overhead = clear and statistics.median([math.hypot(*die.up) for die in clear]) < OVERHEAD
        disputed = [f for f in findings if len(f.views) > 1 and not f.is_clear]
        findings = [found for found in findings if found not in disputed]
        for pose in MORE_VIEWS_FROM_OVERHEAD if overhead else MORE_VIEWS:
            disputed = self._view_again(picture, disputed, pose)
        dice = distinct(findings + disputed)
        return dice, [found for found in findings + disputed if found not in dice]

    def _view(self, picture: Picture, candidates: list[Candidate]) -> list[Finding]:
        views = self._faces.view(picture, [candidate.box for candidate in candidates], Pose())
        findings = [Finding(found, (view,)) for found, view in zip(candidates, views, strict=True)]
        likely = [found for found in findings if found.presence > WORTH_A_SECOND_VIEW]
        unlikely = [found for found in findings if found not in likely]
        return self._view_again(picture, likely, SECOND_VIEW) + unlikely

    def _view_again(self, picture: Picture, findings: list[Finding], pose: Pose) -> list[Finding]:
        views = self._faces.view(picture, [found.box for found in findings], pose)
        return [found.with_view(view) for found, view in zip(findings, views, strict=True)]


def _worth_examining(
    faint: list[Candidate], dice: list[Finding], picture: Picture
) -> list[Candidate]:
    """On a busy mat, real dice score as low as the pattern does. Their size tells them apart."""
    if not dice:
        return [found for found in faint if found.score > FAINT][:MOST_WITHOUT_DICE]

    def is_likely(found: Candidate) -> bool:
        same_size = (abs(math.log(found.box.size / die.box.size)) < SAME_SIZE for die in dice)
        is_cut = _outside(found.box, picture) > NEAR_THE_EDGE and len(dice) != 2
        return found.score > ALWAYS_EXAMINED or is_cut or (found.score > FAINT and any(same_size))

    return [found for found in faint if is_likely(found) and fits_among(found.box, dice)]


def _outside(box: Box, picture: Picture) -> float:
    """How far a box reaches past the picture's edge, in its own lengths; negative if inside."""
    height, width = picture.shape[:2]
    return max(-box.x, -box.y, box.x + box.width - width, box.y + box.height - height) / box.size


def _may_be_one_more(found: Finding, dice: list[Finding], picture: Picture) -> bool:
    at_the_edge = _outside(found.candidate.box, picture) > NEAR_THE_EDGE
    wary = len(dice) != 2  # dice come in pairs, so next to a pair a hint must be stronger
    likely = found.presence > NEARLY_A_DIE or found.hints_at_a_die(at_the_edge, wary)
    return likely and fits_among(found.box, dice)


def _described(dice: list[Finding], picture: Picture) -> tuple[Die, ...]:
    def described(found: Finding) -> Die:
        leaning = 0 if found.is_covered else tilt(found, dice, max(picture.shape))
        doubt, confidence = _doubt(found, picture, leaning), float(found.beliefs[found.value])
        pips = min(found.views, key=lambda view: abs(len(view.pips) - found.value)).pips
        return Die(found.value, confidence, found.box, doubt, pips, leaning, tuple(found.up))

    return tuple(sorted(map(described, dice), key=lambda die: die.box.x))


def _doubt(found: Finding, picture: Picture, leaning: float) -> Doubt | None:
    if _outside(found.box, picture) > CUT_BY:
        return "cut"
    if found.is_covered:
        return "covered"
    if leaning > MAYBE_TILTED:
        return "tilted"
    return None if found.is_clear and found.box.size > SMALLEST_SURE_PX else "unclear"
