"""`entailment`: the trained reader's probability that an option follows from its evidence."""

from typing import NamedTuple

import numpy as np

from gaokao_mc.diagnosis import error_at
from gaokao_mc.dimensions.base import Findings
from gaokao_mc.dimensions.reader_input import reader_input
from gaokao_mc.encoder.reader_layout import EVIDENCE, FAULT, TYPES
from gaokao_mc.encoder.tokens import Tokeniser
from gaokao_mc.encoder.trained import TrainedEncoder
from gaokao_mc.evidence import outside_penalty, shown_sentences
from gaokao_mc.exam import ERROR_TYPES, OptionError
from gaokao_mc.item import Item
from gaokao_mc.resources import SHIPPED
from gaokao_mc.text.passage import AnalysedPassage, ngrams
from gaokao_mc.text.words import Phrase

READER = SHIPPED / "reader.safetensors"
LONGEST_SPAN = 12
_COST_PER_CHARACTER = 0.04
_FINDER_SHARE = 0.4
_LEAST_SHARED, _STRANGERS_LOSS = 0.2, 6.0
_TYPE_PRIORS = np.array([0.6 * (kind == "detail") for kind in ERROR_TYPES])
"""Real false options are of the type `detail` more often than those that the reader was trained on."""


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


def _strangeness(option: Phrase, passage: AnalysedPassage) -> float:
    """Log-odds lost by an option that shares almost no pair of characters with the passage.

    The reader sees only a few sentences, and so cannot tell that such an option is on another matter.
    """
    shared = [pair in passage.grams[2].holders for pair in ngrams(option.letters, 2)] or [True]
    return _STRANGERS_LOSS * max(1 - sum(shared) / len(shared) / _LEAST_SHARED, 0)


class Entailment:
    def __init__(self, precision: str = "int8") -> None:
        self.outputs, self.tokenise = TrainedEncoder(READER, precision), Tokeniser()
        self.version = f"{self.outputs.version}-{precision}"

    def read(self, item: Item, option: int) -> Reading:
        """Judge one option, without regard to the others."""
        phrase, relevance = item.options[option], item.relevance[option].copy()
        if not phrase.letters:
            return Reading(-10, error_at(phrase, "unsupported", 0, 0), relevance)
        shown = reader_input(item, option, self.tokenise)
        outputs, own = self.outputs(shown), shown.own
        shares = np.exp(outputs[own, FAULT] - np.logaddexp.reduce(outputs[own, FAULT]))
        kinds = (shares[:, None] * outputs[own, TYPES]).sum(0) + _TYPE_PRIORS
        error = error_at(phrase, list(ERROR_TYPES)[kinds.argmax()], *_wrong_span(phrase, shown.offsets[own], shares))
        outside = outside_penalty(item)
        for number in set(shown.sentences.tolist()) - {-1}:
            ours = outputs[shown.sentences == number, EVIDENCE].mean() - outside[number]
            relevance[number] = _FINDER_SHARE * relevance[number] + (1 - _FINDER_SHARE) * ours
        return Reading(shown.log_odds(outputs) - _strangeness(phrase, item.passage), error, relevance)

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
