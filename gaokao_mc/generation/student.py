"""A student's chance of a right answer, by level and error type: an item-response model with guessing."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from gaokao_mc.exam import ERROR_TYPES
from gaokao_mc.formats.student_records import Answered
from gaokao_mc.generation.readers import LEVELS

GUESS = 0.25
_TERMS = ("ability", *LEVELS, *ERROR_TYPES)
_PRIOR_MEANS = np.array([0, 1, 0, -1, *[0] * len(ERROR_TYPES)], float)
_PRIOR_SPREADS = np.array([1.5, *[0.5] * len(LEVELS), *[0.7] * len(ERROR_TYPES)])
_STEPS = 50


@cache
def _features(level: str | None, types: tuple[str, ...]) -> np.ndarray:
    """The wrong options of a question share its error types' effect equally."""
    return np.array([(term in ("ability", level)) + types.count(term) / max(len(types), 1) for term in _TERMS])


def _knows(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-log_odds.clip(-30, 30)))


class Student:
    """chance = 1/4 + 3/4 · sigmoid(ability + level's ease + error type's ease), fitted to the posterior's mode."""

    def __init__(self, history: Sequence[Answered]) -> None:
        table = np.array([_features(one.difficulty, one.error_types) for one in history]).reshape(-1, len(_TERMS))
        right = np.array([one.correct for one in history], float)
        precision = _PRIOR_SPREADS**-2
        self._weights = _PRIOR_MEANS.copy()
        for _ in range(_STEPS):  # Fisher scoring, in half steps
            knows = _knows(table @ self._weights)
            chance = GUESS + (1 - GUESS) * knows
            slope = table.T @ ((right - chance) * knows / chance) - precision * (self._weights - _PRIOR_MEANS)
            information = (table.T * (knows**2 * (1 - chance) / chance)) @ table + np.diag(precision)
            self._weights += np.linalg.solve(information, slope) / 2

    def chance(self, level: str | None, types: tuple[str, ...] = ()) -> float:
        return float(GUESS + (1 - GUESS) * _knows(_features(level, types) @ self._weights))
