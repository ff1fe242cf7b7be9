"""`outline` against first sentences, on model-labelled train passages.

python -m benchmarks.outline DATA_FOLDER [measure|tune]
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from gaokao_mc.difficulty.outline import outline
from gaokao_mc.difficulty.reading import Reading
from training.difficulty_corpora import GRADED, read_rows

KINDS = {
    "thesis": ["thesis"],
    "points": ["points"],
    "why": ["purpose", "reasons"],
    "meaning": ["conclusion", "stance"],
    **{means: [means] for means in ("example", "contrast", "quotation", "figures")},
}
"""The kinds of finding that each label judges."""


def paragraph_openings(reading: Reading) -> list[int]:
    ends = [0, *(span.end for span in reading.spans)]
    return [
        s.start for s, end in zip(reading.spans, ends, strict=False) if not end or "\n" in reading.text[end : s.start]
    ]


def main(data: Path, use: str = "measure") -> None:
    passages = {row["id"]: row["passage"] for row in read_rows(data / "exams/train.jsonl")}
    rows = [row for row in read_rows(GRADED.parent / "outlines.jsonl") if row["use"] == use]
    counts = defaultdict(list)
    for row in rows:
        reading = Reading(passages[row["id"]])
        findings, starts = outline(reading).findings, [span.start for span in reading.spans]
        for label, kinds in KINDS.items():
            wanted, ours = set(row[label]), {span.start for kind in kinds for span in findings.get(kind, ())}
            size = max(len(ours), 1)
            answers = {"outline": ours, "first sentences": starts[:size]}
            if label == "points":
                answers["paragraphs' first sentences"] = paragraph_openings(reading)[1:][:size]
            if label == "meaning":
                answers["last sentences"] = starts[-size:]
            for name, answer in answers.items():
                right = len(wanted & set(answer))
                counts[label, name].append((right, len(answer), right > 0, bool(wanted), bool(answer) == bool(wanted)))
    print(f"{len(rows)} passages\n| label | answer | precision | hit | right on whether there is one |")
    for (label, name), table in counts.items():
        right, quoted, hits, labelled, agreed = np.sum(table, axis=0)
        print(f"| {label} | {name} | {right / quoted:.0%} | {hits} of {labelled} | {agreed / len(rows):.0%} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
