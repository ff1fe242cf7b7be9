"""Encode a run of sentences, and take the measures that rest on the encoder's states and attention."""

from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from gaokao_mc.difficulty import networks, sequences
from gaokao_mc.difficulty.reading import Sentence
from gaokao_mc.encoder.text import TextEncoder
from gaokao_mc.encoder.tokens import Tokeniser
from gaokao_mc.text.english import Language
from gaokao_mc.text.passage import Index

LAYERS = (4, 6)
"""Deeper layers double the time, and add about 0.01 to the correlation with teachers' ratings."""
WORD_LINKS, SENTENCE_LINKS = 4, 2


@dataclass(frozen=True)
class Window:
    """`tokens`, `states` and `attention` have a row for each sentence. A measure is NaN where it is not defined."""

    tokens: np.ndarray
    states: np.ndarray
    """The mean of a sentence's tokens, the layers side by side."""
    attention: np.ndarray
    measures: dict[str, float]


def _means(members: np.ndarray) -> np.ndarray:
    """Turn a table of which columns belong to each row into one that averages over them."""
    return members / np.maximum(members.sum(1, keepdims=True), 1)


def _network_measures(unit: str, attention: np.ndarray, name: str, surface: np.ndarray, links: int) -> dict[str, float]:
    attention = networks.strongest_links(attention, links)
    enough = len(attention) > 3
    return {
        f"{unit}_centre_agreement": networks.centre_agreement(attention, surface) if enough else np.nan,
        f"{unit}_attention_modularity": networks.communities(attention)[1] if enough else np.nan,
        f"{unit}_{name}_modularity": networks.communities(surface)[1] if enough else np.nan,
    }


def _word_measures(sentences: list[Sentence], vectors: np.ndarray, attention: np.ndarray) -> dict[str, float]:
    """`vectors` and `attention` have a row for each running word. The networks join the distinct content words."""
    index = Index([sentence.content for sentence in sentences])
    distinct = list(index.holders)
    uses = Index([[word] for sentence in sentences for word in sentence.words]).table(distinct)
    holders = index.table(distinct)
    similarity = sequences.cosines(vectors)
    correlation = sequences.autocorrelation(similarity)
    return {
        **_network_measures("word", uses @ attention @ uses.T, "cooccurrence", holders @ holders.T, WORD_LINKS),
        "word_attention_length": networks.mean_link_length(attention),
        "word_correlation_length": networks.mean_link_length(similarity),
        "autocorrelation": float(correlation[1]) if len(correlation) > 1 else np.nan,
        "typical_length": sequences.typical_length(correlation),
        "spectral_gap": sequences.spectral_gap(similarity),
        "sense_volume": sequences.volume(sequences.cosines(uses @ vectors)),
    }


def sentence_similarity(vectors: np.ndarray) -> np.ndarray:
    """Cosines moved to run from 0 to 1: among a few centred vectors, most would be negative."""
    return (1 + sequences.cosines(vectors)) / 2


def _sentence_measures(vectors: np.ndarray, attention: np.ndarray) -> dict[str, float]:
    similarity = sentence_similarity(vectors)
    network = networks.strongest_links(similarity, SENTENCE_LINKS)
    return {
        **_network_measures("sentence", attention, "similarity", network, SENTENCE_LINKS),
        "sentence_attention_length": networks.mean_link_length(attention),
        "sentence_correlation_length": networks.mean_link_length(similarity),
    }


def standardise(states: np.ndarray) -> np.ndarray:
    """All states share a direction, and a few channels are a hundred times the rest: take both out."""
    return (states - states.mean(0)) / np.maximum(states.std(0), 1e-6)


class WindowReader:
    """It may be called from several threads."""

    def __init__(self, language: Language, encoder: TextEncoder) -> None:
        self._tokenise, self._encode = Tokeniser(chinese=language == "zh"), encoder
        self._gap = "" if language == "zh" else " "

    def __call__(self, sentences: list[Sentence]) -> Window:
        tokens = self._tokenise(self._gap.join(sentence.text for sentence in sentences))
        layers, attentions = self._encode(tokens.ids)
        states, attention = np.hstack(list(layers)), attentions.mean(0)

        def tokens_in(places: list[tuple[int, int]]) -> np.ndarray:
            starts, ends = np.array(places).reshape(-1, 2).T
            return ((tokens.starts < ends[:, None]) & (tokens.ends > starts[:, None])).astype(np.float32)

        offsets = accumulate((len(sentence.text) + len(self._gap) for sentence in sentences), initial=0)
        placed = list(zip(offsets, sentences, strict=False))
        in_sentence = tokens_in([(offset, offset + len(sentence.text)) for offset, sentence in placed])
        in_word = tokens_in([(offset + start, offset + end) for offset, each in placed for start, end in each.places])
        by_sentence, by_word = _means(in_sentence), _means(in_word)
        vectors, between_sentences = standardise(layers[-1]), by_sentence @ attention @ in_sentence.T
        measures = {
            **_word_measures(sentences, by_word @ vectors, by_word @ attention @ in_word.T),
            **_sentence_measures(by_sentence @ vectors, between_sentences),
        }
        return Window(in_sentence.sum(1), by_sentence @ states, between_sentences, measures)


def mean_measures(measures: list[dict[str, float]], weights: list[float]) -> dict[str, float]:
    """Each measure's weighted mean over the windows where it is defined."""
    table = np.array([list(window.values()) for window in measures])
    shares = np.array(weights)[:, None] * ~np.isnan(table)
    with np.errstate(invalid="ignore"):
        return dict(zip(measures[0], (np.nansum(table * shares, 0) / shares.sum(0)).tolist(), strict=True))
