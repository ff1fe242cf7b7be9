"""The relevant-sentence finder: a small trained network over how an option's characters meet each sentence."""

import re
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from gaokao_mc.item import Item
from gaokao_mc.resources import SHIPPED
from gaokao_mc.text.parts import Parts, named_parts
from gaokao_mc.text.passage import AnalysedPassage, ngrams
from gaokao_mc.text.sentences import split_clauses
from gaokao_mc.text.words import Phrase

WEIGHTS = SHIPPED / "finder.safetensors"
SHOWN_LOG_ODDS, MOST_SHOWN = -0.5, 4
_GREEDY_PICKS = 4
_OUTSIDE_MATERIAL, _OUTSIDE_PARAGRAPH = 6.0, 1.5
_OPENINGS = [
    re.compile(words) for words in ("[这那此其它他她该前后]", "因此|所以|可见|于是|总之|从而", "[但而可却]|然而|不过")
]


def _weighted_matches(letters: str, passage: AnalysedPassage, n: int) -> np.ndarray:
    """The text's n-grams (rows) in each sentence (columns), weighted by idf. All of them would sum to 1."""
    table = passage.grams[n].table(ngrams(letters, n))
    idf = np.log1p(table.shape[1] / np.maximum(table.sum(1, keepdims=True), 1))
    return table * idf / max(idf.sum(), 1e-9)


def _greedy_cover(matches: np.ndarray) -> list[np.ndarray]:
    """Pick the sentence that covers most of what is still uncovered, again and again.

    Returns what each sentence would add after each pick, and what each of the picks added.
    """
    remaining, gains, picked = matches.copy(), [], np.zeros(matches.shape[1], np.float32)
    for _ in range(_GREEDY_PICKS):
        gains.append(remaining.sum(0))
        best = gains[-1].argmax()
        picked[best] += gains[-1][best]
        remaining[remaining[:, best] > 0] = 0
    return [*gains[1:3], picked, np.sqrt(picked)]


def _clause_cover(option: Phrase, matches: np.ndarray) -> list[np.ndarray]:
    """How well each sentence serves the option's clauses, given the matches of its n-grams."""
    lengths = [sum(map(str.isalnum, clause.text)) for clause in split_clauses(option.text)] or [0]
    sums = np.stack([part.sum(0) for part in np.split(matches, np.cumsum(lengths)[:-1])])
    shares = sums * (max(sum(lengths), 1) / (np.array(lengths)[:, None] + 2))
    against_best = sums / (sums.max(1, keepdims=True) + 0.02)
    wins = sums * (sums == sums.max(1, keepdims=True))
    return [shares.max(0), against_best.max(0), against_best[0], against_best[-1], wins.sum(0)]


def _shifted(values: np.ndarray, step: int) -> np.ndarray:
    padded = np.zeros((len(values) + 4, *values.shape[1:]), values.dtype)
    padded[2:-2] = values
    return padded[2 + step : 2 + step + len(values)]


def sentence_features(item: Item) -> np.ndarray:
    """An array of options × sentences × features."""
    passage = item.passage
    count = len(passage.spans)
    lengths = np.array([len(sentence.letters) for sentence in passage.sentences])
    own = np.stack(
        [
            np.log1p(lengths) / 4,
            np.arange(count) / count,
            passage.paragraphs == 0,
            passage.paragraphs != _shifted(passage.paragraphs, -1),
            passage.paragraphs != _shifted(passage.paragraphs, 1),
            _weighted_matches(item.focus.letters, passage, 2).sum(0),
            [sentence.text.endswith("？") for sentence in passage.sentences],
            *([bool(opening.match(sentence.letters)) for sentence in passage.sentences] for opening in _OPENINGS),
        ],
        axis=1,
    )
    options = []
    for option in item.options:
        columns, covers = [], {}
        for n in passage.grams:
            matches = _weighted_matches(option.letters, passage, n)
            cover = covers[n] = matches.sum(0)
            alone = matches[(matches > 0).sum(1) == 1].sum(0)
            columns += [cover, cover / (cover.max() + 0.01), alone, cover * len(option.letters) / (lengths + 8)]
            columns += [*_greedy_cover(matches), *_clause_cover(option, matches)]
        best = covers[2].argmax()
        offset = np.arange(count) - best
        named = passage.within(named_parts(option.text))
        columns += [offset == -1, offset == 1, 1 / (1 + abs(offset)), passage.paragraphs == passage.paragraphs[best]]
        columns += [
            named * (1 - named.mean()),
            np.full(count, covers[2].max()),
            np.full(count, len(option.letters) / 60),
        ]
        features = np.concatenate([np.stack(columns, axis=1), own], axis=1, dtype=np.float32)
        near = features[:, 13:22]  # the bigram cover of the neighbours
        options.append(np.concatenate([features, *(_shifted(near, step) for step in (-2, -1, 1, 2))], axis=1))
    return np.stack(options)


@cache
def _shipped_weights() -> dict[str, np.ndarray]:
    return load_file(WEIGHTS)


def outside_penalty(item: Item) -> np.ndarray:
    """Log-odds lost by sentences outside the part that the stem names. Paragraph counts are less sure than headings."""
    outside_material = ~item.passage.within(Parts(materials=item.stem.parts.materials))
    return _OUTSIDE_MATERIAL * outside_material + _OUTSIDE_PARAGRAPH * ~item.passage.within(item.stem.parts)


def find_relevance(item: Item, weights: dict[str, np.ndarray] | None = None) -> np.ndarray:
    """The log-odds that each sentence (column) is evidence for each option (row)."""
    weights = weights or _shipped_weights()
    hidden = np.einsum("osf,hf->osh", sentence_features(item), weights["hidden.weight"]) + weights["hidden.bias"]
    log_odds = (np.maximum(hidden, 0) * weights["output.weight"]).sum(-1) + weights["output.bias"]
    return log_odds - outside_penalty(item)


def shown_sentences(relevance: np.ndarray) -> list[int]:
    """The evidence for one option, in the passage's order: the likeliest sentence, and others that are likely."""
    best, *others = np.argsort(-relevance, kind="stable")[:MOST_SHOWN].tolist()
    return sorted([best, *(number for number in others if relevance[number] > SHOWN_LOG_ODDS)])
