"""How well the index and each measure follow graded texts. The index is judged on texts it was not fitted on.

python -m benchmarks.difficulty DATA_FOLDER CACHE_FOLDER
"""

import sys
import zlib
from pathlib import Path

import numpy as np
import pandas as pd

from gaokao_mc.difficulty.measures import NAMES
from training import difficulty_corpora as corpora
from training.difficulty import Measured, Problem, chinese_problem, english_problem, length_effects, predict

FOLDS = 5


def spearman(first: np.ndarray, second: np.ndarray) -> float:
    return pd.DataFrame({"a": first, "b": second}).corr("spearman").iloc[0, 1]


def partial(values: np.ndarray, levels: np.ndarray, lengths: np.ndarray) -> float:
    """Spearman's correlation with length held constant."""
    table = pd.DataFrame({"a": values, "b": levels, "c": lengths}).dropna().corr("spearman").to_numpy()
    inverse = np.linalg.inv(table)
    return -inverse[0, 1] / np.sqrt(inverse[0, 0] * inverse[1, 1])


def cross_validated(problem: Problem, **options: tuple[float, ...]) -> np.ndarray:
    folds = np.array([zlib.crc32(graded.group.encode()) % FOLDS for graded in problem.measured.texts])
    estimates = np.zeros(len(folds))
    for fold in range(FOLDS):
        estimates[folds == fold] = predict(problem.fit(folds != fold, **options), problem.measured.table[folds == fold])
    return estimates


def versions(onestop: Measured, values: np.ndarray) -> np.ndarray:
    """A row for each article, with its versions from the easiest."""
    table = pd.DataFrame({"article": [g.group for g in onestop.texts], "level": onestop.levels, "value": values})
    return table.pivot(index="article", columns="level", values="value").to_numpy()


def in_order(table: np.ndarray) -> float:
    return (np.diff(table) > 0).all(1).mean()


def report_english(problem: Problem, onestop: Measured, cache: Path) -> np.ndarray:
    estimates, model = cross_validated(problem), problem.fit()
    print(f"CLEAR, {len(estimates)} texts: Pearson {np.corrcoef(estimates, problem.grades)[0, 1]:.3f}")
    print(f"  mean error {abs(estimates - problem.grades).mean():.2f} grades")
    surface = cross_validated(problem, emphasis=(4, 0, 0))
    print(f"  surface measures alone: {np.corrcoef(surface, problem.grades)[0, 1]:.3f}")
    for name in ("flesch_kincaid_grade", "gunning_fog", "smog", "dale_chall"):
        print(f"  {name}: {np.corrcoef(problem.measured.column(name), problem.grades)[0, 1]:.3f}")
    table = versions(onestop, predict(model, onestop.table))
    print(
        f"OneStopEnglish, {len(table)} articles: {in_order(table):.1%} in order; mean grades {table.mean(0).round(1)}"
    )
    effects = length_effects(onestop.texts[::19], 4, cache) @ model["weights"]
    print(f"  whole text less its quarters: {effects.mean():+.2f} grades")
    return estimates


def report_chinese(problem: Problem, data: Path, cache: Path) -> np.ndarray:
    estimates, surface, model = cross_validated(problem), cross_validated(problem, emphasis=(4, 0, 0)), problem.fit()
    is_written, lengths = problem.weights > 1, problem.measured.column("length")
    for name, rows in (("written", is_written), ("cuts", ~is_written)):
        grades, from_other = problem.grades[rows], predict(problem.fit(~rows), problem.measured.table[rows])
        print(f"{name}, {rows.sum()} texts: Spearman {spearman(estimates[rows], grades):.3f}")
        print(f"  mean error {abs(estimates[rows] - grades).mean():.2f} grades")
        print(f"  length held constant: {partial(estimates[rows], grades, lengths[rows]):.3f}")
        print(f"  surface measures alone: {spearman(surface[rows], grades):.3f}")
        print(f"  fitted on the other set alone: {spearman(from_other, grades):.3f}")
    gaokao = Measured.of(corpora.gaokao(data), cache)
    grades = predict(model, gaokao.table)
    print(f"Gaokao passages: grades {np.quantile(grades, [0.05, 0.5, 0.95]).round(1)} at 5, 50 and 95%")
    print(f"  Spearman with length {spearman(grades, gaokao.column('length')):.2f}")
    effects = length_effects(gaokao.texts[-40:], 8, cache) @ model["weights"]
    print(f"  whole text less its eighths: {effects.mean():+.2f} grades")
    return estimates


def report_measures(english: Problem, onestop: Measured, chinese: Problem, errors: list[np.ndarray]) -> None:
    """`errors` are the cross-validated index's, for each language."""
    print("| measure | CLEAR | OneStop | written | cuts | CLEAR, beyond the index | Chinese, beyond the index |")
    is_written = chinese.weights > 1
    sets = [(english, slice(None)), (chinese, is_written), (chinese, ~is_written)]
    for name in NAMES:
        cells = []
        for problem, rows in sets:
            if name not in problem.measured.measures[0]:
                cells.append("")
                continue
            values, grades = problem.measured.column(name)[rows], problem.grades[rows]
            lengths = problem.measured.column("length")[rows]
            cells.append(f"{spearman(values, grades) if name == 'length' else partial(values, grades, lengths):+.2f}")
        has_it = name in onestop.measures[0]
        cells.insert(1, f"{(np.diff(versions(onestop, onestop.column(name))) > 0).mean():.0%}" if has_it else "")
        for problem, error in zip((english, chinese), errors, strict=True):
            has_it = name in problem.measured.measures[0]
            cells.append(f"{spearman(problem.measured.column(name), error):+.2f}" if has_it else "")
        print(f"| `{name}` | {' | '.join(cells)} |")


def main(data: Path, cache: Path) -> None:
    english, chinese = english_problem(data, cache), chinese_problem(data, cache)
    onestop = Measured.of(corpora.onestop(data), cache)
    errors = [
        english.grades - report_english(english, onestop, cache),
        chinese.grades - report_chinese(chinese, data, cache),
    ]
    report_measures(english, onestop, chinese, errors)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
