"""The solver: wires analysis, evidence, dimensions and fusion together."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice
from threading import Lock, Semaphore
from typing import Any, overload

from gaokao_mc import __version__, evidence
from gaokao_mc.dimensions import DIMENSIONS, Toolkit
from gaokao_mc.dimensions.base import Dimension, Remote
from gaokao_mc.engine import Engine, Scored
from gaokao_mc.errors import QuestionFailed, ResourceError, UsageError
from gaokao_mc.exam import Question, Verdict
from gaokao_mc.fusion import FUSIONS
from gaokao_mc.item import Item
from gaokao_mc.parallel import ordered_map, usable_cores
from gaokao_mc.resources import digest
from gaokao_mc.settings import Settings
from gaokao_mc.text.answerable import skip_reason
from gaokao_mc.text.passage import AnalysedPassage
from gaokao_mc.text.words import Jieba, Ltp, Segmenter
from gaokao_mc.workers import ScoreBatch, on_cluster, on_processes

log = logging.getLogger(__name__)
_PASSAGES_KEPT = 32
_WORTH_PROCESSES = 300
"""Fewer questions than this are scored before other processes could start."""


class Solver:
    """Answers questions. Takes `Settings`, or their fields by name: `Solver(engine="vote", drop=["cfn"])`."""

    def __init__(self, settings: Settings | None = None, **changes: Any) -> None:
        self.settings = replace(settings or Settings(), **changes)
        self.toolkit = Toolkit(self.settings)
        self.segmenter: Segmenter = Ltp() if self.settings.segmenter == "ltp" else Jieba()
        self.analyse_passage = lru_cache(_PASSAGES_KEPT)(partial(AnalysedPassage, segmenter=self.segmenter))
        self._dimensions: dict[str, Dimension] = {}
        self._signatures: dict[Settings, str] = {}
        self.remote: dict[str, Remote] = {}
        self._cores = Semaphore(self.settings.jobs or usable_cores())
        self.engine = self.add_engine(self.settings)

    @property
    def signature(self) -> str:
        return self.engine.signature

    def add_engine(self, settings: Settings) -> Engine:
        """An engine on this solver's resources. From now on, `score` also covers the dimensions that it reads."""
        for name in settings.dimensions:
            if name not in self._dimensions:
                toolkit = Toolkit(settings) if name == "llm" else self.toolkit  # only its own settings name a server
                dimension = self._dimensions[name] = DIMENSIONS[name](toolkit)
                if isinstance(dimension, Remote):
                    self.remote[name] = dimension
        versions = {name: self._dimensions[name].version for name in settings.dimensions}
        analysis = f"segmenter:{self.segmenter.name}|finder:{digest(evidence.WEIGHTS)}|version:{__version__}"
        engine = Engine(settings.engine, FUSIONS[settings.engine](settings), versions, analysis)
        self._signatures[settings] = engine.signature
        return engine

    def analyse(self, question: Question) -> Item:
        item = Item(question, self.analyse_passage(question.passage), self.segmenter)
        item.relevance = evidence.find_relevance(item)
        return item

    def score(self, question: Question) -> Scored:
        """Run every dimension on a question. Nothing here reads its key."""
        if reason := skip_reason(question):
            return Scored(question, reason)
        item = self.analyse(question)
        findings, failures = {}, {}
        for name, dimension in self._dimensions.items():
            try:
                with nullcontext() if name in self.remote else self._cores:
                    findings[name] = dimension.score(item)
            except QuestionFailed as error:
                failures[name] = str(error)
        return replace(Scored.of(item, findings), failures=failures)

    def score_all(self, questions: Iterable[Question]) -> Iterator[Scored]:
        """Scores as a stream, in input order."""
        cores = self.settings.jobs or usable_cores()
        if address := self.settings.scheduler:
            if self.remote:
                raise UsageError("--scheduler does not go with --engine llm: raise --llm-concurrency instead")
            yield from on_cluster(self._batch_scorer(), questions, address)
        elif self.remote or "entailment" in self._dimensions:  # both let go of Python's lock, so threads will do
            threads = max([cores, *(remote.concurrency for remote in self.remote.values())])
            try:
                yield from ordered_map(self.score, questions, threads)
            finally:
                for name, remote in self.remote.items():
                    log.info("%s: %s", name, remote.usage)
        else:
            remaining = iter(questions)
            ahead = list(islice(remaining, _WORTH_PROCESSES if cores > 1 else 0))
            if len(ahead) == _WORTH_PROCESSES:
                yield from on_processes(self._batch_scorer(), chain(ahead, remaining), cores)
            else:
                yield from map(self.score, chain(ahead, remaining))

    def _batch_scorer(self) -> ScoreBatch:
        return partial(_score_batch, tuple(self._signatures.items()))

    def stream(self, questions: Iterable[Question], explain: bool = False) -> Iterator[Verdict]:
        """Verdicts as a stream, in input order and constant memory."""
        return (self.engine.decide(scored, explain) for scored in self.score_all(questions))

    @overload
    def solve(self, questions: Question, explain: bool = False) -> Verdict: ...
    @overload
    def solve(self, questions: Iterable[Question], explain: bool = False) -> list[Verdict]: ...
    def solve(self, questions: Question | Iterable[Question], explain: bool = False) -> Verdict | list[Verdict]:
        """The verdict on a question, or a list of them. With `explain`, errors follow the key where there is one."""
        if isinstance(questions, Question):
            return self.engine.decide(self.score(questions), explain)
        return list(self.stream(questions, explain))


_Engines = tuple[tuple[Settings, str], ...]
_loading = Lock()


@lru_cache(2)
def _workers_solver(engines: _Engines) -> Solver:
    logging.getLogger("gaokao_mc.dimensions").setLevel(logging.ERROR)  # the caller has given the notices
    solver = Solver(engines[0][0], jobs=None)
    for settings, signature in engines:
        if (own := solver.add_engine(settings).signature) != signature:
            raise ResourceError(f"a worker has other resources or another version: it gives {own}, not {signature}")
    return solver


def _score_batch(engines: _Engines, questions: list[Question]) -> list[Scored]:
    """Runs in a worker process, which builds a solver like the caller's once."""
    with _loading:
        solver = _workers_solver(engines)
    return [solver.score(question) for question in questions]
