"""Turns a row, under whatever column names, into a question."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from string import ascii_uppercase as LABELS
from typing import Any

from gaokao_mc.exam import Question
from gaokao_mc.formats.banks.columns import Roles, find_roles
from gaokao_mc.formats.checks import NO_OPTIONS, checked, sorted_key
from gaokao_mc.formats.paper.options import cut_options, find_labels, leading_label
from gaokao_mc.formats.paper.stems import take_key
from gaokao_mc.formats.sources import Source
from gaokao_mc.text.normalise import fold

_KEY = re.compile(r"(?:答案|故?选)?[\W_]*[A-Z](?:[\W_和与]*[A-Z]){0,9}[\W项]*")
_NO_KEY = ("", "-", "—", "/", "?", "？", "无", "略", "暂无", "N/A", "NA", "NAN", "NULL", "NONE")
_DITTO = ("同上", "同前", "〃", "见上")


@dataclass(frozen=True)
class Row:
    """`shares_passage` lets an empty passage stand for the one above, as in a table with merged cells."""

    place: str
    values: Mapping[str, Any]
    shares_passage: bool = False
    origin: Mapping[str, Any] = field(default_factory=dict)


class RowError(Exception):
    """A value that cannot be what its column says."""


def as_text(value: Any, what: str) -> str:
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        return "\n".join(value)
    if isinstance(value, dict | list | bool):
        raise RowError(f"the {what} must be text, not {json.dumps(value, ensure_ascii=False)[:40]}")
    return "" if value is None else str(value)


def as_key(value: Any) -> str | None:
    if isinstance(value, str) and len(value) == 1 and value in LABELS:
        return value
    text = fold(",".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value))
    text = text.strip().upper()
    if text in _NO_KEY:
        return None
    if not _KEY.fullmatch(text[:60]):
        raise RowError(f'the key "{text[:20]}" is not letters such as B or AD; key ignored')
    return sorted_key(text)


def _as_year(value: Any) -> Any:
    match = re.fullmatch(r"\s*([12])[,.\s]?(\d{3})(?:\.0+|\s*年|E\+03)?\s*", fold(str(value)))
    return int(match[1] + match[2]) if match else value


def _without_labels(options: list[str]) -> list[str]:
    """Strip "A." and "(A)", but only where the options run through the letters, so that A型血 stays whole."""
    if not options or fold(options[0].lstrip()[:1]) not in ("A", "(", "（", "[", "【"):
        return options
    labels = [leading_label(fold(option.lstrip()[:8])) for option in options]
    found = [label for label, option in zip(labels, options, strict=True) if option.strip()]
    letters = [label.letter for label in found if label and label.weight > 0]
    if len(letters) < len(found) or letters != sorted(set(letters)) or letters[0] != "A":
        return options
    texts = {
        label.letter: text.lstrip()[label.end :].strip() for label, text in zip(labels, options, strict=True) if label
    }
    return [texts.get(letter, "") for letter in LABELS[: max(len(options), LABELS.index(letters[-1]) + 1)]]


def _split_options(text: str) -> tuple[str, list[str]]:
    """What stands before the options that are labelled inside `text`, and those options."""
    labels = find_labels(fold(text))
    return (text[: labels[0].start].strip(), cut_options(text, labels)) if len(labels) > 2 else (text, [])


def _options(values: Mapping[str, Any], roles: Roles) -> list[str]:
    given = values[roles["options"]] if "options" in roles else None
    if isinstance(given, str):
        if re.fullmatch(r"(?s)\s*\[\s*[\"'].*\]\s*", given):
            given = _listed(given)
        else:
            return _split_options(given)[1] or [part.strip() for part in re.split(r"[\n|]", given) if part.strip()]
    if isinstance(given, list):
        return _without_labels([as_text(option, "option") for option in given])
    if isinstance(given, dict):
        values, roles = given, find_roles(tuple(given))
    elif given is not None:
        raise RowError("the options must be a list of texts")
    last = max((LABELS.index(role) for role in roles if len(role) == 1), default=-1)
    options = [as_text(values.get(roles.get(letter, "")), "option") for letter in LABELS[: last + 1]]
    while options and not options[-1].strip() and (len(options) > 4 or not any(options)):
        options.pop()
    return _without_labels(options)


def _listed(text: str) -> Any:
    """A list as JSON or pandas writes it into a cell."""
    import ast

    try:
        return ast.literal_eval(text.strip())
    except SyntaxError, ValueError, MemoryError, RecursionError:
        raise RowError("the options look like a list, but the list is broken") from None


@dataclass(frozen=True)
class Record:
    """A row with its passage filled in. `identifier` is its own id, or one made from its position."""

    row: Row
    roles: Roles
    identifier: str
    passage: str
    fields: dict[str, Any]

    def get(self, role: str) -> Any:
        return self.row.values[self.roles[role]] if role in self.roles else None

    @property
    def is_only_passage(self) -> bool:
        return not any(self.get(role) for role in ("stem", "options", "A", "B", "skipped"))


class RecordReader:
    """Reads the rows of one file in order, since a row may lean on the one above."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.count = 0
        self.above: Record | None = None

    def records(self, row: Row) -> Iterator[Record]:
        roles = find_roles(tuple(row.values))
        inner = next(
            (roles[role] for role in ("questions", "stem") if _holds_rows(row.values.get(roles.get(role, "")))), None
        )
        if inner is None:
            yield self._record(row, roles)
            return
        shared = {name: value for name, value in row.values.items() if name not in (inner, roles.get("id"))}
        for number, values in enumerate(row.values[inner], 1):
            merged = shared | values
            yield self._record(
                Row(f"{row.place}, question {number}", merged, origin=row.origin), find_roles(tuple(merged))
            )

    def _record(self, row: Row, roles: Roles) -> Record:
        self.count += 1
        values = row.values
        taken = set(roles.values())
        named = {role: values[roles[role]] for role in ("province", "year") if role in roles}
        own: dict[str, Any] = {
            role: _as_year(value) if role == "year" else value
            for role, value in named.items()
            if value not in (None, "")
        }
        passage = as_text(values.get(roles.get("passage", "")), "passage")
        origin = row.origin
        leans = passage.strip() in _DITTO or (row.shares_passage and not passage.strip())
        if leans and self.above and not values.get(roles.get("skipped", "")):
            passage = self.above.passage
            origin = {name: self.above.fields[name] for name in ("province", "year") if name in self.above.fields}
        fields = {
            **(own or origin),
            **origin,
            **own,
            **{name: value for name, value in values.items() if name not in taken},
        }
        identifier = as_text(values.get(roles.get("id", "")), "id").strip() or f"{self.source.stem}-{self.count}"
        self.above = Record(row, roles, identifier, passage, fields)
        return self.above


def _holds_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(part, dict) for part in value)


def record_question(record: Record, source: Source) -> Question | None:
    place = record.row.place
    if not record.passage and "passage" not in record.roles and not record.get("skipped"):
        raise RowError("the passage is missing: no column or field is named passage, 文章 or 材料")
    stem, options = as_text(record.get("stem"), "stem"), _options(record.row.values, record.roles)
    if not options and not record.get("skipped"):
        stem, options = _split_options(stem)
    stem, written = take_key(stem)
    try:
        keys = {as_key(written), as_key(record.get("answer"))} - {None}
        if len(keys) > 1:
            raise RowError(f"the keys disagree: {written} in the stem and {record.get('answer')}; key ignored")
    except RowError as error:
        source.report(str(error), place)
        keys = set()
    skipped = as_text(record.get("skipped") or None, "reason for skipping") or None
    if len(options) > 1 and not any(option.strip() for option in options):
        skipped = skipped or NO_OPTIONS
    answer = keys.pop() if keys else None
    return checked(
        Question(record.identifier, record.passage, stem, tuple(options), answer, record.fields, skipped), source, place
    )
