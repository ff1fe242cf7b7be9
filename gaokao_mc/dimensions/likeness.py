"""The dimensions that measure how like a sentence an option is: `bow` (eq. 2), `hownet` (3) and `word2vec` (4)."""

from abc import ABC, abstractmethod

import numpy as np

from gaokao_mc.dimensions.base import Findings
from gaokao_mc.item import Item, WordMeasure


class Likeness(ABC):
    version = ""

    @abstractmethod
    def by_sentence(self, item: Item) -> np.ndarray:
        """The paper's R(A, S), for each option (row) and sentence (column)."""

    def score(self, item: Item) -> Findings:
        """The paper's f_v, read as keeping the best sentence of the part that the stem names."""
        return Findings(self.by_sentence(item)[:, item.passage.within(item.stem.parts)].max(1))


class BagOfWords(Likeness):
    """The share of the option's words that the sentence has."""

    def by_sentence(self, item: Item) -> np.ndarray:
        return item.mean_by_option(item.passage.words.table(item.words))


class BestMatch(Likeness):
    """The mean, over the option's words, of each one's best match in the sentence."""

    def __init__(self, measure: WordMeasure) -> None:
        self.measure = measure
        self.version = measure.version

    def by_sentence(self, item: Item) -> np.ndarray:
        return item.mean_by_option(item.best_in_sentences(item.compare(self.measure)))
