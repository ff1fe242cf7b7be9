"""Turn examples into the arrays that the reader is trained on."""

import numpy as np

from gaokao_mc.dimensions.reader_input import ReaderInput, reader_input
from gaokao_mc.encoder.reader_layout import OPTION, ROLE
from gaokao_mc.encoder.tokens import Tokeniser
from gaokao_mc.evidence import find_relevance
from gaokao_mc.exam import ERROR_TYPES
from gaokao_mc.item import Item
from training.examples import Claim, Example, evidence_labels

UNKNOWN = -1


def _marks(claim: Claim, item: Item, row: int, shown: ReaderInput) -> np.ndarray:
    """For each token: whether its sentence is evidence or, in the option, whether it lies in the wrong span."""
    marks = np.full(len(shown.ids), UNKNOWN, np.int8)
    if claim.evidence is not None:
        context = shown.sentences >= 0
        marks[context] = np.array(evidence_labels(item, claim.evidence))[shown.sentences[context]]
    if claim.span:
        own, places = shown.hints[:, ROLE] == OPTION, np.array(item.options[row].places)
        starts, ends = shown.offsets[own].T
        marks[own] = (places[starts] < claim.span[1]) & (places[ends - 1] >= claim.span[0])
    return marks


def prepare(examples: list[Example]) -> dict[str, np.ndarray]:
    """`ids`, `hints` and `marks` run over all tokens of all claims; the other arrays have an entry for each claim.

    A unit is a question or a pair of twins: claims that share a batch.
    """
    tokenise, tokens, claims, unit = Tokeniser(), [], [], -1
    for example in examples:
        item, rows = example.item()
        item.relevance = find_relevance(item)
        size = 2 if example.kind in ("edit", "written", "plain") else len(rows)
        for number, (claim, row) in enumerate(zip(example.claims, rows, strict=True)):
            shown = reader_input(item, row, tokenise)
            unit += number % size == 0
            tokens.append(
                {"ids": shown.ids.astype(np.int32), "hints": shown.hints, "marks": _marks(claim, item, row, shown)}
            )
            claims.append(
                {
                    "length": len(shown.ids),
                    "claim_start": shown.claim_start,
                    "true": claim.true,
                    "type": list(ERROR_TYPES).index(claim.type) if claim.type else UNKNOWN,
                    "negative": item.stem.negative,
                    "unit": unit,
                    "kind": "doubtful" if example.doubtful else example.kind,
                    "source": example.source,
                    "group": example.group,
                }
            )
    return {name: np.concatenate([row[name] for row in tokens]) for name in tokens[0]} | {
        name: np.array([row[name] for row in claims]) for name in claims[0]
    }
