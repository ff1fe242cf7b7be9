"""The model card's figures: accuracy by kind of question, calibration, and the other engines.

python -m benchmarks.accuracy EXAM_FILE [int8|float32]
"""

import sys

import pandas as pd

from gaokao_mc import Solver, evaluate, read_exam
from gaokao_mc.settings import Settings
from gaokao_mc.text.stem import read_stem


def main(exam: str, precision: str = "int8") -> None:
    solver = Solver(precision=precision)
    scores = list(solver.score_all(read_exam(exam)))
    for name in ("vote", "ds", "fused"):
        verdicts = list(map(solver.add_engine(Settings(name, precision=precision)).decide, scores))
        print(name, evaluate(verdicts).overall)
    table = pd.DataFrame(
        {
            "right": verdict.answer == verdict.key,
            "confidence": verdict.confidence,
            "negative stem": (stem := read_stem(verdict.question.stem)).negative,
            "particular stem": bool(stem.focus),
            "answers": stem.count,
            "on the argument": "论证" in verdict.question.stem,
            "inference": "推断" in verdict.question.stem,
            "genre": verdict.question.fields.get("genre"),
            "source": verdict.question.fields.get("source"),
        }
        for verdict in verdicts
        if verdict.answer and verdict.key
    )
    table["quarter by confidence"] = pd.qcut(table["confidence"].rank(method="first"), 4, labels=False) + 1
    for column in table.columns[2:]:
        groups = table.groupby(column)
        print(groups[["right", "confidence"]].mean().round(3).assign(n=groups.size()), end="\n\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
