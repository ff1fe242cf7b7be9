"""Rebuild the shipped reader, then the fusion on top of it.

python -m training.reader DATA_FOLDER [--questions FILE...] [--seed N] [--checkpoints FOLDER]
"""

import argparse
from dataclasses import replace
from pathlib import Path

from safetensors.numpy import save

from gaokao_mc import Solver, read_exam
from gaokao_mc.dimensions.entailment import READER
from training.examples import is_usable, read_examples, real_example
from training.export import export
from training.fit import Recipe, train
from training.fusion import write_weights
from training.prepare import prepare

START = Recipe(({"written": 1, "subtle": 1, "focus": 1, "plain": 1},), decay=0.5)
FINISHES = (
    Recipe(({"question": 1, "plain": 0.1},), rate=2e-4),
    Recipe(({"question": 1, "edit": 0.45, "plain": 0.15},), rate=2e-4),
    Recipe(({"question": 1, "plain": 0.1},), rate=2e-4),
)
"""Real questions come last, and only once in each run: a second pass mostly memorises them."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with exams/train.jsonl, train_pairs.jsonl and dev.jsonl")
    parser.add_argument("--questions", nargs="+", default=[], help="your own keyed questions, in any readable form")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--checkpoints", type=Path, default=Path("build/reader"), help="resumed from, if there")
    arguments = parser.parse_args()
    dev = read_exam(arguments.data / "exams/dev.jsonl")
    kept_out = {question.passage for question in dev}
    own = [q for q in read_exam(arguments.questions) if is_usable(q) and q.passage not in kept_out]
    examples = read_examples(arguments.data) + [real_example(question, 0) for question in own]
    finishes = [replace(finish, seed=seed) for seed, finish in enumerate(FINISHES, arguments.seed)]
    model = train(prepare(examples), replace(START, seed=arguments.seed), arguments.checkpoints, finishes)
    READER.write_bytes(save(export(model)))
    write_weights(list(Solver().score_all(dev)))


if __name__ == "__main__":
    main()
