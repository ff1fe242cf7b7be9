"""Whether a question's measures tell which questions the solver gets wrong. There are no students' results to use.

python -m benchmarks.difficulty_questions DATA_FOLDER [ENGINE]
"""

import sys
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from gaokao_mc import Solver, read_exam
from gaokao_mc.difficulty.questions import rate_question


def main(data: Path, engine: str = "fused") -> None:
    solver = Solver(engine=engine)
    verdicts = [verdict for verdict in solver.stream(read_exam(data / "exams/dev.jsonl")) if verdict.answer]
    table = pd.DataFrame(asdict(rate_question(v)) | {"wrong": v.answer != v.key} for v in verdicts)
    print(f"{solver.signature}\n{len(table)} questions: Spearman with a wrong answer")
    measures = table[["difficulty", "evidence_spread", "option_spread", "evidence_sentences", "wrong"]]
    print(measures.corr("spearman")["wrong"].drop("wrong").round(2).to_string())


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
