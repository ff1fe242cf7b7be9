"""How hard a question is: how widely its evidence is spread, and how narrowly the solver decides it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gaokao_mc.exam import Span, Verdict


@dataclass(frozen=True)
class QuestionRating:
    """A question that the solver skips has the reason in `skipped`, and no figures."""

    id: str
    stem: str
    difficulty: float | None = None
    """1 − `margin`."""
    margin: float | None = None
    """The likeliest answer's chance, less that of the next."""
    evidence_spread: float | None = None
    """Of all the options' evidence together."""
    option_spread: float | None = None
    """Of each option's own evidence, averaged."""
    evidence_sentences: int | None = None
    skipped: str | None = None


def spread(evidence: Sequence[Span]) -> float:
    """The standard deviation of the sentences' middles, in characters."""
    return float(np.std([(span.start + span.end) / 2 for span in evidence])) if evidence else 0.0


def rate_question(verdict: Verdict) -> QuestionRating:
    if verdict.skipped:
        return QuestionRating(verdict.id, verdict.question.stem, skipped=verdict.skipped)
    best, second = sorted(verdict.chances.values(), reverse=True)[:2]
    evidence = list({span: None for option in verdict.options for span in option.evidence})
    return QuestionRating(
        verdict.id,
        verdict.question.stem,
        difficulty=round(1 - best + second, 3),
        margin=round(best - second, 3),
        evidence_spread=round(spread(evidence), 1),
        option_spread=round(float(np.mean([spread(option.evidence) for option in verdict.options])), 1),
        evidence_sentences=len(evidence),
    )
