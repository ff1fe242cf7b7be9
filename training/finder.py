"""Rebuild the evidence finder's weights.

python -m training.finder DATA_FOLDER
"""

import argparse
from collections import OrderedDict
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import nn

from gaokao_mc import evidence
from training.examples import Example, evidence_labels, read_examples

HIDDEN, STEPS, BATCH = 64, 4000, 1024
WRITTEN_WEIGHT = 0.4
"""Real options count for more than written ones."""


def labelled_sentences(examples: list[Example]) -> tuple[torch.Tensor, ...]:
    """Features, label and weight of every pair of a labelled claim and a sentence."""
    features, labels, weights = [], [], []
    for example in examples:
        if example.kind in ("edit", "plain") or example.claims[0].evidence is None:
            continue
        if example.kind == "written":  # twins are too alike to need both: take true and false ones in turn
            example = replace(example, claims=example.claims[0::4] + example.claims[3::4])
        item, rows = example.item()
        features += list(evidence.sentence_features(item)[rows])
        own = [label for claim in example.claims for label in evidence_labels(item, claim.evidence or [])]
        labels += own
        weights += [1 if example.kind == "question" else WRITTEN_WEIGHT] * len(own)
    return torch.tensor(np.concatenate(features)), torch.tensor(labels).float(), torch.tensor(weights)


def train(features: torch.Tensor, labels: torch.Tensor, weights: torch.Tensor) -> dict[str, torch.Tensor]:
    torch.manual_seed(0)
    mean, spread = features.mean(0), features.std(0) + 1e-3
    hidden = nn.Linear(features.shape[1], HIDDEN)
    network = nn.Sequential(OrderedDict(hidden=hidden, bend=nn.ReLU(), output=nn.Linear(HIDDEN, 1)))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.3)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=STEPS)
    for _ in range(STEPS):
        batch = torch.randint(len(labels), (BATCH,))
        log_odds = network((features[batch] - mean) / spread)[:, 0]
        nn.functional.binary_cross_entropy_with_logits(log_odds, labels[batch], weights[batch]).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    with torch.no_grad():  # fold the standardisation into the first layer
        hidden.weight /= spread
        hidden.bias -= hidden.weight @ mean
    return network.state_dict()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    save_file(train(*labelled_sentences(read_examples(parser.parse_args().data))), evidence.WEIGHTS)


if __name__ == "__main__":
    main()
