"""Evidence, wrong spans and error types against the model-labelled dev_explanations.jsonl.

python -m benchmarks.explanations DATA_FOLDER [ENGINE]
"""

import json
import sys
from pathlib import Path
from typing import Any

import pandas as pd

from gaokao_mc import Solver, read_exam
from gaokao_mc.exam import OptionVerdict

SHORT_SPAN = 12


def _same_sentence(one: str, other: str) -> bool:
    """The labels come from another splitter, so one may hold the other."""
    one, other = "".join(one.split()), "".join(other.split())
    return one in other or other in one


def compare(option: OptionVerdict, label: dict[str, Any]) -> dict[str, float]:
    row = {}
    if label["evidence"]:
        pairs = pd.DataFrame([[_same_sentence(s.text, text) for text in label["evidence"]] for s in option.evidence])
        precision, recall = pairs.any(axis=1).mean(), pairs.any(axis=0).mean()
        row["evidence F1"] = 2 * precision * recall / (precision + recall or 1)
        row["all evidence found"] = recall == 1
    if label["type"] and option.error:
        row["error type"] = option.error.type == label["type"]
        start = "".join(option.text.split()).find(label["span"]) if label["span"] else -1
        if start >= 0:
            ours, length = len("".join(option.text[: option.error.start].split())), len(option.error.text)
            overlaps = ours < start + len(label["span"]) and start < ours + length
            row["short span overlaps"] = overlaps and length <= max(SHORT_SPAN, len(label["span"]))
            row["span length"] = length
    return row


def main(data: Path, engine: str = "fused") -> None:
    verdicts = Solver(engine=engine).solve(read_exam(data / "exams/dev.jsonl"), explain=True)
    options = {(verdict.id, option.label): option for verdict in verdicts for option in verdict.options}
    labels = map(json.loads, (data / "exams/dev_explanations.jsonl").read_bytes().splitlines())
    rows = [compare(options[key], label) for label in labels if (key := (label["id"], label["label"])) in options]
    print(pd.DataFrame(rows).astype(float).agg(["mean", "sem", "count"]).T.round(3))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
