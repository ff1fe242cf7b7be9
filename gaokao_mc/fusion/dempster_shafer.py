"""`ds` (eq. 7): each dimension spreads its belief over the options, and Dempster's rule combines them."""

from collections.abc import Sequence

import numpy as np

from gaokao_mc.fusion.base import Fused, Scores
from gaokao_mc.fusion.vote import Vote, scaled_likeness
from gaokao_mc.text.stem import Stem

TRUST = 0.9
"""A dimension commits this much of its share of the weights; the rest of its mass stays with ignorance."""


def combine(masses: Sequence[np.ndarray]) -> np.ndarray:
    """Dempster's rule. Each array has the mass of every single option and, last, that of all of them together.

    What is kept is 1 - K, where K is the mass of the empty intersections. Total conflict gives total ignorance.
    """
    table = np.array(masses, float)
    ignorance = table[:, -1].prod()
    kept = np.append((table[:, :-1] + table[:, -1:]).prod(0) - ignorance, ignorance)
    return kept / kept.sum() if kept.sum() > 0 else np.append(kept[:-1], 1)


def _masses(scores: np.ndarray, committed: float) -> np.ndarray:
    committed *= scores.sum() > 0
    return np.append(committed * scores / (scores.sum() or 1), 1 - committed)


class DempsterShafer(Vote):
    """The hypotheses are which option is the answer, so for a negative stem a low score is what counts."""

    def fuse(self, scores: Scores, stem: Stem) -> Fused:
        shares = self.shares(scores)
        belief = combine(
            [
                _masses(np.maximum(1 - values, 0) if stem.negative else values, TRUST * shares[name])
                for name, values in scaled_likeness(scores).items()
            ]
        )
        chance = belief[:-1] + belief[-1] / len(belief[:-1])  # ignorance is shared out evenly
        return Fused(1 - chance if stem.negative else chance, np.log(chance))
