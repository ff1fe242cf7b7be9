"""What each dimension adds: alone, in growing combinations, and when dropped. All from one scoring pass."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from gaokao_mc.engine import Engine, Scored
from gaokao_mc.evaluation.accuracy import Evaluation, Paired, Row, Tally
from gaokao_mc.exam import Question
from gaokao_mc.settings import PAPER_DIMENSIONS
from gaokao_mc.solver import Solver

_LETTERS = {"bow": "B", "hownet": "H", "word2vec": "W", "cfn": "CFN", "degree": "D", "entailment": "E"}
_TABLE_2 = [
    ("bow", "hownet"),
    ("bow", "word2vec"),
    ("bow", "cfn"),
    ("bow", "hownet", "word2vec"),
    ("bow", "hownet", "cfn"),
    ("bow", "hownet", "word2vec", "cfn"),
    PAPER_DIMENSIONS,
]


def letter(dimension: str) -> str:
    return _LETTERS.get(dimension, dimension)


@dataclass(frozen=True)
class Variant:
    """`kind` is alone, combined, full or dropped."""

    name: str
    kind: str
    dimensions: tuple[str, ...]


def variants(dimensions: Sequence[str]) -> Iterator[Variant]:
    """The rows of the paper's tables 2 and 3, widened to these dimensions. `degree` only scales the others."""
    full = tuple(dimensions)
    alone = [(name,) for name in full]
    papers = [names for names in _TABLE_2 if set(names) <= set(full)]
    growing = [full[:count] for count in range(2, len(full))]
    for names in dict.fromkeys([*alone, *sorted([*papers, *growing], key=len), full]):
        if names != ("degree",):
            kind = "full" if names == full else "alone" if len(names) == 1 else "combined"
            yield Variant("+".join(map(letter, names)), kind, names)
    for dropped in full:
        names = tuple(name for name in full if name != dropped)
        if set(names) - {"degree"}:
            yield Variant(f"-{letter(dropped)}", "dropped", names)


@dataclass(frozen=True)
class AblationRow:
    variant: Variant
    row: Row
    paired: Paired | None
    """Against the full system, which itself has none."""

    def to_dict(self) -> dict[str, Any]:
        paired = self.paired or Paired(self.row.n, 0, 0, 0.0, 0.0, 0.0, 1.0)
        difference = {"difference": paired.difference, "difference_low": paired.low, "difference_high": paired.high}
        return {**asdict(self.row), **asdict(self.variant), **difference, "p": paired.p}


@dataclass(frozen=True)
class Ablation:
    full: Evaluation
    rows: Sequence[AblationRow]

    def to_dict(self) -> dict[str, Any]:
        rows = [row.to_dict() for row in self.rows]
        return {"signature": self.full.signature, "rows": rows, "repeats": self.full.repeats}


def ablate_scores(scores: Iterable[Scored], engine: Engine, keep_misses: bool = True) -> Ablation:
    chosen = list(variants(list(engine.dimensions)))
    engines = {variant.dimensions: engine.keeping(variant.dimensions) for variant in chosen}
    correct = {names: list[bool]() for names in engines}
    tally = Tally(keep_misses=keep_misses)
    for scored in scores:
        tally.add(engine.decide(scored, explain=True))
        key = scored.question.answer
        for names, reduced in engines.items():
            correct[names].append(bool(key) and reduced.answer(scored) == key)
    full, rows = tally.result(), []
    for variant in chosen:
        outcomes = full.outcomes.assign(correct=correct[variant.dimensions])
        paired = None if variant.kind == "full" else Paired.of(outcomes, full.outcomes)
        rows.append(AblationRow(variant, Row.of(variant.name, outcomes), paired))
    return Ablation(full, rows)


def ablate(questions: Iterable[Question], solver: Solver | None = None) -> Ablation:
    """Ablate the solver's engine; by default, the default engine."""
    solver = solver or Solver()
    return ablate_scores(solver.score_all(questions), solver.engine)
