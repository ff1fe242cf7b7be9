"""`vote` (eq. 1): a weighted sum of the likeness dimensions, scaled by the degree rule."""

from collections.abc import Sequence

import numpy as np

from gaokao_mc.dimensions.degree import HEDGED_FACTOR
from gaokao_mc.fusion.base import Fused, Scores
from gaokao_mc.settings import LIKENESS
from gaokao_mc.text.stem import Stem

SHARPNESS = 1.0
"""Turns totals into chances. Larger values claim more confidence than train.jsonl bears out."""


def scaled_likeness(scores: Scores) -> dict[str, np.ndarray]:
    """The likeness scores times the degree factor, brought back between 0 and 1."""
    factor = scores["degree"] / HEDGED_FACTOR if "degree" in scores else 1
    return {name: scores[name] * factor for name in LIKENESS if name in scores}


class Vote:
    def __init__(self, weights: Sequence[float]) -> None:
        self.weights = dict(zip(LIKENESS, weights, strict=True))
        self.version = ",".join(f"{weight:g}" for weight in weights)

    def shares(self, scores: Scores) -> dict[str, float]:
        """The weights of the dimensions in use, summing to 1."""
        weights = {name: weight for name, weight in self.weights.items() if name in scores}
        total = sum(weights.values())
        return {name: weight / total if total else 1 / len(weights) for name, weight in weights.items()}

    def fuse(self, scores: Scores, stem: Stem) -> Fused:
        shares = self.shares(scores)
        support = np.sum([shares[name] * values for name, values in scaled_likeness(scores).items()], axis=0)
        return Fused(support, SHARPNESS * (-support if stem.negative else support))
