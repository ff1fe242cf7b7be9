"""A question, analysed: what the evidence finder and every dimension read."""

import re
import zlib
from collections.abc import Callable
from functools import cached_property
from typing import Protocol

import numpy as np

from gaokao_mc.exam import Question
from gaokao_mc.text.parts import CIRCLED
from gaokao_mc.text.passage import AnalysedPassage
from gaokao_mc.text.stem import read_stem
from gaokao_mc.text.words import Phrase, Segmenter

_STATEMENT = re.compile(rf"([{CIRCLED}])([^{CIRCLED}]{{4,}})")
_COMBINATION = re.compile(rf"[{CIRCLED}\W]+")


class WordMeasure(Protocol):
    version: str

    def compare(self, left: list[str], right: list[str]) -> np.ndarray:
        """A score from 0 to 1 for every pair, with a row for each word of `left`."""


def _spelled_out(option: str, stem: str) -> str:
    """An option such as ①③ stands for those statements of the stem."""
    if not _COMBINATION.fullmatch(option):
        return option
    statements = {mark: text.strip().rstrip("。；;，,") + "。" for mark, text in _STATEMENT.findall(stem)}
    return "".join(statements.get(mark, "") for mark in option) or option


class Item:
    """`options` are in an order fixed by their content, so that no score or tie depends on how they were printed.

    `labels` gives the printed letter of each.
    """

    def __init__(self, question: Question, passage: AnalysedPassage, segmenter: Segmenter) -> None:
        self.question = question
        self.passage = passage
        phrases = [Phrase(_spelled_out(option, question.stem), segmenter) for option in question.options]
        listed = any(phrase.source != option for phrase, option in zip(phrases, question.options, strict=True))
        self.stem = read_stem(_STATEMENT.sub("", question.stem) if listed else question.stem)
        self.focus = Phrase(self.stem.focus, segmenter)
        order = sorted(range(len(phrases)), key=lambda i: (zlib.crc32(phrases[i].letters.encode()), phrases[i].text))
        self.options = [phrases[i] for i in order]
        self.labels = [question.labels[i] for i in order]
        self.relevance = np.zeros((len(phrases), len(passage.spans)), np.float32)
        """The finder's log-odds that a sentence (column) is evidence for an option (row)."""
        self._comparisons: dict[WordMeasure, np.ndarray] = {}

    @cached_property
    def words(self) -> list[str]:
        """The content words of all options."""
        return list(dict.fromkeys(word for option in self.options for word in option.content))

    @cached_property
    def passage_words(self) -> list[str]:
        return list(self.passage.words.holders)

    def compare(self, measure: WordMeasure) -> np.ndarray:
        """`words` against `passage_words`. A word matches itself fully, even if the measure does not know it."""
        if measure not in self._comparisons:
            table = measure.compare(self.words, self.passage_words)
            columns = {word: column for column, word in enumerate(self.passage_words)}
            for row, word in enumerate(self.words):
                if word in columns:
                    table[row, columns[word]] = 1
            self._comparisons[measure] = table
        return self._comparisons[measure]

    def best_in_sentences(self, table: np.ndarray) -> np.ndarray:
        """Reduce the columns of a comparison from passage words to sentences, keeping each sentence's best."""
        best = np.zeros((len(table), len(self.passage.spans)), np.float32)
        columns = {word: column for column, word in enumerate(self.passage_words)}
        for number, sentence in enumerate(self.passage.sentences):
            best[:, number] = table[:, [columns[word] for word in sentence.content]].max(1, initial=0)
        return best

    def mean_by_option(self, table: np.ndarray, counts: Callable[[str], bool] = bool) -> np.ndarray:
        """Reduce the rows of a table from `words` to options, averaging over those words that count."""
        rows = {word: row for row, word in enumerate(self.words)}
        chosen = [[rows[word] for word in option.content if counts(word)] for option in self.options]
        return np.stack([table[own].sum(0) / max(len(own), 1) for own in chosen])
