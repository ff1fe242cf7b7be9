"""The index, a school grade: a linear model of a text's mean state and of measures that do not grow with its length."""

from bisect import bisect_right

import numpy as np
from safetensors.numpy import load_file

from gaokao_mc.difficulty import surface
from gaokao_mc.difficulty.networks import ranks
from gaokao_mc.resources import SHIPPED, digest
from gaokao_mc.text.english import Language

Model = dict[str, np.ndarray]

WEIGHTS = SHIPPED / "difficulty.safetensors"
INPUTS = {
    "sentence_length": (4, 80),
    "clause_length": (3, 25),
    "word_length": (1, 7),
    "word_frequency": (3.5, 7),
    "rare_words": (0, 0.4),
    "senses_per_word": (1, 20),
    "character_frequency": (5.5, 7),
    "rare_characters": (0, 0.25),
    "word_level": (1, 7),
    "basic_words": (0, 1),
    "flesch_kincaid_grade": (0, 22),
    "dale_chall": (4, 14),
}
"""Each input is held within a range, so that a list or a text without punctuation cannot run off the scale."""
LEVELS = {1: "小学低年级", 2.5: "小学中年级", 4.5: "小学高年级", 6.5: "初中", 9.5: "高中", 12.5: "大学及以上"}
"""By the index at which each begins."""


def features(counts: np.ndarray, state: np.ndarray, language: Language) -> list[np.ndarray]:
    """What the model reads: the surface measures, the mean word vector and the encoder's mean state."""
    measures = surface.from_counts(counts, language)
    held = [min(max(measures[name], low), high) for name, (low, high) in INPUTS.items() if name in measures]
    return [np.log1p(held), surface.mean_word_vector(counts), state]


def predict(model: Model, table: np.ndarray) -> np.ndarray:
    """The grade for each row of features. `shifts` bends the scale, and keeps the order."""
    estimates = np.nan_to_num(table - model["centre"]) @ model["weights"] + model["mean"][0]
    return estimates + np.interp(estimates, model["shifts"][0], model["shifts"][1])


def level(difficulty: float) -> str:
    return list(LEVELS.values())[max(bisect_right(list(LEVELS), difficulty) - 1, 0)]


class Scale:
    """One language's model, and its reference texts: Gaokao passages for Chinese, CLEAR's excerpts for English."""

    def __init__(self, language: Language) -> None:
        self._language, prefix = language, f"{language}."
        self._stored = {k.removeprefix(prefix): v for k, v in load_file(WEIGHTS).items() if k.startswith(prefix)}
        self.version = digest(WEIGHTS)

    def grade(self, counts: np.ndarray, state: np.ndarray) -> float:
        estimate = predict(self._stored, np.concatenate(features(counts, state, self._language)))
        return round(max(float(estimate), 0.0), 2)

    def percentile(self, name: str, value: float) -> int:
        """The share of the reference texts that lie below a value, with ties counted half."""
        quantiles = self._stored[f"quantiles.{name}"]
        return round(100 * (ranks(np.append(quantiles, np.float32(value)))[-1] - 1) / len(quantiles))
