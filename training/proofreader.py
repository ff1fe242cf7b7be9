"""Rebuild the model that tells the generator which options read badly.

python -m training.proofreader TRAIN.jsonl [--checkpoints FOLDER]
"""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save

from gaokao_mc.encoder.tokens import Tokeniser
from gaokao_mc.generation.proofreader import WEIGHTS, proofreader_input
from gaokao_mc.text.words import Jieba, Phrase
from training.examples import OWN_DATA, Claim, read_rows
from training.export import export
from training.fit import Claims, Recipe, judge, train
from training.model import Depth, Reader
from training.prepare import Packer, span_marks

RECIPE = Recipe(passes=({"option": 1},) * 2, depth=Depth(3, 10, 10), rank=16, batch=32, rate=6e-4)


def labelled_options(rows: Iterable[dict[str, Any]], passages: dict[str, str]) -> dict[str, np.ndarray]:
    tokenise, packer = Tokeniser(), Packer()
    for number, row in enumerate(rows):
        passage = passages[row["id"]]
        evidence = "".join(Phrase(passage[start:end], Jieba()).text for start, end in row["evidence"])
        text = "".join(piece if isinstance(piece, str) else evidence[slice(*piece)] for piece in row["pieces"])
        claim = Claim(text, row["fault"] is None, span=row["fault"])
        shown = proofreader_input(text, evidence, tokenise)
        packer.add(
            shown,
            span_marks(claim, shown, np.arange(len(text))),
            claim,
            "held out" if row.get("held_out") else "option",
            number,
        )
    return packer.arrays()


def report(model: Reader, arrays: dict[str, np.ndarray]) -> None:
    claims, rows = Claims(arrays, model.hints.device.type), np.flatnonzero(arrays["kind"] == "held out")
    with torch.no_grad():
        parts = [judge(model, claims.batch(part))[0] for part in np.array_split(rows, len(rows) // RECIPE.batch)]
    scores, fluent = torch.cat(parts).cpu().numpy(), arrays["true"][rows]
    best = scores > np.quantile(scores, 0.75)
    print(
        f"{len(rows)} held-out options: AUC {(scores[fluent, None] > scores[~fluent]).mean():.2f};"
        f" {fluent.mean():.0%} are fluent, and {fluent[best].mean():.0%} of the best quarter"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("--checkpoints", type=Path, default=Path("build/proofreader"), help="resumed from, if there")
    arguments = parser.parse_args()
    passages = {row["id"]: row["passage"] for row in read_rows(arguments.train)}
    arrays = labelled_options(read_rows(OWN_DATA / "fluency.jsonl"), passages)
    model = train(arrays, RECIPE, arguments.checkpoints)
    WEIGHTS.write_bytes(save(export(model)))
    report(model, arrays)


if __name__ == "__main__":
    main()
