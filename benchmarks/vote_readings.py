"""Accuracy of eq. 1 under several readings of its lost function f_v.

python -m benchmarks.vote_readings EXAM_FILE
"""

import sys

import numpy as np

from gaokao_mc import Solver, read_exam
from gaokao_mc.dimensions import DIMENSIONS
from gaokao_mc.dimensions.degree import Degree
from gaokao_mc.settings import LIKENESS

# Each takes a table of options × sentences, and gives the sum of f_v over the sentences.
READINGS = {
    "an option's best sentence counts with its score": lambda table: table.max(1),
    "each sentence votes for its best option": lambda table: ((table == table.max(0)) & (table > 0)).sum(1),
    "each sentence gives its best option its score": lambda table: ((table == table.max(0)) * table).sum(1),
    "the best pair of all gets the only vote": lambda table: table.max(1) == table.max(),
    "every score counts": lambda table: table.sum(1),
}


def main(path: str) -> None:
    solver = Solver(engine="vote")
    dimensions = [DIMENSIONS[name](solver.toolkit) for name in LIKENESS]
    right = {name: [] for name in READINGS}
    for question in read_exam(path):
        item = solver.analyse(question)
        tables = [dimension.by_sentence(item)[:, item.passage.within(item.stem.parts)] for dimension in dimensions]
        for name, reading in READINGS.items():
            totals = np.dot(solver.settings.weights, [reading(table) for table in tables]) * Degree().score(item).scores
            chosen = np.argsort(totals if item.stem.negative else -totals, kind="stable")[: item.stem.count]
            right[name].append("".join(sorted(item.labels[option] for option in chosen)) == question.answer)
    for name, results in right.items():
        print(f"{np.mean(results):.1%} of {len(results)}  {name}")


if __name__ == "__main__":
    main(sys.argv[1])
