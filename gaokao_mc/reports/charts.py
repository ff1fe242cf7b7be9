"""The geometry of the charts that templates/charts.html draws. Places are percentages, so they fit any width."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from gaokao_mc.evaluation.accuracy import Row

_MOST_STEPS = 5


@dataclass(frozen=True)
class Bar:
    """A value with its interval. `series` chooses the colour."""

    label: str
    n: int
    value: float | None
    low: float | None
    high: float | None
    series: int = 0

    @classmethod
    def of(cls, row: Row, label: str, series: int = 0) -> Bar:
        return cls(label, row.n, row.accuracy, row.low, row.high, series)


@dataclass(frozen=True)
class Intervals:
    bars: Sequence[Bar]
    reference: float | None
    """Drawn as a dashed line."""

    @cached_property
    def ticks(self) -> list[float]:
        ends = [self.reference, *(end for bar in self.bars for end in (bar.low, bar.high))]
        values = [100 * end for end in ends if end is not None] or [0]
        for step in (1, 2, 5, 10, 20, 25, 50):
            first, last = math.floor(min(values) / step), math.ceil(max(values) / step)
            if last - first <= _MOST_STEPS:
                break
        return [number * step / 100 for number in range(first, max(last, first + 1) + 1)]

    def place(self, value: float) -> str:
        return f"{(value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]):.1%}"


@dataclass(frozen=True)
class Curve:
    """Accuracy against the share of questions answered: the points of its line and its band in a 100 × 100 box."""

    name: str
    line: str
    band: str

    @classmethod
    def of(cls, name: str, coverage: Sequence[tuple[float, Row]]) -> Curve:
        steps = list(coverage) if len(coverage) != 1 else [(0.0, coverage[0][1]), *coverage]

        def points(part: str) -> list[str]:
            return [f"{100 * share:.1f},{100 * (1 - getattr(row, part)):.1f}" for share, row in steps]

        return cls(name, " ".join(points("accuracy")), " ".join([*points("high"), *reversed(points("low"))]))
