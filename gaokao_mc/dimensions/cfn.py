"""`cfn` (eqs. 5 and 6): whether the option's words evoke the sentence's frames."""

import numpy as np

from gaokao_mc.dimensions.frames import FrameLexicon
from gaokao_mc.dimensions.likeness import Likeness
from gaokao_mc.item import Item, WordMeasure

ALPHA = 0.5
"""Eq. 6's share of similarity against relatedness. The paper gives no value."""


class FrameScenes(Likeness):
    """The mean, over the option's target words, of eq. 5 with the best target of the sentence."""

    def __init__(self, lexicon: FrameLexicon, similarity: WordMeasure, relatedness: WordMeasure) -> None:
        self.lexicon, self.similarity, self.relatedness = lexicon, similarity, relatedness
        self.version = f"{lexicon.version}/{similarity.version}/{relatedness.version}"

    def by_sentence(self, item: Item) -> np.ndarray:
        targets = ALPHA * item.compare(self.similarity) + (1 - ALPHA) * item.compare(self.relatedness)
        scenes = self.lexicon.compare(item.words, item.passage_words) * targets
        return item.mean_by_option(item.best_in_sentences(scenes), self.lexicon.frames_of.__contains__)
