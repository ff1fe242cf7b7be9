"""The rater: reads a text window by window, and puts the measures, the index and the hard stretches together."""

import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np

from gaokao_mc import __version__
from gaokao_mc.difficulty import index, networks, surface
from gaokao_mc.difficulty.blas import one_blas_thread
from gaokao_mc.difficulty.lexicon import load_lexicon
from gaokao_mc.difficulty.measures import NAMES
from gaokao_mc.difficulty.questions import rate_question
from gaokao_mc.difficulty.rating import Link, Rating, SentenceNetwork, Stretch
from gaokao_mc.difficulty.reading import Reading, Sentence
from gaokao_mc.difficulty.window import (
    LAYERS,
    SENTENCE_LINKS,
    Window,
    WindowReader,
    mean_measures,
    sentence_similarity,
    standardise,
)
from gaokao_mc.encoder.text import TextEncoder
from gaokao_mc.exam import Question
from gaokao_mc.parallel import ordered_map, usable_cores
from gaokao_mc.settings import Settings
from gaokao_mc.text.english import Language
from gaokao_mc.text.ranking import textrank

if TYPE_CHECKING:
    from gaokao_mc.solver import Solver

HARDER_BY = 0.7
"""A hard stretch stands this many grades above its text."""
SHORTEST = {"zh": 50, "en": 40}
"""In characters and in words. A shorter text is rated, and marked as too short to rely on."""
MOST_NODES = 80
_MANY_WINDOWS = 8

Progress = Callable[[Iterator[Any], int], Iterable[Any]]
"""Passes through the windows of a long text, given with their number."""


@dataclass(frozen=True)
class _Part:
    """A window, read and rated."""

    numbers: range
    sentences: list[Sentence]
    window: Window
    counts: np.ndarray
    grade: float
    sentence_grades: list[float]


def _rate_window(reading: Reading, numbers: range, read: WindowReader, scale: index.Scale) -> _Part:
    sentences = [reading.sentence(number) for number in numbers]
    window = read(sentences)
    counts = np.array([surface.count(sentence, reading.language) for sentence in sentences])

    def grade(weights: np.ndarray) -> float:
        tokens = weights * window.tokens
        return scale.grade(weights @ counts, tokens @ window.states / max(tokens.sum(), 1))

    places = np.arange(len(numbers))
    with_neighbours = np.maximum(2 - abs(places[:, None] - places), 0)
    return _Part(
        numbers, sentences, window, counts.sum(0), grade(np.ones(len(numbers))), list(map(grade, with_neighbours))
    )


def hard_stretches(sentences: list[Stretch], threshold: float) -> list[Stretch]:
    runs = (list(run) for is_hard, run in groupby(sentences, lambda s: s.difficulty >= threshold) if is_hard)
    return [Stretch(run[0].start, run[-1].end, round(sum(s.difficulty for s in run) / len(run), 2)) for run in runs]


def _links(weights: np.ndarray) -> list[Link]:
    return [(int(i), int(j), float(weights[i, j] / weights.max())) for i, j in np.argwhere(np.triu(weights))]


def _sentence_network(parts: list[_Part]) -> SentenceNetwork:
    """Over windows that follow each other. Attention does not reach across their borders."""
    states = np.vstack([part.window.states for part in parts])[:MOST_NODES]
    first, size = parts[0].numbers.start, sum(len(part.numbers) for part in parts)
    attention = np.zeros((size, size))
    for part in parts:
        inside = slice(part.numbers.start - first, part.numbers.stop - first)
        attention[inside, inside] = part.window.attention
    similarity = networks.strongest_links(sentence_similarity(standardise(states)), SENTENCE_LINKS)
    attention = networks.strongest_links(attention[:MOST_NODES, :MOST_NODES], SENTENCE_LINKS)
    groups, centrality = networks.communities(similarity)[0], textrank(similarity)
    return SentenceNetwork(first, groups.tolist(), centrality.tolist(), _links(similarity), _links(attention))


