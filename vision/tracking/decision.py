"""What a rest was. A marginal case becomes a question, never a silent guess or a silent drop."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ..odds import Weights, belief, score
from .features import features, tilt_features
from .rests import TOGETHER_S, Rest

KINDS = "throw", "cup", "push", "set_down", "nothing"

# Chances: of a throw, to vouch for it and to enter it; of a throw or set-down dice, to ask.
SURE, LIKELY, WORTH_ASKING = 0.97, 0.8, 0.2
PUSHED = 0.6
CLEAR_FACE = 0.9  # the networks' own belief, over all of their views
VOID, SURE_OF_FLAT = 0.6, 0.95  # chances, of a tilted die and of none
HELD_S = 4.0  # a hand that keeps still becomes part of the table, with the dice that it holds
CUP_HABIT = 2.5  # log odds, at a table that is known to use one


@dataclass(frozen=True)
class Verdict:
    kind: Literal["throw", "question", "push", "nothing"]
    doubt: str | None = None
    void: bool = False


def chances(rest: Rest, weights: Mapping[str, Weights], cup: bool = False) -> dict[str, float]:
    told = features(rest)
    odds = {kind: math.exp(score(weights[kind], told)) for kind in KINDS}
    odds["cup"] *= math.exp(CUP_HABIT * cup)
    odds["push"] *= rest.shows_the_same
    return {kind: each / sum(odds.values()) for kind, each in odds.items()}


def decide(
    rest: Rest, weights: Mapping[str, Weights], cup: bool = False, keep: bool = False
) -> Verdict:
    """`cup` if the table is known to use one; `keep` if a die may be left lying."""
    if rest.unseen:
        return Verdict("question", "gap")
    chance = chances(rest, weights, cup)
    thrown = chance["throw"] + chance["cup"]
    was_held = rest.time - max(die.since for die in rest.dice) > HELD_S
    if was_held and thrown > WORTH_ASKING and not rest.has_rolled:
        return Verdict("question", "in_hand")
    # Where a cup can hardly be told from a hand, ask, and let the table remember.
    if thrown < (LIKELY if cup or chance["throw"] > chance["cup"] else SURE):
        if thrown + chance["set_down"] < WORTH_ASKING:
            return Verdict("push" if chance["push"] > PUSHED else "nothing")
        if chance["cup"] > max(chance["throw"], WORTH_ASKING / 2):
            return Verdict("question", "cup")
        return Verdict("question", "set_down" if chance["set_down"] > thrown else "maybe_throw")
    if not any(each.is_die for each in rest.sightings) or (rest.unmoved and not rest.has_rolled):
        return Verdict("question", "maybe_throw")
    tilted = belief(score(weights["tilted"], tilt_features(rest)))
    if tilted > VOID:
        return Verdict("throw", "tilted", void=True)
    arrived = [die.since for die in rest.dice[: len(rest.arrivals)]]
    doubts = [
        not all(each.is_die for each in rest.sightings) and "missing_die",
        rest.extra and "extra_die",
        (rest.unmoved > keep or max(arrived) - min(arrived) > TOGETHER_S) and "unmoved",
        *(each.doubt for each in rest.sightings if each.doubt != "tilted"),
        any(max(each.beliefs) < CLEAR_FACE for each in rest.sightings) and "unclear",
        tilted > 1 - SURE_OF_FLAT and "tilted",
        thrown < SURE and "maybe_throw",
    ]
    return Verdict("throw", next((doubt for doubt in doubts if isinstance(doubt, str)), None))
