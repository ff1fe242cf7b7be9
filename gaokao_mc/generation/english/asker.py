"""From a text or a file to its questions."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path

from gaokao_mc.errors import InputError, UsageError
from gaokao_mc.formats import iter_passages
from gaokao_mc.formats.limits import PASSAGE_CHARACTERS
from gaokao_mc.formats.sources import OnProblem, iter_sources, list_files
from gaokao_mc.generation.english.chains import chain_questions, check_hops
from gaokao_mc.generation.english.context_graph import context_graph
from gaokao_mc.generation.english.difficulty import LEVELS
from gaokao_mc.generation.english.first import first_questions
from gaokao_mc.generation.english.graph import Graph
from gaokao_mc.generation.english.knowledge_graph import knowledge_graph
from gaokao_mc.generation.english.question import OpenQuestion, Outcome
from gaokao_mc.generation.english.triple_files import holds_triples, read_triples
from gaokao_mc.generation.english.triples import Reading
from gaokao_mc.settings import require_choice
from gaokao_mc.text.english import detect_language

log = logging.getLogger(__name__)

_DEFAULT_HOPS = 2


@dataclass(frozen=True)
class Asker:
    """Writes up to `count` questions of the kind "first" or "chain" on each passage or graph."""

    kind: str = "first"
    hops: int | None = None
    count: int = 1
    seed: int = 0
    difficulty: str | None = None

    def __post_init__(self) -> None:
        require_choice("kind", self.kind, ("first", "chain"))
        if self.kind == "first" and (self.hops not in (None, 1) or self.difficulty):
            raise UsageError("--hops and --difficulty are for --kind chain: a first question has one hop")
        if self.hops is not None:
            check_hops(self.hops)
        if self.difficulty is not None:
            require_choice("difficulty", self.difficulty, LEVELS)

    def _outcome(self, name: str, questions: Sequence[OpenQuestion], reason: str) -> Outcome:
        if 0 < len(questions) < self.count:
            log.info("%s: found only %d of the %d questions asked for", name, len(questions), self.count)
        return Outcome(name, self.kind, tuple(questions), None if questions else f"nothing to ask: {reason}")

    def ask_graph(self, graph: Graph, name: str = "graph") -> Outcome:
        hops = self.hops or _DEFAULT_HOPS
        questions = chain_questions(graph, hops, count=self.count, seed=self.seed, difficulty=self.difficulty)
        advice = "; try fewer --hops" if hops > 1 and graph.links else ""
        return self._outcome(name, questions, f"found no {hops}-hop chain of facts with one answer{advice}")

    def ask_text(self, text: str, name: str = "passage") -> Outcome:
        if len(text) > PASSAGE_CHARACTERS:
            cause = f"the passage has {len(text):,} characters, over the limit of {PASSAGE_CHARACTERS:,}; split it"
            raise InputError(name, None, cause)
        if (language := detect_language(text)) != "en":
            advice = "; for Chinese, use --kind choice" if language == "zh" else ""
            return self._outcome(name, (), f"the passage is not in English{advice}")
        reading = Reading(text)
        if self.kind == "chain":
            return self.ask_graph(context_graph(reading), name)
        questions = list(islice(first_questions(reading), self.count))
        return self._outcome(name, questions, "no clear statement has a name or an amount as its subject")

    def _ask_passages(self, paths: list[Path], on_problem: OnProblem) -> Iterator[Outcome]:
        for passage in iter_passages(paths, on_problem=on_problem):
            try:
                yield self.ask_text(passage.text, passage.id)
            except InputError as error:
                on_problem(error)

    def _ask_graphs(self, paths: list[Path], on_problem: OnProblem) -> Iterator[Outcome]:
        for source in iter_sources(paths, on_problem):
            try:
                if self.kind == "first":
                    raise source.error("the file holds triples, and a first question needs a passage; use --kind chain")
                yield self.ask_graph(knowledge_graph(read_triples(source)), source.stem)
            except InputError as error:
                on_problem(error)

    def ask_files(self, paths: Sequence[Path], on_problem: OnProblem) -> Iterator[Outcome]:
        for are_graphs, group in groupby(list_files(paths, on_problem), holds_triples):
            yield from (self._ask_graphs if are_graphs else self._ask_passages)(list(group), on_problem)
