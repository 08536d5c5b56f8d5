"""The chance of winning: a logistic curve over a sketch's features, fitted by `python -m tools.fit`."""

import numpy as np

from game.ai.evaluation.weights import WEIGHTS
from game.ai.plans.sketch import FEATURES
from game.rules.board.sweep import Array


def log_odds(rules: str, features: Array) -> Array:
    """That the first side wins."""
    odds: Array = features @ [getattr(WEIGHTS[rules], feature) for feature in FEATURES]
    return odds


def chance(odds: Array) -> Array:
    found: Array = 1 / (1 + np.exp(-odds))
    return found
