"""Rebuild the record of how large the base model's activations get, which the 8-bit graph is scaled by.

python -m training.activity DATA_FOLDER
"""

import argparse
import gzip
import json
from functools import partial
from pathlib import Path

import torch
from safetensors.torch import save_file

from gaokao_mc.dimensions.reader_input import reader_input
from gaokao_mc.encoder.runtime import ACTIVITY
from gaokao_mc.encoder.shape import LAYERS
from gaokao_mc.encoder.tokens import SEPARATOR, START, Tokeniser
from gaokao_mc.encoder.weights import Checkpoint
from gaokao_mc.evidence import find_relevance
from gaokao_mc.resources.catalogue import fetch
from training.examples import read_examples
from training.model import Depth, Reader


def sample_sequences(data: Path) -> list[list[int]]:
    """Options with their evidence, and some English for the commands that rate it."""
    tokenise, sequences = Tokeniser(chinese=False), []
    for example in [example for example in read_examples(data) if example.kind == "question"][::30]:
        item, _ = example.item()
        item.relevance = find_relevance(item)
        sequences.append(reader_input(item, 0, tokenise).ids.tolist())
    with gzip.open(data / "graded/clear.jsonl.gz") as file:
        return sequences + [[START, *tokenise(json.loads(line)["text"]).ids, SEPARATOR] for line in list(file)[::300]]


@torch.inference_mode()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    checkpoint = Checkpoint(fetch("model") / "model.safetensors")
    model = Reader(checkpoint.weights(), checkpoint.words, Depth(LAYERS, LAYERS, LAYERS)).eval()
    seen: dict[str, list[torch.Tensor]] = {}

    def record(name: str, _: object, inputs: tuple[torch.Tensor]) -> None:
        if len(inputs[0]) == len(sequence):  # not the position table
            seen.setdefault(name, []).append(torch.stack([inputs[0].abs().amax(0).square(), inputs[0].mean(0)]))

    for name, module in model.named_modules():
        if name.endswith((".query", ".mix", ".expand", ".shrink")):
            module.register_forward_pre_hook(partial(record, name))
    for sequence in sample_sequences(parser.parse_args().data):
        model.frozen_states(torch.tensor([sequence]))
    # Each sequence is rounded on its own scale, so a channel that is often large matters more than one that once was.
    means = {name: torch.stack(rows).mean(0) for name, rows in seen.items()}
    save_file({name: torch.stack([squares.sqrt(), mean]) for name, (squares, mean) in means.items()}, ACTIVITY)


if __name__ == "__main__":
    main()
