"""Write questions at each level on passages of an exam file, and measure them.

python -m benchmarks.generation EXAMS.jsonl --passages 40 --save questions.jsonl
"""

import argparse
import time
from collections import Counter, defaultdict
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean

from gaokao_mc import Solver, read_exam
from gaokao_mc.generation.readers import LEVELS
from gaokao_mc.generation.writer import QuestionWriter
from gaokao_mc.reports.output import write_jsonl
from gaokao_mc.text.stem import read_stem


def sample_passages(path, count, seed=0):
    """One text for each passage group, whatever its genre."""
    texts = list({q.fields.get("passage_group", q.passage): q.passage for q in read_exam(path)}.values())
    Random(seed).shuffle(texts)
    return texts[:count]


def shares(values):
    counts = Counter(values)
    return ", ".join(f"{name} {count / counts.total():.0%}" for name, count in sorted(counts.items()))


def report(level, requests, seconds):
    rows = [row for written in requests for row in written]
    right = {name: mean(row["readers"][name] == row["answer"] for row in rows) for name in ("fused", "vote")}
    print(
        f"{level}: {mean(map(bool, requests)):.0%} of {len(requests)} requests yield a question; {len(rows)} questions,"
        f" {seconds / len(rows):.2f} s of processor time each\n"
        f"  labels: {shares(row['difficulty'] for row in rows)}\n"
        f"  right: fused {right['fused']:.0%}, vote {right['vote']:.0%}\n"
        f"  hint {mean(hint for row in rows for hint in row['hints']):.2f},"
        f" sentences an option {mean(len(spans) for row in rows for spans in row['evidence']):.2f}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exams", type=Path)
    parser.add_argument("--passages", type=int, default=40, help="for each level; no passage serves two")
    parser.add_argument("--count", type=int, default=3)
    parser.add_argument("--skip", type=int, default=0, help="leave out so many passages first")
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS)
    parser.add_argument("--save", type=Path)
    arguments = parser.parse_args()
    passages = sample_passages(arguments.exams, None)[arguments.skip :][: arguments.passages * len(arguments.levels)]
    solver, everything = Solver(jobs=1), []
    requests, seconds = defaultdict(list), Counter()
    for number, (text, level) in enumerate(zip(passages, cycle(arguments.levels)), arguments.skip + 1):
        start = time.process_time()
        written = QuestionWriter(level, solver=solver).write(text, arguments.count, f"p{number}")
        seconds[level] += time.process_time() - start
        requests[level].append([{**one.to_dict(), "asked": level} for one in written])
        everything += requests[level][-1]
        if arguments.save:
            with arguments.save.open("w", encoding="utf-8") as file:
                write_jsonl(everything, file)
    print(solver.signature)
    for level in requests:
        report(level, requests[level], seconds[level])
    print("keys:", shares(row["answer"] for row in everything))
    print("stems:", shares("negative" if read_stem(row["stem"]).negative else "positive" for row in everything))
    print("errors:", shares(error["type"] for row in everything for error in row["errors"] if error))


if __name__ == "__main__":
    main()
