"""What a user can choose about the solver. Light to import: the command's help needs it."""

import math
from dataclasses import dataclass
from pathlib import Path

from gaokao_mc.errors import UsageError
from gaokao_mc.llm.server import Server

LIKENESS = ("bow", "hownet", "word2vec", "cfn")
PAPER_DIMENSIONS = (*LIKENESS, "degree")
ENGINES = {
    "fused": (*PAPER_DIMENSIONS, "entailment"),
    "vote": PAPER_DIMENSIONS,
    "ds": PAPER_DIMENSIONS,
    "llm": ("llm",),
}
"""The dimensions that each engine reads."""
LLM_CONCURRENCY, LLM_TIMEOUT = 4, 300
_MOST_REQUESTS, _LONGEST_WAIT = 256, 86_400


def require_choice(what: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise UsageError(f"unknown {what} {value!r}: choose from {', '.join(choices)}")


@dataclass(frozen=True)
class Settings:
    """The keyword arguments of `Solver`, which are also the commands' options."""

    engine: str = "fused"
    drop: tuple[str, ...] = ()
    weights: tuple[float, ...] = (0.1, 0.2, 0.5, 0.2)
    segmenter: str = "jieba"
    hownet: str = "2000"
    vectors: Path | None = None
    cfn: Path | None = None
    jobs: int | None = None
    precision: str = "int8"
    llm_url: str | None = None
    llm_model: str | None = None
    llm_concurrency: int | None = None
    llm_timeout: float | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "drop", tuple(self.drop.split(",") if isinstance(self.drop, str) else self.drop))
        object.__setattr__(self, "weights", tuple(self.weights))
        require_choice("engine", self.engine, tuple(ENGINES))
        require_choice("segmenter", self.segmenter, ("jieba", "ltp"))
        require_choice("HowNet edition", self.hownet, ("2000", "openhownet"))
        require_choice("precision", self.precision, ("int8", "float32"))
        for name in self.drop:
            require_choice("dimension", name, ENGINES[self.engine])
        if set(self.dimensions) <= {"degree"}:
            raise UsageError("too much is dropped: keep a dimension that reads the passage")
        if len(self.weights) != len(LIKENESS) or not all(0 <= weight < math.inf for weight in self.weights):
            raise UsageError(f"bad weights {self.weights}: give four numbers, none negative, for {', '.join(LIKENESS)}")
        kept = [weight for name, weight in zip(LIKENESS, self.weights, strict=True) if name not in self.drop]
        if self.engine in ("vote", "ds") and not any(kept):
            raise UsageError(f"bad weights {self.weights}: every dimension that is kept has weight 0")
        if self.jobs is not None and self.jobs < 1:
            raise UsageError(f"bad number of jobs {self.jobs}: give 1 or more")
        self._check_llm()

    def _check_llm(self) -> None:
        if self.engine != "llm":
            if {self.llm_url, self.llm_model, self.llm_concurrency, self.llm_timeout} != {None}:
                raise UsageError("the --llm-* options need --engine llm")
            return
        if not self.llm_url or not (self.llm_model or "").strip():
            raise UsageError("--engine llm needs --llm-url and --llm-model: there is no default server or model")
        Server.at(self.llm_url)
        if self.llm_concurrency is not None and not 1 <= self.llm_concurrency <= _MOST_REQUESTS:
            raise UsageError(f"bad --llm-concurrency {self.llm_concurrency}: give 1 to {_MOST_REQUESTS}")
        if self.llm_timeout is not None and not 0 < self.llm_timeout <= _LONGEST_WAIT:
            raise UsageError(f"bad --llm-timeout {self.llm_timeout:g}: give seconds, above 0 and up to {_LONGEST_WAIT}")

    @property
    def dimensions(self) -> tuple[str, ...]:
        return tuple(name for name in ENGINES[self.engine] if name not in self.drop)
