"""Split generated questions into a paper for a blind reader and its keys, or score that reader's labels.

python -m benchmarks.generation_blind split questions.jsonl paper.txt keys.json
python -m benchmarks.generation_blind score labels.json keys.json

A label is `"id": {"answers": "B", "fluent": true}`: every letter that can be defended, and whether all four options
read well.
"""

import argparse
import json
from itertools import groupby
from pathlib import Path

from gaokao_mc import read_exam

COUNT = 100


def split(source, paper, keys):
    questions, lines = read_exam(source)[:COUNT], []
    for passage, group in groupby(questions, lambda question: question.passage):
        lines += ["=" * 20, passage.strip(), ""]
        for question in group:
            options = (f"{label}. {text}" for label, text in zip(question.labels, question.options, strict=True))
            lines += [f"[{question.id}] {question.stem}", *options, ""]
    paper.write_text("\n".join(lines), "utf-8")
    keys.write_text(json.dumps({q.id: {"answer": q.answer, "difficulty": q.fields["difficulty"]} for q in questions}))


def score(labels, keys):
    labels, keys = (json.loads(path.read_bytes()) for path in (labels, keys))
    single = sum(labels[name]["answers"] == key["answer"] for name, key in keys.items())
    fluent = sum(labels[name]["fluent"] for name in keys)
    print(f"of {len(keys)}: {single} have exactly one right answer, the key; {fluent} are fluent in all four options")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["split", "score"])
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    (split if arguments.action == "split" else score)(*arguments.files)


if __name__ == "__main__":
    main()
