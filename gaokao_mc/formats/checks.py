"""What every question must satisfy, whatever file it comes from."""

import re
from dataclasses import replace
from string import ascii_uppercase as LABELS

from gaokao_mc.exam import Question
from gaokao_mc.formats import limits
from gaokao_mc.formats.sources import Source

NO_PASSAGE = "没有阅读材料"
NO_OPTIONS = "选项不是文字（图片或图表）"


def sorted_key(letters: str) -> str:
    return "".join(sorted(set(re.findall("[A-Z]", letters))))


def _over(what: str, size: int, limit: int, unit: str = "characters") -> str | None:
    return f"{what} has {size:,} {unit}, over the limit of {limit:,}" if size > limit else None


def _fault(question: Question) -> str | None:
    too_large = (
        _over("the passage", len(question.passage), limits.PASSAGE_CHARACTERS)
        or _over("the question", len(question.options), limits.OPTIONS, "options")
        or _over("the stem", len(question.stem), limits.OPTION_CHARACTERS)
        or _over("an option", max(map(len, question.options), default=0), limits.OPTION_CHARACTERS)
    )
    if too_large or question.skipped:
        return too_large
    if not question.passage or question.passage.isspace():
        return "the passage is empty"
    if not question.stem.strip():
        return "the stem is empty"
    if not question.options:
        return "the options are missing"
    options = (*question.options, "")[: max(2, len(question.options))]
    if missing := [label for label, option in zip(LABELS, options, strict=False) if not option.strip()]:
        return f"option {missing[0]} is missing" if len(missing) == 1 else f"options {', '.join(missing)} are missing"
    return None


def checked(question: Question, source: Source, place: str) -> Question | None:
    """Report what is wrong with `question`. A bad key costs only the key; any other fault costs the question."""
    if fault := _fault(question):
        source.report(fault, place)
        return None
    if question.answer and not question.skipped and not set(question.answer) <= set(question.labels):
        labels = question.labels
        source.report(f"the key {question.answer} is outside the options {labels[0]}-{labels[-1]}; key ignored", place)
        return replace(question, answer=None)
    return question
