"""`entailment`: the trained reader's probability that an option follows from its evidence."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from safetensors.numpy import load_file

from gaokao_mc.diagnosis import error_at
from gaokao_mc.dimensions.base import Findings
from gaokao_mc.dimensions.reader_input import ReaderInput, reader_input
from gaokao_mc.encoder.reader_layout import EVIDENCE, FAULT, HINTS, OPTION, ROLE, TRUTH, TYPES
from gaokao_mc.encoder.runtime import Network
from gaokao_mc.encoder.shape import WIDTH
from gaokao_mc.encoder.tokens import Tokeniser
from gaokao_mc.evidence import outside_penalty, shown_sentences
from gaokao_mc.exam import ERROR_TYPES, OptionError
from gaokao_mc.item import Item
from gaokao_mc.resources import SHIPPED, digest
from gaokao_mc.text.words import Phrase

if TYPE_CHECKING:
    from gaokao_mc.encoder.graph import Graph

READER = SHIPPED / "reader.safetensors"
LONGEST_SPAN = 12
_COST_PER_CHARACTER = 0.04
_FINDER_SHARE = 0.4


class Reading(NamedTuple):
    log_odds: float
    error: OptionError
    relevance: np.ndarray
    """The finder's log-odds for each sentence, revised by the reader."""


def _wrong_span(option: Phrase, offsets: np.ndarray, shares: np.ndarray) -> tuple[int, int]:
    """The short run of whole words that holds most of the fault, given each token's share of it."""
    fault = np.zeros(len(option.text) + 1)
    for (start, end), share in zip(offsets, shares, strict=True):
        fault[start + 1 : end + 1] += share / max(end - start, 1)
    before = fault.cumsum()
    edges = np.cumsum([0, *map(len, option.words)]).clip(max=len(option.text))
    lengths = edges - edges[:, None]
    gains = before[edges] - before[edges, None] - _COST_PER_CHARACTER * lengths
    marks = [not word[0].isalnum() for word in option.words]
    gains[np.append(marks, True)] = gains[:, np.append(True, marks)] = -np.inf  # no punctuation at either end
    gains[(lengths <= 0) | (lengths > LONGEST_SPAN)] = -np.inf
    first, last = np.unravel_index(gains.argmax(), gains.shape)
    return int(edges[first]), int(edges[last])


class Entailment:
    def __init__(self, precision: str = "int8") -> None:
        trained = load_file(READER)
        frozen, full, total = trained.pop("depth").tolist()

        def assemble(graph: "Graph") -> dict[str, str]:
            claim_start = graph.input("claim_start", np.int64, [1])
            for layer in range(total):
                if layer == frozen:
                    graph.states = graph.op("Add", graph.states, graph.input("hints", np.float32, ["tokens", WIDTH]))
                graph.add_layer(layer, claim_start if layer >= full else None)
            return {
                "outputs": graph.exact_product(
                    graph.op("Relu", graph.exact_product(graph.states, "head_hidden")), "head_output"
                )
            }

        weights = digest(READER)
        self.version = f"{weights}-{precision}"
        self.tokenise = Tokeniser()
        self._hints = trained["hints"].astype(np.float32)
        self._network = Network(f"reader-{weights}-{digest(Path(__file__))}", assemble, trained, precision)

    def outputs(self, shown: ReaderInput) -> np.ndarray:
        hints = self._hints[np.arange(HINTS), shown.hints].sum(1)
        return self._network.run(
            self._network.word_vectors(shown.ids), hints=hints, claim_start=np.array([shown.claim_start], np.int64)
        )[0]

    def read(self, item: Item, option: int) -> Reading:
        """Judge one option, without regard to the others."""
        phrase, relevance = item.options[option], item.relevance[option].copy()
        if not phrase.letters:
            return Reading(-10, error_at(phrase, "unsupported", 0, 0), relevance)
        shown = reader_input(item, option, self.tokenise)
        outputs = self.outputs(shown)
        own = shown.hints[:, ROLE] == OPTION
        fault = np.logaddexp.reduce(outputs[own, FAULT])
        shares = np.exp(outputs[own, FAULT] - fault)
        kinds = (shares[:, None] * outputs[own, TYPES]).sum(0)
        error = error_at(phrase, list(ERROR_TYPES)[kinds.argmax()], *_wrong_span(phrase, shown.offsets[own], shares))
        outside = outside_penalty(item)
        for number in set(shown.sentences.tolist()) - {-1}:
            ours = outputs[shown.sentences == number, EVIDENCE].mean() - outside[number]
            relevance[number] = _FINDER_SHARE * relevance[number] + (1 - _FINDER_SHARE) * ours
        return Reading(float(outputs[shown.claim_start :, TRUTH].mean() - fault), error, relevance)

    def score(self, item: Item) -> Findings:
        readings = [self.read(item, option) for option in range(len(item.options))]
        return Findings(
            1 / (1 + np.exp(-np.array([reading.log_odds for reading in readings]))),
            [
                tuple(item.passage.spans[number] for number in shown_sentences(reading.relevance))
                for reading in readings
            ],
            [reading.error for reading in readings],
        )
