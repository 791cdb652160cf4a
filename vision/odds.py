"""Logistic models over named features, and the arithmetic around them."""

import math
from collections.abc import Mapping

Features = Mapping[str, float]
Weights = Mapping[str, float]  # one for each feature, and "bias"


def score(weights: Weights, features: Features) -> float:
    return weights["bias"] + sum(weights[name] * value for name, value in features.items())


def chance(weights: Weights, features: Features) -> float:
    return belief(score(weights, features))


def belief(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


def log_odds(belief: float, limit: float = 6) -> float:
    """Limited, since a network's last digits of certainty mean nothing."""
    return min(max(math.log((belief + 1e-9) / (1 - belief + 1e-9)), -limit), limit)
