"""95% intervals and a paired test. Questions on one passage are not independent, so passages are the unit."""

import math

import numpy as np

_Z = 1.959964
_FEW_PASSAGES = 10
_MOST_FOR_EXACT_TEST = 2000


def _totals(values: np.ndarray, passages: np.ndarray) -> np.ndarray:
    return np.bincount(np.unique(passages, return_inverse=True)[1], values)


def design_effect(values: np.ndarray, passages: np.ndarray) -> float:
    """How much the passages widen the variance of a mean; at least 1.

    Where the data cannot tell, with few passages or no variation, a passage's questions are taken to go together.
    """
    sizes = _totals(np.ones(len(values)), passages)
    worst = float((sizes**2).sum() / len(values))
    residuals = values - values.mean()
    if len(sizes) < _FEW_PASSAGES or not residuals.any():
        return worst
    clustered = (_totals(residuals, passages) ** 2).sum() * len(sizes) / (len(sizes) - 1)
    independent = (residuals**2).sum() * len(values) / (len(values) - 1)
    return max(float(clustered / independent), 1.0)


def accuracy_interval(correct: np.ndarray, passages: np.ndarray) -> tuple[float, float]:
    """Wilson's interval on the effective number of questions."""
    share, n = float(correct.mean()), len(correct) / design_effect(correct, passages)
    centre = (share + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
    half = _Z * math.sqrt(share * (1 - share) / n + _Z**2 / (4 * n**2)) / (1 + _Z**2 / n)
    return 0.0 if share == 0 else centre - half, 1.0 if share == 1 else centre + half


def difference_interval(gains: np.ndarray, passages: np.ndarray) -> tuple[float, float]:
    """Bonett and Price's interval for paired proportions, on the effective number. A gain is 1, 0 or -1."""
    n = len(gains) / design_effect(gains, passages)
    won, lost = ((float((gains == sign).mean()) * n + 1) / (n + 2) for sign in (1, -1))
    half = _Z * math.sqrt((won + lost - (won - lost) ** 2) / (n + 2))
    return max(won - lost - half, -1.0), min(won - lost + half, 1.0)


def paired_p_value(gains: np.ndarray, passages: np.ndarray) -> float:
    """Two-sided, from swapping the two systems passage by passage. With one question each, McNemar's exact test."""
    totals = _totals(gains, passages).astype(int)
    sizes, observed = abs(totals[totals != 0]), abs(int(totals.sum()))
    if len(sizes) > _MOST_FOR_EXACT_TEST:
        return math.erfc(observed / math.sqrt(2 * (sizes**2).sum()))
    chances = np.ones(1)  # of each sum of the sizes that come out positive
    for size in sizes:
        chances = (np.pad(chances, (0, size)) + np.pad(chances, (size, 0))) / 2
    return min(float(chances[abs(2 * np.arange(len(chances)) - sizes.sum()) >= observed].sum()), 1.0)
