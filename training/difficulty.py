"""Fit the difficulty index, and record the reference texts' measures. Run training.difficulty_lexicon first.

python -m training.difficulty DATA_FOLDER CACHE_FOLDER
"""

import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from gaokao_mc.difficulty import index, surface
from gaokao_mc.difficulty.reading import Reading
from training import difficulty_corpora as corpora
from training.difficulty_corpora import Graded

EMPHASIS = (4, 2, 1)
"""The spread given to each of `index.features`: a wider one is penalised less."""
PENALTY = {"zh": 2000, "en": 2500}
CLEAR_GRADES = (3, 12)
"""The grades that CLEAR's excerpts were chosen for. The middle 95% of its ratings are spread over them."""
WRITTEN_WEIGHT = 2
"""The written texts are closer to textbooks than the cuts are."""
QUANTILES = np.linspace(0.005, 0.995, 100)


@dataclass(frozen=True)
class Measured:
    """Texts with their features (a table for each kind) and their measures."""

    texts: list[Graded]
    blocks: list[np.ndarray]
    measures: list[dict[str, float]]

    @classmethod
    def of(cls, texts: list[Graded], cache: Path) -> "Measured":
        features, measures = [], []
        for graded in texts:
            reading = Reading(graded.text)
            state, encoded = corpora.encode(reading, cache)
            sentences, language = [reading.sentence(n) for n in range(len(reading.spans))], reading.language
            counts = sum(surface.count(sentence, language) for sentence in sentences)
            features.append(index.features(counts, state, language))
            senses = surface.distinct_senses((word for each in sentences for word in each.content), language)
            measures.append(surface.from_counts(counts, language) | senses | encoded)
        return cls(texts, [np.array(block, float) for block in zip(*features, strict=True)], measures)

    @cached_property
    def table(self) -> np.ndarray:
        return np.hstack(self.blocks)

    @property
    def levels(self) -> np.ndarray:
        return np.array([graded.level for graded in self.texts], float)

    def column(self, name: str) -> np.ndarray:
        return np.array([measures[name] for measures in self.measures])


def pieces(graded: Graded, count: int) -> list[Graded]:
    """A text cut between sentences into about equal parts."""
    starts = [span.start for span in Reading(graded.text).spans]
    cuts = sorted({min(starts, key=lambda start: abs(start - len(graded.text) * n / count)) for n in range(count)})
    return [Graded(graded.text[a:b], graded.level, graded.group) for a, b in zip(cuts, [*cuts[1:], None], strict=True)]


def length_effects(texts: list[Graded], count: int, cache: Path) -> np.ndarray:
    """For each text, how its features differ from the mean of its parts' when these are read on their own."""
    effects = []
    for graded in texts:
        parts = pieces(graded, count)
        table = Measured.of([graded, *parts], cache).table
        effects.append(table[0] - np.average(table[1:], axis=0, weights=[len(part.text) for part in parts]))
    return np.nan_to_num(effects)


@dataclass(frozen=True)
class Problem:
    """Ridge regression on the grades, which is also asked to give no weight to the `effects` of length."""

    language: str
    measured: Measured
    grades: np.ndarray
    weights: np.ndarray
    effects: np.ndarray

    def fit(
        self, rows: np.ndarray | slice = slice(None), emphasis: tuple[float, ...] = EMPHASIS
    ) -> dict[str, np.ndarray]:
        table, grades, weights = self.measured.table[rows], self.grades[rows], self.weights[rows]
        centre, mean = np.average(table, axis=0, weights=weights), np.average(grades, weights=weights)
        scale = np.repeat(emphasis, [block.shape[1] for block in self.measured.blocks]) / table.std(0)
        scaled, effects = (table - centre) * scale, self.effects * scale
        products = (scaled.T * weights) @ scaled + effects.T @ effects + PENALTY[self.language] * np.eye(len(scale))
        solution = np.linalg.solve(products, (scaled.T * weights) @ (grades - mean))
        return {"centre": centre, "weights": solution * scale, "mean": np.array([mean])}


def predict(model: dict[str, np.ndarray], table: np.ndarray) -> np.ndarray:
    return np.nan_to_num(table - model["centre"]) @ model["weights"] + model["mean"]


def english_problem(data: Path, cache: Path) -> Problem:
    clear = Measured.of(corpora.clear(data), cache)
    (low, high), (first, last) = np.quantile(clear.levels, [0.025, 0.975]), CLEAR_GRADES
    grades = first + (clear.levels - low) / (high - low) * (last - first)
    return Problem("en", clear, grades, np.ones(len(grades)), 2 * length_effects(clear.texts[::15], 2, cache))


def chinese_problem(data: Path, cache: Path) -> Problem:
    written, cuts = corpora.written(data), corpora.cuts(data)
    measured = Measured.of(written + cuts, cache)
    effects = [length_effects(measured.texts, 2, cache), 3 * length_effects(corpora.gaokao(data)[:60], 8, cache)]
    weights = np.repeat([WRITTEN_WEIGHT, 1.0], [len(written), len(cuts)])
    return Problem("zh", measured, measured.levels, weights, np.vstack(effects))


def main(data: Path, cache: Path) -> None:
    english, stored = english_problem(data, cache), {}
    references = [(english, english.measured), (chinese_problem(data, cache), Measured.of(corpora.gaokao(data), cache))]
    for problem, reference in references:
        model = problem.fit()
        columns = {name: reference.column(name) for name in reference.measures[0]}
        columns["difficulty"] = predict(model, reference.table)
        model |= {f"quantiles.{name}": np.nanquantile(column, QUANTILES) for name, column in columns.items()}
        stored |= {f"{problem.language}.{name}": array.astype(np.float32) for name, array in model.items()}
    save_file(stored, index.WEIGHTS)
    index.WEIGHTS.chmod(0o644)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
