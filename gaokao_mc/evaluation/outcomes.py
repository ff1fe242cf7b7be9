"""The small row that an evaluation keeps of each question."""

import hashlib
import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from gaokao_mc.exam import Question, Verdict
from gaokao_mc.formats.provinces import canonical_province, find_year
from gaokao_mc.text.normalise import fold
from gaokao_mc.text.stem import read_stem

UNGROUPED = "（未注明）"
_NOT_LETTERS = re.compile(r"[\W_]+")


class Outcome(NamedTuple):
    id: str
    group: str
    passage: int
    """Equal for questions on one passage."""
    content: int
    """Equal for repeats of a question."""
    key: str | None
    answer: str | None
    confidence: float | None
    chance: float
    """Of a blind guess."""
    status: str
    """answered or failed, which count towards accuracy; skipped or unkeyed, which do not."""
    reason: str | None
    correct: bool


def _fingerprint(*texts: str) -> int:
    letters = "|".join(_NOT_LETTERS.sub("", fold(text)) for text in texts)
    return int.from_bytes(hashlib.blake2b(letters.encode(), digest_size=7).digest())


def _field_value(question: Question, name: str) -> str:
    value: Any = question.to_dict().get(name)
    if isinstance(value, float) and (value.is_integer() or math.isnan(value)):
        value = int(value) if value.is_integer() else None
    text = "" if value is None else "、".join(map(str, value)) if isinstance(value, list) else str(value).strip()
    if name == "province" and text:
        return canonical_province(text, find_year(str(question.fields.get("year"))))
    return text or UNGROUPED


def outcome(verdict: Verdict, by: Sequence[str]) -> Outcome:
    question, answer, failed = verdict.question, verdict.answer, verdict.failed
    status = "skipped" if not (answer or failed) else "unkeyed" if not question.answer else "answered"
    related = question.fields.get("passage_group")
    return Outcome(
        id=question.id,
        group=" / ".join(_field_value(question, name) for name in by),
        passage=_fingerprint(question.passage) if related in (None, "") else _fingerprint("group", str(related)),
        content=_fingerprint(question.passage, question.stem, *sorted(question.options)),
        key=question.answer,
        answer=answer,
        confidence=verdict.confidence,
        chance=1 / max(math.comb(len(question.options), read_stem(question.stem).count), 1),
        status="failed" if failed and question.answer else status,
        reason=verdict.skipped,
        correct=bool(answer) and answer == question.answer,
    )
