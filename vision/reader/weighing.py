"""From findings to dice, and to the chance that the whole list is right. It sees no pixels."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..odds import Weights, chance
from ..reading import Array, Die, Doubt, Reading
from . import features, tilt
from .faces import EMBLEM
from .finding import Finding, plain_dice, same_die
from .quality import Quality
from .search import Found

SURE = 0.9  # the chance of being right at which a die, or a whole reading, is vouched for
EMBLEM_LISTED = 0.85  # real keys and stickers are more like such dice than rendered ones are
CUT_BY = 0.06  # share of a box's length that lies outside the picture
HALF_OUTSIDE, HALF_SEEN = 0.2, -5  # likewise, and the least support of such a die
SMALLEST_SURE_PX = 18


@dataclass(frozen=True)
class Weighing:
    """`weights` has the models "presence", "naming", "tilt" and "oversight"."""

    weights: Mapping[str, Weights]

    def chances(self, findings: list[Finding], die_px: float | None) -> dict[Finding, float]:
        """That each is a die."""
        plain = plain_dice(findings)
        return {
            found: chance(self.weights["presence"], features.presence(found, plain, die_px))
            for found in findings
        }

    def presences(self, findings: list[Finding], die_px: float | None) -> dict[Finding, float]:
        """Those chances, the likeliest first, without parts of likelier dice."""
        chances, kept = self.chances(findings, die_px), dict[Finding, float]()
        for found in sorted(findings, key=lambda found: -chances[found]):
            if not any(same_die(found.box, other.box) for other in kept):
                kept[found] = chances[found]
        return kept

    def reading(self, found: Found, quality: Quality, die_px: float | None = None) -> Reading:
        presences = self.presences(found.findings, die_px)
        chosen = chosen_dice(presences)
        dice = [self.die(each, presences[each], chosen, quality, found.ways) for each in chosen]
        dice.sort(key=lambda die: die.box.x)
        chances = {
            "unclear": math.prod(die.confidence for die in dice),
            "maybe_more": math.prod(1 - p for other, p in presences.items() if other not in chosen)
            * (1 - chance(self.weights["oversight"], features.oversight(chosen, quality))),
        }
        confidence = math.prod(chances.values())
        weakest = min(chances, key=chances.__getitem__) if confidence < SURE else None
        if any(_is_half_a_die(other, chosen, quality) for other in presences.keys() - chosen):
            weakest = "maybe_more"
        doubt = next((die.doubt for die in dice if die.doubt), quality.hindrance or weakest)
        return Reading(tuple(dice), doubt, confidence)

    def die(
        self, found: Finding, presence: float, dice: list[Finding], quality: Quality, ways: Array
    ) -> Die:
        named = chance(self.weights["naming"], features.naming(found, dice, ways))
        tilted = chance(self.weights["tilt"], tilt.features(found, dice, max(quality.size)))
        doubts: dict[Doubt, bool] = {
            "cut": features.outside(found.box, quality) > CUT_BY,
            "covered": found.covered > 0.5,
            "unknown_face": found.face == EMBLEM,
            "unclear": presence * named < SURE or found.box.size < SMALLEST_SURE_PX,
            "tilted": tilted > tilt.MAYBE_TILTED,
        }
        designs = [view.features for view in found.views if view.features is not None]
        design = np.sum(designs, axis=0) if designs else np.zeros(0)
        return Die(
            found.value,
            confidence=presence * named * (0.5 if doubts["unknown_face"] else 1),
            box=found.box,
            doubt=next((doubt for doubt, holds in doubts.items() if holds), None),
            pips=min(found.views, key=lambda view: abs(len(view.pips) - found.value)).pips,
            tilt=0 if doubts["cut"] or doubts["covered"] else tilted,
            normal=(float(found.normal[0]), float(found.normal[1])),
            beliefs=tuple(found.faces.tolist()),
            features=tuple((design / (np.linalg.norm(design) or 1)).tolist()),
        )


def _is_half_a_die(found: Finding, dice: list[Finding], quality: Quality) -> bool:
    """The picture's edge, or another die, leaves too little of it to be convincing."""
    alike = [die for die in dice if features.are_like_sized(found, die)]
    if features.outside(found.box, quality) > HALF_OUTSIDE:
        return bool(alike) and found.support > HALF_SEEN
    return found.support > 0 and any(found.box.dice_from(die.box) < 1 for die in alike)


def chosen_dice(presences: Mapping[Finding, float]) -> list[Finding]:
    """A face without pips makes a die only beside pip dice of its size."""
    dice = [
        found
        for found, presence in presences.items()
        if presence > (EMBLEM_LISTED if found.face == EMBLEM else 0.5)
    ]
    pipped = [die for die in dice if die.face != EMBLEM]
    return [die for die in dice if any(features.are_like_sized(die, other) for other in pipped)]
