"""What the generators return, and the checks that every question passes."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from gaokao_mc.exam import Span


@dataclass(frozen=True)
class Statement:
    """A fact of a knowledge graph, as evidence."""

    subject: str
    relation: str
    object: str
    text: str


Evidence = Span | Statement


@dataclass(frozen=True)
class OpenQuestion:
    """A question without options. `working` shows how it was reached."""

    question: str
    answer: str
    evidence: tuple[Evidence, ...]
    hops: int
    working: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def to_dict(self) -> dict[str, Any]:
        evidence = [asdict(piece) for piece in self.evidence]
        return {
            "question": self.question,
            "answer": self.answer,
            "evidence": evidence,
            "hops": self.hops,
            **self.working,
        }


@dataclass(frozen=True)
class Outcome:
    """The questions on one passage or graph, or in `skipped` why there are none."""

    id: str
    kind: str
    questions: tuple[OpenQuestion, ...] = ()
    skipped: str | None = None


def gives_away(question: str, names: Iterable[str]) -> bool:
    return any(name.casefold() in question.casefold() for name in names)


def as_question(words: str) -> str:
    return words[0].upper() + words[1:].rstrip() + "?"
