"""Find the central sentences of a text in any language (TextRank: Mihalcea and Tarau, 2004)."""

from collections.abc import Iterable, Sequence

import numpy as np

from gaokao_mc.text.passage import Index

_DAMPING = 0.85


def textrank(similarity: np.ndarray) -> np.ndarray:
    """Each node's PageRank; they add up to 1. Row i weighs the links that leave node i. Its own link is ignored."""
    size = len(similarity)
    if not size:
        return np.zeros(0)
    links = np.maximum(similarity, 0, dtype=float)
    np.fill_diagonal(links, 0)
    links[~links.any(axis=1)] = 1
    steps = links / links.sum(axis=1, keepdims=True)
    return np.linalg.solve(np.eye(size) - _DAMPING * steps.T, np.full(size, (1 - _DAMPING) / size))


def word_similarity(sentences: Sequence[Iterable[str]]) -> np.ndarray:
    """The cosine between every two sentences, given as their content words. Rarer words weigh more."""
    index = Index(list(sentences))
    weights = {word: np.log1p(index.size / len(holders)) for word, holders in index.holders.items()}
    squares = np.zeros(index.size)
    for word, holders in index.holders.items():
        squares[holders] += weights[word] ** 2
    shared = [word for word, holders in index.holders.items() if len(holders) > 1]
    vectors = index.table(shared) * np.array([weights[word] for word in shared])[:, None]
    vectors /= np.sqrt(np.maximum(squares, 1e-12))
    similarity = vectors.T @ vectors
    np.fill_diagonal(similarity, 1)
    return similarity


def rank_sentences(sentences: Sequence[Iterable[str]]) -> np.ndarray:
    """How central each sentence is, given its content words. Meant for up to a few thousand sentences."""
    return textrank(word_similarity(sentences))


def pick_covering(
    scores: np.ndarray, similarity: np.ndarray, count: int, chosen: Sequence[int] = (), spread: float = 0.5
) -> list[int]:
    """Up to `count` sentences, best first, that score high and repeat neither each other nor those already `chosen`.

    A sentence loses the share of its score that it has in common with a picked one, and up to `spread` of the rest
    for standing near one. A sentence that scores 0 is never picked.
    """
    worth = np.array(scores, float)
    places = np.arange(len(worth))
    reach = max(len(worth) / (2 * max(count + len(chosen), 1)), 1)

    def discount(picked: int) -> None:
        worth[:] *= (1 - np.clip(similarity[picked], 0, 1)) * (1 - spread * np.exp(-abs(places - picked) / reach))
        worth[picked] = 0

    for number in chosen:
        discount(number)
    picks: list[int] = []
    while len(picks) < count and worth.max(initial=0) > 1e-9:
        picks.append(int(worth.argmax()))
        discount(picks[-1])
    return picks
