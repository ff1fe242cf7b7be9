"""The result of rating a text."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from gaokao_mc.difficulty.questions import QuestionRating
from gaokao_mc.text.english import Language

Link = tuple[int, int, float]
"""The numbers of two nodes, and the strength of their link as a share of the strongest."""


@dataclass(frozen=True)
class Stretch:
    """A part of the text, from character `start` up to `end`, with its own index."""

    start: int
    end: int
    difficulty: float


@dataclass(frozen=True)
class SentenceNetwork:
    """Its nodes are the sentences from number `first` on. `groups` and `centrality` come from the similarity links."""

    first: int
    groups: list[int]
    centrality: list[float]
    similarity: list[Link]
    attention: list[Link]


@dataclass(frozen=True)
class Rating:
    """`difficulty` is a school grade. A measure is None where the text is too short for it."""

    id: str
    text: str
    language: Language
    difficulty: float
    level: str
    measures: Mapping[str, float | None]
    percentiles: Mapping[str, int | None]
    """Of `difficulty` and each measure, among the reference texts."""
    too_short: bool
    sentences: list[Stretch]
    """Each is rated together with its neighbours."""
    windows: list[Stretch]
    hard_stretches: list[Stretch]
    network: SentenceNetwork
    signature: str
    questions: tuple[QuestionRating, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The rating as a line of `--format jsonl`."""
        return {
            "id": self.id,
            "language": self.language,
            "difficulty": self.difficulty,
            "level": self.level,
            "too_short": self.too_short,
            "measures": dict(self.measures),
            "reference": "gaokao" if self.language == "zh" else "clear",
            "percentiles": dict(self.percentiles),
            "windows": [asdict(window) for window in self.windows],
            "hard_stretches": [asdict(stretch) for stretch in self.hard_stretches],
            "questions": [asdict(question) for question in self.questions],
            "signature": self.signature,
        }
