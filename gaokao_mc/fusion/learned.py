"""`fused`: a learned, calibrated weighting of the dimensions. Every subset of them has weights of its own."""

import json
from collections.abc import Iterable

import numpy as np

from gaokao_mc.fusion.base import Fused, Scores
from gaokao_mc.resources import SHIPPED, digest
from gaokao_mc.text.stem import Stem

WEIGHTS = SHIPPED / "fusion.json"


def subset_name(dimensions: Iterable[str]) -> str:
    return "+".join(sorted(dimensions))


def features(scores: Scores) -> np.ndarray:
    """A row for each option, a column for each dimension in alphabetical order. A probability enters as log-odds."""
    columns = dict(scores)
    if "entailment" in columns:
        chance = columns["entailment"].clip(1e-6, 1 - 1e-6)
        columns["entailment"] = np.log(chance / (1 - chance))
    return np.stack([columns[name] for name in sorted(columns)], axis=1)


class Learned:
    def __init__(self) -> None:
        self._subsets = json.loads(WEIGHTS.read_bytes())
        self.version = digest(WEIGHTS)

    def fuse(self, scores: Scores, stem: Stem) -> Fused:
        fitted = self._subsets[subset_name(scores)]
        truth = (features(scores) * fitted["weights"]).sum(1)
        support = 1 / (1 + np.exp(-fitted["slope"] * truth - fitted["intercept"]))
        return Fused(support, -truth if stem.negative else truth)
