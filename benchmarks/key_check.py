"""Corrupt 5% of dev.jsonl's keys, and see where `explain` ranks them.

python -m benchmarks.key_check DATA_FOLDER [ENGINE]
"""

import random
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from gaokao_mc import Solver, Verdict, read_exam
from gaokao_mc.evaluation.keys import is_disputed, suspicion

CORRUPTED, TOP, DRAWS = 0.05, 0.1, 500


def with_wrong_key(verdict: Verdict, generator: random.Random) -> Verdict:
    """The solver never reads a key, so its verdict stands."""
    key = generator.choice(sorted(set(verdict.chances) - {verdict.key}))
    return replace(verdict, question=replace(verdict.question, answer=key))


def draw(verdicts: Sequence[Verdict], seed: int) -> dict[str, float]:
    generator = random.Random(seed)
    wrong = set(generator.sample(range(len(verdicts)), round(CORRUPTED * len(verdicts))))
    bank = [with_wrong_key(verdict, generator) if i in wrong else verdict for i, verdict in enumerate(verdicts)]
    ranking = sorted(range(len(bank)), key=lambda i: -(suspicion(bank[i]) or 0))
    listed = [i for i in ranking if is_disputed(bank[i])]
    top = round(TOP * len(bank))
    return {
        "corrupted keys in the top tenth by suspicion": len(wrong.intersection(ranking[:top])) / len(wrong),
        "corrupted keys among as many of the listed": len(wrong.intersection(listed[:top])) / len(wrong),
        "corrupted keys listed": len(wrong.intersection(listed)) / len(wrong),
        "questions listed": len(listed) / len(bank),
        "listed keys that are corrupted": len(wrong.intersection(listed)) / max(len(listed), 1),
    }


def main(data: Path, engine: str = "fused") -> None:
    solver = Solver(engine=engine)
    verdicts = [verdict for verdict in solver.stream(read_exam(data / "exams/dev.jsonl")) if verdict.answer]
    draws = pd.DataFrame([draw(verdicts, seed) for seed in range(DRAWS)])
    print(solver.signature, f"{len(verdicts)} questions, {DRAWS} draws", sep="\n")
    print(draws.agg(["mean", "std"]).T.round(3))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
