"""Rebuild the shipped reader, then the fusion on top of it.

python -m training.reader DATA_FOLDER [--questions FILE...] [--seed N] [--checkpoint FILE]
"""

import argparse
from pathlib import Path

import torch
from safetensors.numpy import save

from gaokao_mc import Solver, read_exam
from gaokao_mc.dimensions.entailment import READER
from gaokao_mc.encoder.weights import Checkpoint
from gaokao_mc.resources.catalogue import fetch
from training.examples import Example, is_usable, read_examples, real_example
from training.export import export
from training.fit import Claims, Recipe, fit
from training.fusion import write_weights
from training.model import Reader
from training.prepare import prepare


def train(examples: list[Example], recipe: Recipe, progress: Path) -> Reader:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    base = Checkpoint(fetch("model") / "model.safetensors")
    torch.manual_seed(recipe.seed)
    model = Reader(base.weights(), base.words, recipe.depth).halve_base().to(device)
    progress.parent.mkdir(parents=True, exist_ok=True)
    fit(model, Claims(prepare(examples), device), recipe, progress)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with exams/train.jsonl, train_pairs.jsonl and dev.jsonl")
    parser.add_argument("--questions", nargs="+", default=[], help="your own keyed questions, in any readable form")
    parser.add_argument("--seed", type=int, default=Recipe.seed)
    parser.add_argument("--checkpoint", type=Path, default=Path("build/reader.pt"), help="resumed from, if there")
    arguments = parser.parse_args()
    dev = read_exam(arguments.data / "exams/dev.jsonl")
    kept_out = {question.passage for question in dev}
    own = [q for q in read_exam(arguments.questions) if is_usable(q) and q.passage not in kept_out]
    examples = read_examples(arguments.data) + [real_example(question, 0) for question in own]
    READER.write_bytes(save(export(train(examples, Recipe(seed=arguments.seed), arguments.checkpoint))))
    arguments.checkpoint.unlink()
    write_weights(list(Solver().score_all(dev)))


if __name__ == "__main__":
    main()
