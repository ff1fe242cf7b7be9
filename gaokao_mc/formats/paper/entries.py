"""The questions of a paper while it is read: each kept once, with every key that is given for it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gaokao_mc.formats.paper.items import Item
from gaokao_mc.formats.paper.keys import Key, Proof
from gaokao_mc.formats.paper.marks import Number
from gaokao_mc.text.normalise import fold


@dataclass(eq=False)
class Group:
    """A passage and what the headings above it say. `kind` is a kind of section, where they name one."""

    kind: str | None = None
    instructed: bool = False
    origin: Mapping[str, Any] = field(default_factory=dict)
    parts: list[str] = field(default_factory=list)
    materials: set[str] = field(default_factory=set)

    @property
    def passage(self) -> str:
        return "\n".join(self.parts)


@dataclass(eq=False)
class Entry:
    position: int
    number: Number
    item: Item
    group: Group
    keys: list[Key] = field(default_factory=list)


Printed = tuple[Number, Entry]
"""An entry under the number that it has at one place; a second printing may number it anew."""


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


class Entries:
    def __init__(self) -> None:
        self.all: list[Entry] = []
        self._by_wording: dict[tuple[Number | None, str], Entry] = {}
        self._by_number: dict[Number, list[Entry]] = defaultdict(list)
        self._section_start = 0
        self._section_end = 0
        self._cursor = -1

    def add(self, number: Number, item: Item, group: Group, is_reprint: bool) -> Entry:
        """Enter an item, unless an annotated edition is printing it for the second time."""
        options = [_letters(option) for option in item.options]
        whole = _letters(item.stem) + "|".join(options)
        distinctive = [option for option in options if len(option) >= 10]
        if len(distinctive) < 2 and not is_reprint:
            whole += _letters(group.passage[:30])
        scope = None if is_reprint else number
        twins = [twin for option in distinctive if (twin := self._by_wording.get((number, option)))]
        entry = self._by_wording.get((scope, whole))
        if entry is None and is_reprint:
            entry = next((twin for twin in twins if twins.count(twin) > len(options) / 2), None)
        if entry is None or (entry.group.parts and group.parts and not is_reprint and not _same(entry.group, group)):
            entry = Entry(len(self.all), number, item, group)
            self.all.append(entry)
            self._by_number[number].append(entry)
            for wording in (whole, _letters(item.stem) + "|".join(options), *distinctive):
                self._by_wording[number, wording] = self._by_wording[None, wording] = entry
        elif sum(map(bool, item.options)) > sum(map(bool, entry.item.options)):
            entry.item = item
        return entry

    def begin_section(self, whole_paper: bool = False) -> None:
        """A section of keys begins, for the questions since the last one."""
        if whole_paper:
            self._section_start = 0
        elif len(self.all) > self._section_end:
            self._section_start, self._section_end = self._section_end, len(self.all)
        self._cursor = self._section_start - 1

    def give_section_key(self, key: Key) -> bool:
        """Where numbers repeat, as in a set of exercises, keys follow the order of the questions."""
        numbered = self._by_number.get(key.number) or self._by_number.get(_other_style(key.number)) or []
        recent = [entry for entry in numbered if entry.position >= self._section_start] or numbered
        if not recent:
            return False
        reach = self._cursor + (key.proof == Proof.STATED)
        entry = next((entry for entry in recent if entry.position >= reach), recent[0])
        entry.keys.append(key)
        self._cursor = entry.position
        return True

    def give_keys(self, keys: Sequence[Key], group: Sequence[Printed], pending: Sequence[Entry]) -> None:
        """Hand out the keys of notes inside a group. `pending` are the entries since the group's last notes."""
        unnumbered: list[Key] = []
        for key in keys:
            if key.number == Number():
                unnumbered.append(key)
            elif entry := _in_group(key.number, group):
                entry.keys.append(key)
            elif key.detached and len(pending) == 1 and not pending[0].keys and not unnumbered:
                pending[0].keys.append(key)
            elif key.proof == Proof.STATED and len(self._by_number.get(key.number, ())) == 1:
                self._by_number[key.number][0].keys.append(key)
        for proof in Proof:
            give_in_order([key for key in unnumbered if key.proof == proof], pending)


def give_in_order(keys: Sequence[Key], entries: Sequence[Entry]) -> None:
    """Keys without numbers: one for each entry, a letter for each entry, or else all for the last."""
    if not keys or not entries:
        return
    if len(keys) == 1 < len(entries) == len(keys[0].letters) and not re.search("[两二三]项", entries[-1].item.stem):
        keys = [replace(keys[0], letters=letter) for letter in keys[0].letters]
    if len(keys) == len(entries):
        for key, entry in zip(keys, entries, strict=True):
            entry.keys.append(key)
    elif len(entries) == 1 or (len(keys) == 1 and keys[0].proof == Proof.STATED):
        entries[-1].keys.extend(keys)


def _same(first: Group, second: Group) -> bool:
    return _letters(first.parts[0][:60])[:20] == _letters(second.parts[0][:60])[:20]


def _other_style(number: Number) -> Number:
    return Number(number.sub, number.top) if None in number else number


def _in_group(number: Number, group: Sequence[Printed]) -> Entry | None:
    """Notes may write (1) for the group's first question, whatever its printed number, or 1. for (1)."""
    recent = group[-50:]
    for printed, entry in reversed(recent):
        if printed == number:
            return entry
    count = number.sub or number.top
    if subs := [entry for printed, entry in recent if printed.sub == count]:
        return subs[-1]
    if number.top is None and number.sub and recent and (first := recent[0][0].top) and not recent[0][0].sub:
        wanted = {Number(number.sub)} if number.sub >= first else {Number(first + number.sub - 1)}
        return next((entry for printed, entry in recent if printed in wanted), None)
    return None
