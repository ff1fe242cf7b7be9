"""Fit the difficulty index and record the reference texts. Run it again when the word vectors or tables change.

python -m training.difficulty DATA_FOLDER CACHE_FOLDER
"""

import sys
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from gaokao_mc.difficulty import index, surface
from gaokao_mc.difficulty.index import Model, predict
from gaokao_mc.difficulty.reading import Reading
from gaokao_mc.dimensions.word2vec import WordVectors
from training import difficulty_corpora as corpora
from training.difficulty_corpora import Graded

PENALTY, FOLDS = 2200, 5
CLEAR_GRADES = (3, 12)
"""The grades that CLEAR's excerpts were chosen for. The middle 95% of its ratings are spread over them."""
WRITTEN_WEIGHT = 2
"""The written texts are closer to textbooks than the cuts are."""
STEP_WEIGHT = 12
BORROWED_SHARE = 0.3
"""Only the English model has learned from teachers, and through the shared encoder it carries over to Chinese."""
BANDS = (2, 4, 6, 8, 10)
QUANTILES = np.linspace(0.005, 0.995, 100)


@dataclass(frozen=True)
class Measured:
    """Texts with their features (a table for each kind) and their measures."""

    texts: list[Graded]
    blocks: list[np.ndarray]
    measures: list[dict[str, float]]

    @classmethod
    def of(cls, texts: list[Graded], cache: Path) -> Measured:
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


def folds(groups: Iterable[str]) -> np.ndarray:
    return np.array([zlib.crc32(group.encode()) % FOLDS for group in groups], int)


def versions(onestop: Measured, values: np.ndarray) -> np.ndarray:
    """The values of OneStopEnglish's texts, with a row for each article and its versions from the easiest."""
    order = sorted(range(len(values)), key=lambda row: (onestop.texts[row].group, onestop.texts[row].level))
    return values[order].reshape(-1, 3, *values.shape[1:])


@dataclass(frozen=True)
class Problem:
    """Ridge regression on the grades, which is also asked to give no weight to the `effects` of length."""

    measured: Measured
    grades: np.ndarray
    weights: np.ndarray
    effects: np.ndarray
    emphasis: tuple[float, ...]
    """The spread given to each of `index.features`: a wider one is penalised less."""
    steps: np.ndarray | None = None
    """For each article, the changes from one version to the next. Each should come to a grade."""
    borrowed: np.ndarray | None = None
    """Another language's weights for the encoder's state."""

    def fit(self, rows: np.ndarray | slice = slice(None), articles: np.ndarray | slice = slice(None)) -> Model:
        table, grades, weights = self.measured.table[rows], self.grades[rows], self.weights[rows]
        centre, mean = np.average(table, axis=0, weights=weights), np.average(grades, weights=weights)
        scale = np.repeat(self.emphasis, [block.shape[1] for block in self.measured.blocks]) / table.std(0)
        parts = [((table - centre) * np.sqrt(weights)[:, None], (grades - mean) * np.sqrt(weights))]
        parts.append((self.effects, np.zeros(len(self.effects))))
        if self.steps is not None:
            steps = np.vstack(self.steps[articles])
            parts.append((np.sqrt(STEP_WEIGHT) * steps, np.full(len(steps), np.sqrt(STEP_WEIGHT))))
        inputs, targets = np.vstack([part[0] for part in parts]) * scale, np.concatenate([part[1] for part in parts])
        solution = scale * np.linalg.solve(inputs.T @ inputs + PENALTY * np.eye(len(scale)), inputs.T @ targets)
        if self.borrowed is not None:
            borrowed = np.pad(self.borrowed, (len(scale) - len(self.borrowed), 0))
            slope = np.polyfit(table @ borrowed, grades, 1)[0]
            solution = (1 - BORROWED_SHARE) * solution + BORROWED_SHARE * slope * borrowed
        return {"centre": centre, "weights": solution, "mean": np.array([mean]), "shifts": np.zeros((2, 1))}

    def cross_validated(self) -> np.ndarray:
        fold_of, estimates = folds(graded.group for graded in self.measured.texts), np.zeros(len(self.grades))
        for fold in range(FOLDS):
            estimates[fold_of == fold] = predict(self.fit(fold_of != fold), self.measured.table[fold_of == fold])
        return estimates


def shifts(estimates: np.ndarray, grades: np.ndarray) -> np.ndarray:
    """Ridge regression draws estimates to the middle. For each band of grades: its mean estimate, and the way back."""
    bands = np.digitize(grades, BANDS)
    means = np.array([[values[bands == band].mean() for band in np.unique(bands)] for values in (estimates, grades)])
    return np.array([means[0], means[1] - means[0]])


def english_problem(data: Path, cache: Path) -> tuple[Problem, Measured]:
    """With the OneStopEnglish texts that its steps come from."""
    clear, onestop = Measured.of(corpora.clear(data), cache), Measured.of(corpora.onestop(data), cache)
    (low, high), (first, last) = np.quantile(clear.levels, [0.025, 0.975]), CLEAR_GRADES
    grades = first + (clear.levels - low) / (high - low) * (last - first)
    effects, steps = 2 * length_effects(clear.texts[::15], 2, cache), np.diff(versions(onestop, onestop.table), axis=1)
    return Problem(clear, grades, np.ones(len(grades)), effects, (10, 0, 1), steps), onestop


def chinese_problem(data: Path, cache: Path, english: Problem) -> Problem:
    written, cuts = corpora.written(data), corpora.cuts(data) + corpora.literary(data)
    measured = Measured.of(written + cuts, cache)
    effects = [length_effects(measured.texts, 2, cache), 3 * length_effects(corpora.gaokao(data)[:60], 8, cache)]
    weights = np.repeat([WRITTEN_WEIGHT, 1.0], [len(written), len(cuts)])
    # From CLEAR alone, and kept from the effects of length in Chinese too.
    width = measured.blocks[-1].shape[1]
    in_english = np.pad(np.vstack(effects)[:, -width:], ((0, 0), (english.effects.shape[1] - width, 0)))
    lender = replace(english, effects=np.vstack([english.effects, in_english]), emphasis=(0, 0, 1), steps=None)
    borrowed = lender.fit()["weights"][-width:]
    return Problem(measured, measured.levels, weights, np.vstack(effects), (4, 2, 1), borrowed=borrowed)


def main(data: Path, cache: Path) -> None:
    english = english_problem(data, cache)[0]
    chinese = chinese_problem(data, cache, english)
    models = {"en": english.fit(), "zh": chinese.fit() | {"shifts": shifts(chinese.cross_validated(), chinese.grades)}}
    references, stored = {"en": english.measured, "zh": Measured.of(corpora.gaokao(data), cache)}, {}
    for language, model in models.items():
        reference = references[language]
        columns = {name: reference.column(name) for name in reference.measures[0]}
        columns["difficulty"] = predict(model, reference.table)
        model |= {f"quantiles.{name}": np.nanquantile(column, QUANTILES) for name, column in columns.items()}
        stored |= {f"{language}.{name}": array.astype(np.float32) for name, array in model.items()}
    save_file(stored, index.WEIGHTS, {"word_vectors": WordVectors.shipped().version})
    index.WEIGHTS.chmod(0o644)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
