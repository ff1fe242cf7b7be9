"""How well the index and each measure follow graded texts. The index is judged on texts it was not fitted on.

python -m benchmarks.difficulty DATA_FOLDER CACHE_FOLDER
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from gaokao_mc.difficulty.index import predict
from gaokao_mc.difficulty.measures import NAMES
from training import difficulty_corpora as corpora
from training.difficulty import (
    FOLDS,
    Measured,
    Problem,
    chinese_problem,
    english_problem,
    folds,
    length_effects,
    shifts,
    versions,
)


def spearman(first: np.ndarray, second: np.ndarray) -> float:
    return pd.DataFrame({"a": first, "b": second}).corr("spearman").iloc[0, 1]


def partial(values: np.ndarray, levels: np.ndarray, *held: np.ndarray) -> float:
    """Spearman's correlation with other things held constant."""
    inverse = np.linalg.inv(pd.DataFrame(np.column_stack([values, levels, *held])).dropna().corr("spearman"))
    return -inverse[0, 1] / np.sqrt(inverse[0, 0] * inverse[1, 1])


def chinese_sets(problem: Problem, data: Path) -> dict[str, np.ndarray]:
    """Which rows are the written texts, and which the model-labelled cuts."""
    sets = {"written": set(corpora.written(data)), "cuts": set(corpora.cuts(data))}
    return {name: np.array([text in texts for text in problem.measured.texts]) for name, texts in sets.items()}


def surface_alone(problem: Problem) -> np.ndarray:
    return replace(problem, emphasis=(4, 0, 0), steps=None, borrowed=None).cross_validated()


def in_order(table: np.ndarray) -> float:
    return (np.diff(table) > 0).all(1).mean()


def report_english(problem: Problem, onestop: Measured, cache: Path) -> np.ndarray:
    estimates, grades = problem.cross_validated(), problem.grades
    print(f"CLEAR, {len(estimates)} texts: Pearson {np.corrcoef(estimates, grades)[0, 1]:.3f}")
    print(f"  mean error {abs(estimates - grades).mean():.2f} grades")
    print(f"  surface measures alone: {np.corrcoef(surface_alone(problem), grades)[0, 1]:.3f}")
    for name in ("flesch_kincaid_grade", "gunning_fog", "smog", "dale_chall"):
        print(f"  {name}: {np.corrcoef(problem.measured.column(name), grades)[0, 1]:.3f}")
    fold_of, features = folds(sorted({graded.group for graded in onestop.texts})), versions(onestop, onestop.table)
    table = np.vstack([predict(problem.fit(articles=fold_of != n), features[fold_of == n]) for n in range(FOLDS)])
    print(f"OneStopEnglish, {len(table)} articles: {in_order(table):.1%} in order; grades {table.mean(0).round(1)}")
    print(f"  fitted on CLEAR alone: {in_order(predict(replace(problem, steps=None).fit(), features)):.1%}")
    print(f"  flesch_kincaid_grade: {in_order(versions(onestop, onestop.column('flesch_kincaid_grade'))):.1%}")
    effects = length_effects(onestop.texts[::19], 4, cache) @ problem.fit()["weights"]
    print(f"  whole text less its quarters: {effects.mean():+.2f} grades")
    return estimates


def report_chinese(problem: Problem, data: Path, cache: Path) -> np.ndarray:
    estimates, surface = problem.cross_validated(), surface_alone(problem)
    model = problem.fit() | {"shifts": shifts(estimates, problem.grades)}
    estimates += np.interp(estimates, *model["shifts"])
    sets, lengths = chinese_sets(problem, data), problem.measured.column("length")
    for (name, rows), other in zip(sets.items(), reversed(sets.values()), strict=True):
        grades, from_other = problem.grades[rows], predict(problem.fit(other), problem.measured.table[rows])
        print(f"{name}, {rows.sum()} texts: Spearman {spearman(estimates[rows], grades):.3f}")
        print(f"  mean error {abs(estimates[rows] - grades).mean():.2f} grades")
        print(f"  length held constant: {partial(estimates[rows], grades, lengths[rows]):.3f}")
        print(f"  surface measures alone: {spearman(surface[rows], grades):.3f}")
        print(f"  fitted on the other set alone: {spearman(from_other, grades):.3f}")
        print(f"  fitted on CLEAR alone: {spearman(problem.measured.blocks[-1][rows] @ problem.borrowed, grades):.3f}")
    gaokao = Measured.of(corpora.gaokao(data), cache)
    grades = predict(model, gaokao.table)
    print(f"Gaokao passages: grades {np.quantile(grades, [0.05, 0.5, 0.95]).round(1)} at 5, 50 and 95%")
    print(f"  Spearman with length {spearman(grades, gaokao.column('length')):.2f}")
    effects = length_effects(gaokao.texts[-40:], 8, cache) @ model["weights"]
    print(f"  whole text less its eighths: {effects.mean():+.2f} grades")
    return estimates


def cell(name: str, problem: Problem, rows: np.ndarray | slice, *held: np.ndarray) -> str:
    """A measure against the grades, with length held constant."""
    if name not in problem.measured.measures[0]:
        return ""
    held += () if name == "length" else (problem.measured.column("length"),)
    columns = (problem.measured.column(name), problem.grades, *held)
    return f"{partial(*(column[rows] for column in columns)):+.2f}"


def main(data: Path, cache: Path) -> None:
    english, onestop = english_problem(data, cache)
    chinese = chinese_problem(data, cache, english)
    english_index, chinese_index = report_english(english, onestop, cache), report_chinese(chinese, data, cache)
    every, sets = slice(None), chinese_sets(chinese, data)
    print("| measure | CLEAR | OneStop | written | cuts | CLEAR, beyond | cuts, beyond |")
    for name in NAMES:
        rises = (np.diff(versions(onestop, onestop.column(name))) > 0).mean() if name in onestop.measures[0] else None
        cells = [
            cell(name, english, every),
            "" if rises is None else f"{rises:.0%}",
            cell(name, chinese, sets["written"]),
            cell(name, chinese, sets["cuts"]),
            cell(name, english, every, english_index),
            cell(name, chinese, sets["cuts"], chinese_index),
        ]
        print(f"| `{name}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
