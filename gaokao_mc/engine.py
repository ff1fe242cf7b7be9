"""From a question's scores to its verdict."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from gaokao_mc.diagnosis import diagnose
from gaokao_mc.dimensions.base import Findings
from gaokao_mc.evidence import shown_sentences
from gaokao_mc.exam import OptionError, OptionVerdict, Question, Span, Verdict
from gaokao_mc.fusion.base import Fused, Fusion
from gaokao_mc.item import Item
from gaokao_mc.text.stem import Stem

_DIGITS = 4


@dataclass(frozen=True)
class Scored:
    """All that the dimensions found about a question. Any engine decides from it, without the passage's analysis."""

    question: Question
    skipped: str | None = None
    stem: Stem | None = None
    labels: tuple[str, ...] = ()
    """The options' letters, in the order that the findings use."""
    findings: Mapping[str, Findings] = field(default_factory=dict)
    """By dimension, and under "" the finder's evidence with errors named from the wording."""
    failures: Mapping[str, str] = field(default_factory=dict)
    """Why a dimension has no findings."""

    @classmethod
    def of(cls, item: Item, findings: Mapping[str, Findings]) -> Scored:
        shown = [shown_sentences(relevance) for relevance in item.relevance]
        evidence = [tuple(item.passage.spans[number] for number in numbers) for numbers in shown]
        errors = [
            diagnose(option, (item.passage.sentences[number] for number in numbers))
            for option, numbers in zip(item.options, shown, strict=True)
        ]
        plain = Findings(item.relevance.max(1), evidence, errors)
        return cls(item.question, None, item.stem, tuple(item.labels), {"": plain, **findings})


@dataclass(frozen=True)
class Engine:
    """A fusion over some dimensions."""

    name: str
    fusion: Fusion
    dimensions: Mapping[str, str]
    """Each dimension in use, with its version."""
    analysis: str
    """The part of the signature that all engines of a solver share."""

    @property
    def signature(self) -> str:
        dimensions = ",".join(f"{name}@{version}" if version else name for name, version in self.dimensions.items())
        return f"engine:{self.name}@{self.fusion.version}|dimensions:{dimensions}|{self.analysis}"

    def keeping(self, names: Iterable[str]) -> Engine:
        """The same engine with only these dimensions."""
        kept = set(names)
        return replace(self, dimensions={name: version for name, version in self.dimensions.items() if name in kept})

    def _fuse(self, scored: Scored, stem: Stem) -> tuple[Fused, dict[str, float]]:
        """The fusion's result and each possible answer's chance, likeliest first. Ties keep the order by content."""
        fused = self.fusion.fuse({name: scored.findings[name].scores.astype(float) for name in self.dimensions}, stem)
        answers = np.array(list(combinations(range(len(scored.labels)), stem.count)))
        preferences = fused.preference[answers].sum(1)
        chances = np.exp(preferences - preferences.max())
        return fused, {
            "".join(sorted(scored.labels[option] for option in answers[i])): float(chances[i] / chances.sum())
            for i in np.argsort(-chances, kind="stable")
        }

    def _failure(self, scored: Scored) -> str:
        return "; ".join(reason for name, reason in scored.failures.items() if name in self.dimensions)

    def answer(self, scored: Scored) -> str | None:
        """The answer alone, which is quicker than a verdict."""
        return next(iter(self._fuse(scored, scored.stem)[1])) if scored.stem and not self._failure(scored) else None

    def decide(self, scored: Scored, explain: bool = False) -> Verdict:
        """With `explain`, the key rather than the answer decides which options are shown as wrong."""
        question = scored.question
        if not scored.stem:
            return Verdict(question, self.signature, skipped=scored.skipped)
        if failure := self._failure(scored):
            return Verdict(question, self.signature, skipped=failure, failed=True)
        fused, chances = self._fuse(scored, scored.stem)
        answer = next(iter(chances))
        explained = (explain and question.answer) or answer
        best_first = [scored.findings[name] for name in (*reversed(list(self.dimensions)), "")]
        options = []
        for label, text in zip(question.labels, question.options, strict=True):
            i = scored.labels.index(label)
            evidence: tuple[Span, ...] = next(found.evidence[i] for found in best_first if found.evidence)
            error = None
            if (label in explained) == scored.stem.negative:
                error = _placed(next(e for found in best_first if found.errors and (e := found.errors[i])), text)
            scores = {name: round(float(scored.findings[name].scores[i]), _DIGITS) for name in self.dimensions}
            options.append(OptionVerdict(label, text, round(float(fused.support[i]), _DIGITS), scores, evidence, error))
        if not fused.gives_chances:
            return Verdict(question, self.signature, answer, options=tuple(options))
        return Verdict(question, self.signature, answer, round(chances[answer], _DIGITS), tuple(options), None, chances)


def _placed(error: OptionError, option: str) -> OptionError:
    """An option such as ①③ was judged as the statements that it stands for; its error then covers all of it."""
    return error if option[error.start : error.end] == error.text else OptionError(error.type, 0, len(option), option)
