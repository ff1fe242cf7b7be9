"""The paper's two equations: a sentence's relevance to its text, and a paraphrase's divergence from its sentence.

A sentence's vector has one block for each keyword: the word's vector in that sentence, or zeros. Logarithms need a
distribution, so components are squared, scaled to add up to 1, and mixed with a little of the uniform distribution.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

KEYWORDS = 100
SMOOTHING = 0.01


def _content(doc: Doc) -> dict[str, Token]:
    return {word.lemma_.lower(): word for word in doc if word.is_alpha and not word.is_stop}


def content_lemmas(doc: Doc) -> list[str]:
    return list(_content(doc))


def keywords(docs: Iterable[Doc]) -> list[str]:
    return [word for word, _ in Counter(word for doc in docs for word in _content(doc)).most_common(KEYWORDS)]


def as_distribution(vector: np.ndarray) -> np.ndarray:
    squares = np.square(vector, dtype=float).ravel()
    shares = squares / squares.sum() if squares.any() else 1 / squares.size
    return (1 - SMOOTHING) * shares + np.full(squares.size, SMOOTHING / squares.size)


def _distribution(doc: Doc, words: Sequence[str]) -> np.ndarray:
    tensor, tokens = np.asarray(doc.tensor), _content(doc)
    blocks = np.zeros((max(len(words), 1), tensor.shape[1]))
    for row, word in enumerate(words):
        if word in tokens:
            blocks[row] = tensor[tokens[word].i]
    return as_distribution(blocks)


def relevance(docs: Sequence[Doc]) -> list[float]:
    """Equation 1 for each sentence: its cross-entropy with each other sentence, negated and summed.

    It is counted from the level of a sentence that shares no keyword, and once for each keyword that the sentence
    has, so that the one that covers most of the text wins, and not the shortest.
    """
    words = keywords(docs)

    def gains(distribution: np.ndarray) -> np.ndarray:
        return np.log(distribution * distribution.size / SMOOTHING)

    def score(doc: Doc) -> float:
        own = _distribution(doc, words)
        return len(_content(doc).keys() & words) * float(own @ (whole - gains(own)))

    held = [doc for doc in docs if _content(doc).keys() & words]
    whole = sum(gains(_distribution(doc, words)) for doc in held)
    return [score(doc) for doc in docs]


def divergence(sentence: Doc, paraphrase: Doc) -> float:
    """Equation 2: Kullback-Leibler divergence, over the words of both."""
    words = keywords([sentence, paraphrase])
    original, changed = _distribution(sentence, words), _distribution(paraphrase, words)
    return float(original @ np.log(original / changed))
