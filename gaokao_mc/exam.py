"""The plain types that every part of the package exchanges."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from string import ascii_uppercase as LABELS
from typing import Any

ERROR_TYPES = {
    "detail": "曲解文意",
    "scope": "以偏概全",
    "certainty": "说法绝对",
    "tense": "混淆时态",
    "cause": "因果不当",
    "condition": "条件不当",
    "role": "张冠李戴",
    "unsupported": "无中生有",
    "off-question": "答非所问",
}


@dataclass(frozen=True)
class Question:
    """One multiple-choice question. `answer` is its key, as sorted letters such as "BD"."""

    id: str
    passage: str
    stem: str
    options: tuple[str, ...]
    answer: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)
    skipped: str | None = None
    """Why the item is not ours to answer, where the file's structure shows it."""

    @property
    def labels(self) -> str:
        return LABELS[: len(self.options)]

    def to_dict(self) -> dict[str, Any]:
        """The question as a row of the exam format."""
        row = {"id": self.id, "passage": self.passage, "stem": self.stem, "options": list(self.options)}
        optional = {"answer": self.answer, "skipped": self.skipped}
        return {**row, **{name: value for name, value in optional.items() if value}, **self.fields}


@dataclass(frozen=True)
class Span:
    """A stretch of a text: `text` is `whole[start:end]`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class OptionError:
    """What is wrong with an option: a key of `ERROR_TYPES`, and where in the option's text."""

    type: str
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class OptionVerdict:
    """One option, judged. `support` runs from 0 to 1: how far the passage bears it out."""

    label: str
    text: str
    support: float
    scores: Mapping[str, float]
    evidence: tuple[Span, ...]
    error: OptionError | None = None


@dataclass(frozen=True)
class Verdict:
    """An engine's answer to a question, or in `skipped` the reason why there is none."""

    question: Question
    signature: str
    answer: str | None = None
    confidence: float | None = None
    options: tuple[OptionVerdict, ...] = ()
    skipped: str | None = None
    chances: Mapping[str, float] = field(default_factory=dict)
    """The engine's probability for every possible answer, such as "A" or "BD"."""
    failed: bool = False
    """There is no answer because of a fault, such as a server's time-out, rather than the kind of question."""

    @property
    def id(self) -> str:
        return self.question.id

    @property
    def key(self) -> str | None:
        return self.question.answer

    def to_dict(self) -> dict[str, Any]:
        """The verdict as a line of `--format jsonl`."""
        return {
            "id": self.id,
            "answer": self.answer,
            "confidence": self.confidence,
            "key": self.key,
            "skipped": self.skipped,
            **({"failed": True} if self.failed else {}),
            "signature": self.signature,
            "options": [asdict(option) for option in self.options],
        }
