"""Accuracy against the keys, overall and by group, and the comparison of two systems on the same questions."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from gaokao_mc.errors import UsageError
from gaokao_mc.evaluation.intervals import accuracy_interval, difference_interval, paired_p_value
from gaokao_mc.evaluation.outcomes import UNGROUPED, Outcome, outcome
from gaokao_mc.exam import Verdict

COUNTED = ("answered", "failed")


@dataclass(frozen=True)
class Row:
    """`n` counts the keyed questions that were attempted, `failed` among them. Fractions are None if it is 0."""

    name: str
    n: int
    correct: int
    accuracy: float | None
    low: float | None
    high: float | None
    chance: float | None
    skipped: int
    unkeyed: int
    failed: int

    @classmethod
    def of(cls, name: str, outcomes: pd.DataFrame) -> Row:
        counted = outcomes[outcomes.status.isin(COUNTED)]
        others = (int((outcomes.status == status).sum()) for status in ("skipped", "unkeyed", "failed"))
        if counted.empty:
            return cls(name, 0, 0, None, None, None, None, *others)
        correct = counted.correct.to_numpy(float)
        low, high = accuracy_interval(correct, counted.passage.to_numpy())
        share, chance = float(correct.mean()), float(counted.chance.mean())
        return cls(name, len(correct), int(correct.sum()), share, low, high, chance, *others)


@dataclass(frozen=True)
class Paired:
    """A system's accuracy minus a baseline's, on the `n` questions that count for both."""

    n: int
    won: int
    lost: int
    difference: float | None
    low: float | None
    high: float | None
    p: float | None

    @classmethod
    def of(cls, system: pd.DataFrame, baseline: pd.DataFrame) -> Paired:
        if not system.content.equals(baseline.content):
            raise UsageError("a paired comparison needs the same questions, in the same order")
        both = system.status.isin(COUNTED) & baseline.status.isin(COUNTED)
        if not both.any():
            return cls(0, 0, 0, None, None, None, None)
        gains = system.correct[both].to_numpy(float) - baseline.correct[both].to_numpy(float)
        passages = system.passage[both].to_numpy()
        won, lost, (low, high) = int((gains > 0).sum()), int((gains < 0).sum()), difference_interval(gains, passages)
        return cls(len(gains), won, lost, float(gains.mean()), low, high, paired_p_value(gains, passages))


@dataclass(frozen=True, eq=False)
class Evaluation:
    signature: str
    by: tuple[str, ...]
    outcomes: pd.DataFrame
    """A row for each question, with the columns of `Outcome`."""
    misses: Sequence[Verdict] = ()

    @property
    def engine(self) -> str:
        return self.signature.removeprefix("engine:").partition("|")[0].partition("@")[0]

    @cached_property
    def overall(self) -> Row:
        return Row.of("overall", self.outcomes)

    @cached_property
    def groups(self) -> list[Row]:
        """Numbers such as years in their order, other groups largest first, and last the rows without the field."""
        rows = [Row.of(str(name), part) for name, part in self.outcomes.groupby("group")] if self.by else []
        if all(row.name.isdecimal() or row.name == UNGROUPED for row in rows):
            return sorted(rows, key=lambda row: (row.name == UNGROUPED, len(row.name), row.name))
        return sorted(rows, key=lambda row: (row.name == UNGROUPED, -row.n))

    @cached_property
    def repeats(self) -> list[list[str]]:
        """The ids of each question that occurs more than once."""
        repeated = self.outcomes[self.outcomes.content.duplicated(keep=False)]
        return repeated.groupby("content", sort=False).id.agg(list).tolist()

    @cached_property
    def coverage(self) -> list[tuple[float, Row]]:
        """For shares of the questions, the accuracy on those answered most confidently. Ties go in together."""
        counted = self.outcomes[self.outcomes.status.isin(COUNTED)]
        confidence = counted.confidence.astype(float).fillna(-1)
        floors = np.quantile(confidence, np.linspace(0.95, 0, 20), method="lower") if len(counted) else np.empty(0)
        rows = [Row.of(f"{max(floor, 0):.4f}", counted[confidence >= floor]) for floor in dict.fromkeys(floors)]
        return [(row.n / len(counted), row) for row in rows]

    def against(self, baseline: Evaluation) -> Paired:
        return Paired.of(self.outcomes, baseline.outcomes)

    def to_dict(self) -> dict[str, Any]:
        groups = [asdict(row) for row in self.groups]
        return {"signature": self.signature, "overall": asdict(self.overall), "groups": groups, "repeats": self.repeats}


class Tally:
    """Builds an evaluation from verdicts as they come."""

    def __init__(self, by: str | Sequence[str] | None = None, keep_misses: bool = True) -> None:
        self._by = (by,) if isinstance(by, str) else tuple(by or ())
        self._keep_misses = keep_misses
        self._signatures: dict[str, None] = {}
        self._outcomes: list[Outcome] = []
        self._misses: list[Verdict] = []

    def add(self, verdict: Verdict) -> None:
        row = outcome(verdict, self._by)
        self._outcomes.append(row)
        self._signatures[verdict.signature] = None
        if self._keep_misses and row.status in COUNTED and not row.correct:
            self._misses.append(verdict)

    def result(self) -> Evaluation:
        frame = pd.DataFrame(self._outcomes, columns=Outcome._fields)
        return Evaluation(" + ".join(self._signatures), self._by, frame, self._misses)


def evaluate(
    verdicts: Iterable[Verdict], by: str | Sequence[str] | None = None, keep_misses: bool = True
) -> Evaluation:
    """Score verdicts against their keys, grouped by one or several fields. Only a page needs the misses kept."""
    tally = Tally(by, keep_misses)
    for verdict in verdicts:
        tally.add(verdict)
    return tally.result()
