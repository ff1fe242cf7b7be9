"""Turn examples into the arrays that the reader is trained on."""

import numpy as np

from gaokao_mc.dimensions.reader_input import reader_input
from gaokao_mc.encoder.tokens import Tokeniser
from gaokao_mc.encoder.trained import ReaderInput
from gaokao_mc.evidence import find_relevance
from gaokao_mc.exam import ERROR_TYPES
from training.examples import Claim, Example, evidence_labels

UNKNOWN = -1


def span_marks(claim: Claim, shown: ReaderInput, places: np.ndarray) -> np.ndarray:
    """For each token of the option, whether it lies in the wrong span. `places` maps its characters to the claim's."""
    marks = np.full(len(shown.ids), UNKNOWN, np.int8)
    if claim.span:
        starts, ends = shown.offsets[shown.own].T
        marks[shown.own] = (places[starts] < claim.span[1]) & (places[ends - 1] >= claim.span[0])
    return marks


class Packer:
    """Collects claims. `ids`, `hints` and `marks` run over all their tokens; other arrays have an entry for each."""

    def __init__(self) -> None:
        self._tokens: list[dict[str, np.ndarray]] = []
        self._claims: list[dict[str, object]] = []

    def add(self, shown: ReaderInput, marks: np.ndarray, claim: Claim, kind: str, unit: int, **more: object) -> None:
        """A unit is a run of claims that share a batch."""
        self._tokens.append({"ids": shown.ids.astype(np.int32), "hints": shown.hints, "marks": marks})
        self._claims.append(
            {
                "length": len(shown.ids),
                "claim_start": shown.claim_start,
                "true": claim.true,
                "type": list(ERROR_TYPES).index(claim.type) if claim.type else UNKNOWN,
                "negative": False,
                "unit": unit,
                "kind": kind,
                **more,
            }
        )

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: np.concatenate([row[name] for row in self._tokens]) for name in self._tokens[0]} | {
            name: np.array([row[name] for row in self._claims]) for name in self._claims[0]
        }


def prepare(examples: list[Example]) -> dict[str, np.ndarray]:
    """A question is one unit, and so is a pair of twins."""
    tokenise, packer, unit = Tokeniser(), Packer(), -1
    for example in examples:
        item, rows = example.item()
        item.relevance = find_relevance(item)
        size = 2 if example.kind in ("edit", "written", "subtle", "plain") else len(rows)
        kind = "doubtful" if example.doubtful else example.kind
        for number, (claim, row) in enumerate(zip(example.claims, rows, strict=True)):
            shown = reader_input(item, row, tokenise)
            unit += number % size == 0
            marks = span_marks(claim, shown, np.array(item.options[row].places))
            if claim.evidence is not None:
                context = shown.sentences >= 0
                marks[context] = np.array(evidence_labels(item, claim.evidence))[shown.sentences[context]]
            packer.add(shown, marks, claim, kind, unit, negative=item.stem.negative, group=example.group)
    return packer.arrays()
