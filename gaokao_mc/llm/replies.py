"""From a model's reply to its judgement, which holds none of the model's own text."""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gaokao_mc.errors import QuestionFailed
from gaokao_mc.exam import ERROR_TYPES, OptionError, Question, Span
from gaokao_mc.llm.prose import stated_answer
from gaokao_mc.llm.quotations import Source
from gaokao_mc.text.stem import Stem

LONGEST_REPLY = 50_000
"""In characters, after the reasoning."""
_REASONING_START = re.compile(r"<(?:think|thinking|reasoning)>|\[THINK\]")
_REASONING_END = re.compile(r"</(?:think|thinking|reasoning)>|\[/THINK\]|<\|channel\|>final<\|message\|>")
_OBJECT_START = re.compile(r'\{\s*"')
_ONLY_LETTERS = re.compile(r"[A-Z\W]*")
_TYPES = {name: key for key, chinese in ERROR_TYPES.items() for name in (key, chinese)}


@dataclass(frozen=True)
class OptionJudgement:
    supported: bool | None = None
    evidence: tuple[Span, ...] = ()
    error: OptionError | None = None


@dataclass(frozen=True)
class Judgement:
    answer: str
    options: dict[str, OptionJudgement]
    """By letter. A model that ignores the format judges none."""


def _objects(text: str) -> Iterator[dict[str, Any]]:
    """The outermost JSON objects, whatever prose or code fence surrounds them."""
    decoder, position = json.JSONDecoder(strict=False), 0
    while opening := _OBJECT_START.search(text, position):
        try:
            found, position = decoder.raw_decode(text, opening.start())
        except json.JSONDecodeError:
            position = opening.end()
        except RecursionError, ValueError:
            return
        else:
            yield found


def _letters(value: object) -> str:
    """The sorted letters of "C", "B、D" or ["B", "D"]; of anything else, none."""
    parts: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(part, str) for part in parts):
        return ""
    text = re.sub("选?项|和", "", unicodedata.normalize("NFKC", " ".join(parts))).upper()
    return "".join(sorted(re.findall("[A-Z]", text))) if _ONLY_LETTERS.fullmatch(text) else ""


def _judged_option(entry: dict[str, Any], option: str, passage: Source) -> OptionJudgement:
    quoted, supported, error = entry.get("evidence"), entry.get("supported"), None
    quotations = [text for text in (quoted if isinstance(quoted, list) else [quoted]) if isinstance(text, str)]
    if kind := _TYPES.get(str(entry.get("error_type"))):
        span = Source(option).find(str(entry.get("wrong_span") or "")) or Span(0, len(option), option)
        error = OptionError(kind, span.start, span.end, span.text)
    return OptionJudgement(supported if isinstance(supported, bool) else None, passage.evidence(quotations), error)


def _judged_options(entries: object, question: Question) -> dict[str, OptionJudgement]:
    options, passage = dict(zip(question.labels, question.options, strict=True)), Source(question.passage)
    return {
        label: _judged_option(entry, options[label], passage)
        for entry in (entries if isinstance(entries, list) else ())
        if isinstance(entry, dict) and (label := _letters(entry.get("label"))) in options
    }


def read_reply(reply: str, question: Question, stem: Stem) -> Judgement:
    """Raises `QuestionFailed` unless the reply, after any reasoning, gives one possible answer."""
    text = _REASONING_END.split(reply)[-1]
    if _REASONING_START.search(text) or not text.strip():
        raise QuestionFailed("unusable reply: it is empty, or holds only reasoning")
    if len(text) > LONGEST_REPLY:
        raise QuestionFailed(f"unusable reply: it is longer than {LONGEST_REPLY:,} characters")
    quoted = list(_objects(question.passage))
    objects = [found for found in _objects(text) if "answer" in found and found not in quoted]
    if objects:
        answer, options = _letters(objects[-1]["answer"]), _judged_options(objects[-1].get("options"), question)
    else:
        answer, options = stated_answer(text, question, stem) or "", {}
    if not answer:
        raise QuestionFailed("unusable reply: the model declined, or stated no one answer")
    if len(answer) != stem.count or len(set(answer) & set(question.labels)) != stem.count:
        raise QuestionFailed(f"unusable reply: its answer is not {stem.count} of the letters {question.labels}")
    return Judgement(answer, options)
