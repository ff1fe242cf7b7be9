"""Reads the rules for rewording and for planting errors, and finds where they apply."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gaokao_mc.errors import InputError
from gaokao_mc.generation.edits import Edit
from gaokao_mc.generation.wording import Wording
from gaokao_mc.resources import SHIPPED

FOLDER = SHIPPED / "generation"
_CONDITION = re.compile(r"(after|then|with|prev|next)(!?)=(.+)")


@dataclass(frozen=True)
class Condition:
    place: str
    wanted: bool
    pattern: re.Pattern[str]

    def holds(self, text: Wording, start: int, end: int) -> bool:
        if self.place == "after":
            found = self.pattern.search(text.own, 0, start)
        elif self.place == "then":
            found = self.pattern.match(text.own, end)
        elif self.place == "with":
            found = self.pattern.search(text.own)
        else:
            neighbour = text.ending.get(start) if self.place == "prev" else text.starting.get(end)
            found = self.pattern.match(neighbour[1] if neighbour else "x")
        return bool(found) == self.wanted


@dataclass(frozen=True)
class Rule:
    section: str
    old: str
    new: tuple[str, ...]
    conditions: tuple[Condition, ...]

    def edits(self, text: Wording) -> Iterator[Edit]:
        for start, end in text.find(self.old):
            if all(condition.holds(text, start, end) for condition in self.conditions):
                yield from (Edit(start, end, new) for new in self.new if new != self.old)


def _lines(path: Path) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), 1):
        if fields := line.partition("#")[0].split():
            yield number, fields


def _condition(place: str, negated: str, pattern: str) -> Condition:
    pattern = pattern.replace("[^，", "[^，；。")
    pattern = {"after": f"(?:{pattern})$", "then": pattern, "with": pattern}.get(place, pattern.replace(",", "|"))
    return Condition(place, not negated, re.compile(pattern))


def _rules(section: str, fields: list[str]) -> Iterator[Rule]:
    old, sign, *rest = fields
    new = tuple(field for field in rest if not _CONDITION.fullmatch(field))
    conditions = tuple(_condition(*match.groups()) for field in rest if (match := _CONDITION.fullmatch(field)))
    if sign not in (">", "=") or not new or not "".join(new).isalnum():
        raise ValueError
    yield from (Rule(section, word, new, conditions) for word in old.split("|"))
    if sign == "=":
        yield from (Rule(section, word, tuple(old.split("|")), conditions) for word in new)


@cache
def read_rules(path: Path) -> list[Rule]:
    rules: list[Rule] = []
    section = ""
    for number, fields in _lines(path):
        if fields[0].startswith("["):
            section = fields[0].strip("[]")
            continue
        try:
            rules += _rules(section, fields)
        except (ValueError, re.error) as error:
            raise InputError(str(path), f"line {number}", "expected 'old > new' and then conditions") from error
    return rules


def matches(name: str, text: Wording) -> Iterator[tuple[str, Edit]]:
    """Every edit that a shipped file of rules allows in a text, with the rule's section."""
    for rule in read_rules(FOLDER / name):
        if rule.old in text.own:
            yield from ((rule.section, edit) for edit in rule.edits(text))


@cache
def rival_names() -> list[list[list[str]]]:
    """Kinds of name; for each kind its names; for each name its spellings."""
    return [[name.split("/") for name in fields] for _, fields in _lines(FOLDER / "rivals.txt")]