class Rater:
    """Rates Chinese and English texts. Takes the solver's `Settings`, or their fields by name, for questions."""

    def __init__(self, settings: Settings | None = None, progress: Progress | None = None, **changes: Any) -> None:
        self.settings = replace(settings or Settings(), **changes)
        self.threads = self.settings.jobs or usable_cores()
        self._progress = progress
        self._languages: dict[Language, tuple[WindowReader, index.Scale]] = {}
        self._loading = threading.Lock()

    @cached_property
    def _encoder(self) -> TextEncoder:
        return TextEncoder(LAYERS)

    @cached_property
    def solver(self) -> Solver:
        from gaokao_mc.solver import Solver

        return Solver(self.settings)

    def _tools(self, language: Language) -> tuple[WindowReader, index.Scale]:
        with self._loading:
            if language not in self._languages:
                load_lexicon(language)
                self._languages[language] = WindowReader(language, self._encoder), index.Scale(language)
            return self._languages[language]

    def _parts(self, reading: Reading) -> Iterable[_Part]:
        tools, windows = self._tools(reading.language), reading.windows()
        is_long = len(windows) > _MANY_WINDOWS
        parts = ordered_map(
            lambda numbers: _rate_window(reading, numbers, *tools), windows, self.threads if is_long else 1
        )
        return self._progress(parts, len(windows)) if self._progress and is_long else parts

    @one_blas_thread()
    def rate(self, text: str | Reading, id: str = "text") -> Rating:
        """Raises `UnreadableText` if the text is neither Chinese nor English. It may be called from several threads."""
        reading = Reading(text) if isinstance(text, str) else text
        language, spans, scale = reading.language, reading.spans, self._tools(reading.language)[1]
        content, counts, state = set[str](), np.zeros(()), np.zeros(())
        sentences: list[Stretch] = []
        drawn: list[_Part] = []  # all of a short text; of a long one, the hardest window
        windows, window_measures, tokens = [], [], []
        for part in self._parts(reading):
            content.update(word for sentence in part.sentences for word in sentence.content)
            counts, state = counts + part.counts, state + part.window.tokens @ part.window.states
            window_measures.append(part.window.measures)
            tokens.append(max(part.window.tokens.sum(), 1))
            own = spans[part.numbers.start : part.numbers.stop]
            windows.append(Stretch(own[0].start, own[-1].end, part.grade))
            sentences += (Stretch(s.start, s.end, grade) for s, grade in zip(own, part.sentence_grades, strict=True))
            drawn = [*drawn, part] if len(spans) <= MOST_NODES else [max([*drawn, part], key=lambda p: p.grade)]
        difficulty = scale.grade(counts, state / sum(tokens))
        found = surface.from_counts(counts, language) | surface.distinct_senses(content, language)
        found |= mean_measures(window_measures, tokens)
        measures = {name: None if np.isnan(found[name]) else found[name] for name in NAMES if name in found}
        placed = {"difficulty": difficulty, **measures}
        return Rating(
            id,
            reading.text,
            language,
            difficulty,
            index.level(difficulty),
            {name: value and round(value, 4) for name, value in measures.items()},
            {name: None if value is None else scale.percentile(name, value) for name, value in placed.items()},
            found["length"] < SHORTEST[language],
            sentences,
            windows,
            hard_stretches(sentences, difficulty + HARDER_BY),
            _sentence_network(drawn),
            f"index:{scale.version}|version:{__version__}",
        )

    def with_questions(self, rating: Rating, questions: Iterable[Question]) -> Rating:
        """The rating with those of the text's questions. The solver is loaded only if there are any."""
        if not (questions := list(questions)):
            return rating
        rated = tuple(map(rate_question, self.solver.stream(questions)))
        return replace(rating, questions=rated, signature=f"{rating.signature.split('|')[0]}|{self.solver.signature}")
