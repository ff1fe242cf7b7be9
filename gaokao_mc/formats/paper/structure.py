"""Walks through a paper group by group, and gives each item its passage and its keys."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from gaokao_mc.formats.paper import gaps, marks
from gaokao_mc.formats.paper.entries import Entries, Entry, Group, Printed, give_in_order
from gaokao_mc.formats.paper.headings import MODERN, POEM, Heading, read_heading
from gaokao_mc.formats.paper.items import Item, ItemFinder
from gaokao_mc.formats.paper.keys import Key, KeyReader, Proof, begins_key_section, only_letters
from gaokao_mc.formats.paper.lines import Line
from gaokao_mc.formats.paper.marks import Number
from gaokao_mc.formats.paper.wrapping import Wrapping
from gaokao_mc.formats.provinces import find_origin
from gaokao_mc.formats.sources import Source

_PAPER_TITLE = re.compile(r"(?=.*(?:19|20)\d\d)(?=.*(?:语文|高考|招生))")


def _is_subhead(line: Line, found: Heading, above: Heading | None, body: Sequence[Line]) -> bool:
    """Between an instruction and its first question, a line such as （一）阅读与写作 belongs to the passage."""
    if found.instructs or re.search(r"\d|[ⅠⅡ卷]|现代文|文言|文本|诗文|运用", line.folded):
        return False
    if not (above and above.instructs and 0 < len(body) < 200):
        return False
    return not any(marks.numbering(one.folded) or marks.asks(one.folded) for one in body)


def _segments(lines: Sequence[Line]) -> Iterator[tuple[Heading | None, list[Line]]]:
    heading: Heading | None = None
    body: list[Line] = []
    for line in lines:
        if (found := read_heading(line.folded)) and not _is_subhead(line, found, heading, body):
            if body and not found.number and marks.is_only_numbering(body[-1].folded):
                above = marks.numbering(body[-1].folded)
                found = replace(found, number=above.number.top if above and found.level == 3 else None)
            yield heading, body
            heading, body = found, [line.part(found.end)] if found.end < len(line.text) else []
        else:
            body.append(line)
    yield heading, body


def _is_modern_prose(text: str) -> bool:
    return len(text) > 500 and text.count("的") > 0.02 * len(text)


class Structure:
    """Reads a paper, and then any file of keys for it, into `entries` and `groups`."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.entries = Entries()
        self.groups: list[Group] = []
        self.wrapping = Wrapping()
        self.origin: dict[str, Any] = find_origin(source.stem)
        self.kinds: dict[int, str | None] = {}
        """What the headings in force say, by level."""
        self.heading: Heading | None = None
        self.group = Group()
        self.printed: list[Printed] = []
        self.pending: list[Entry] = []
        self.parent: int | None = None
        """The number above sub-questions such as （1）."""
        self.section: KeyReader | None = None
        """Set while inside a section of keys."""
        self.is_reprint = False
        self.key_prefix = ""
        self.keys_read = 0

    def read(self, lines: Sequence[Line]) -> None:
        self.wrapping = Wrapping.of(lines)
        was_empty = False
        for heading, body in _segments(lines):
            self._read_segment(heading, body, was_empty)
            was_empty = not body

    def read_keys(self, source: Source, lines: Sequence[Line]) -> None:
        """Read a second file, which may be a list of keys or a whole annotated edition."""
        count, groups, paper = len(self.entries.all), len(self.groups), self.source
        self.source, self.key_prefix, self.keys_read = source, f"{source.name}, ", 0
        self.entries.begin_section(whole_paper=True)
        self.section, self.is_reprint = KeyReader(in_section=True), True
        self.read(lines)
        del self.entries.all[count:], self.groups[groups:]
        self.source = paper
        if not self.keys_read:
            source.report(f'found no key for the questions of {paper.name}; write keys as "1. B" or "1-3 BCA"')

    def _read_segment(self, heading: Heading | None, body: Sequence[Line], follows_heading: bool) -> None:
        items = list(ItemFinder(body, self.wrapping, in_notes=self.section is not None))
        if self.section and not items:
            self.section.answering = True
            if heading and heading.number:
                self.section.number = Number(heading.number)
            self._read_notes(body)
            self._read_later_title(body)
            if heading:
                self._note_kind(heading)
            return
        self._begin_group(heading, follows_heading, items[0] if items else None, body)
        position = 0
        for item in [*items, None]:
            gap = body[position : item.start if item else len(body)]
            if position:
                self._read_gap(gap, item)
            else:
                self._read_opening(gap, item)
            if item:
                self._enter(item)
                position = item.end

    def _note_kind(self, heading: Heading) -> None:
        if heading.level < 3:
            self.kinds = {level: kind for level, kind in self.kinds.items() if level < heading.level}
            self.kinds[heading.level] = heading.kind

    def _begin_group(
        self, heading: Heading | None, follows_heading: bool, first: Item | None, body: Sequence[Line]
    ) -> None:
        if heading and first and self._keeps_passage(heading, first, body):
            self.heading = None
            return
        self.heading = heading
        self.parent = (heading.number if heading else None) or (self.parent if follows_heading else None)
        if heading:
            self._note_kind(heading)
        section = self.kinds.get(2) or self.kinds.get(1)
        instructed = heading.instructed_kind if heading else None
        kind = section if instructed == POEM and section else instructed or section
        origin = {**self.origin, **find_origin(heading.origin)} if heading and heading.origin else self.origin
        self._use(Group(kind, bool(heading and heading.instructs), origin))

    def _keeps_passage(self, heading: Heading, first: Item, body: Sequence[Line]) -> bool:
        """二、选择题 may follow the passage, an instruction may precede 材料二, and an open question may quote."""
        if not self.group.parts or heading.kind or heading.instructed_kind or self.section:
            return False
        material = marks.MATERIAL.match(body[0].folded)
        if material and heading.level == 3 and self.group.materials:
            last = self.heading.last_number if self.heading else None
            begins_anew = heading.number or first.number.sub == 1 or (last and (first.number.top or 0) > last)
            return not begins_anew and material[1] not in {"一", "1", *self.group.materials}
        if heading.number and self.printed:
            is_short = sum(len(line.text) for line in body[: first.start]) < 400
            return is_short and first.number == Number(heading.number + 1) and self.group.kind in (MODERN, None)
        return not heading.instructs and first.start == 0 and not self.printed and self.heading is not None

    def _use(self, group: Group) -> None:
        self.group, self.printed, self.pending = group, [], []
        self.groups.append(group)

    def _read_opening(self, lines: Sequence[Line], following: Item | None) -> None:
        """The lines between a heading and the first item under it."""
        if self.group.parts:
            self._read_gap(lines, None)
        elif self.section and not self.group.instructed:
            self._read_gap(lines, following)
        elif self.heading is None:
            start = gaps.front_matter_end(lines, self.wrapping)
            titles = [line.folded for line in lines[: max(start, 0 if following else 6)]]
            self.origin = self.group.origin = find_origin(*filter(marks.TITLE.fullmatch, titles), self.source.stem)
            self._read_passage(lines[start:], following)
        else:
            self._read_passage(gaps.without_instruction_tail(lines), following)

    def _read_passage(self, lines: Sequence[Line], following: Item | None) -> None:
        found = marks.numbering(lines[0].folded) if lines else None
        if found and following and following.number.sub and not found.number.sub and not self.parent:
            self.parent = found.number.top
            score = re.compile(marks.SCORE).match(lines[0].folded, found.end)
            rest = lines[0].part(score.end() if score else found.end)
            lines = [rest, *lines[1:]] if rest.text else lines[1:]
        end = gaps.passage_end(lines, following.number if following else None)
        if text := self.wrapping.paragraphs(lines[:end]):
            self.group.parts.append(text)
            self.group.materials.update(
                label[1] for line in lines[:end] if (label := marks.MATERIAL.match(line.folded))
            )
            said_so = self.heading and self.heading.instructed_kind
            if self.group.kind and re.match("古代|文言", self.group.kind) and not said_so and _is_modern_prose(text):
                self.group.kind = MODERN  # the heading that ends the classical section is missing
        self._read_rest(lines[end:], following)

    def _read_gap(self, lines: Sequence[Line], following: Item | None) -> None:
        """The lines after an item."""
        last = self.heading.last_number if self.heading else None
        number = following.number if following else Number()
        restarts = not self.group.parts or any(self._full(number) == printed for printed, _ in self.printed[-50:])
        is_covered = bool(last and number.top and number.top <= last)
        resumption = gaps.find_resumption(
            lines if following else lines[: gaps.first_note(lines)],
            self.wrapping,
            self.group.materials,
            restarts=restarts and (number != Number() or not self.group.parts),
            may_be_new=following is not None and (restarts or not is_covered),
            is_strict=self.group.instructed and not (last and number.top and number.top > last),
        )
        self._read_rest(lines[: resumption.start] if resumption else lines, following)
        if resumption:
            if resumption.is_new and (self.group.parts or self.printed):
                self._use(Group(self.group.kind, origin=self.group.origin))
            self._read_passage(lines[resumption.start :], following)

    def _read_rest(self, lines: Sequence[Line], following: Item | None) -> None:
        """Open questions, and then notes."""
        start = 0 if self.section else gaps.first_note(lines)
        for line in lines[:start]:
            if (found := marks.numbering(line.folded)) and found.number.top:
                self.parent = found.number.top
        self._read_notes(lines[start:])
        if following is None:
            self._read_later_title(lines)

    def _read_later_title(self, lines: Sequence[Line]) -> None:
        """A file may hold several papers, or one paper twice."""
        for line in lines[-20:]:
            if marks.TITLE.fullmatch(line.folded) and _PAPER_TITLE.match(line.folded):
                self.origin = {**self.origin, **find_origin(line.folded)}
                self.is_reprint = bool(self.entries.all)

    def _begins_section(self, lines: Sequence[Line]) -> bool:
        """A bare 答案： above （1） gives the keys of the sub-questions just printed."""
        if not begins_key_section(lines[0].folded):
            return False
        below = marks.numbering(lines[-1].folded)
        return not (self.parent and below and below.number.top is None and len(lines[0].text) < 8)

    def _read_notes(self, lines: Sequence[Line]) -> None:
        starts = [index for index in range(len(lines)) if self._begins_section(lines[index : index + 2])]
        inline_end = 0 if self.section else starts[0] if starts else len(lines)
        if inline_end:
            self.entries.give_keys(
                self._keys(KeyReader(in_section=False), lines[:inline_end]), self.printed, self.pending
            )
            self.pending = []
        if inline_end == len(lines) or not self.entries.all:
            return
        if not self.section:
            self.entries.begin_section()
            self.section, self.is_reprint = KeyReader(in_section=True), True
        keys = self._keys(self.section, lines[inline_end:])
        unnumbered = [key for key in keys if key.number == Number() and key.proof == Proof.STATED]
        for key in keys:
            self.keys_read += key.number != Number() and self.entries.give_section_key(key)
        if len(unnumbered) == len(keys):
            give_in_order(unnumbered, self.pending)
            self.keys_read += len(unnumbered)

    def _keys(self, reader: KeyReader, lines: Sequence[Line]) -> list[Key]:
        keys = [replace(key, where=self.key_prefix + key.where) for key in reader.read(lines)]
        while reader.problems:
            self.source.report(*reader.problems.pop(0))
        self.keys_read += 0 if reader.in_section else len(keys)
        return keys

    def _full(self, number: Number) -> Number:
        return Number(number.top or self.parent, number.sub) if number.sub else number

    def _enter(self, item: Item) -> None:
        number = self._full(item.number)
        if item.number.top and item.number.sub:
            self.parent = item.number.top
        entry = self.entries.add(number, item, self.group, self.is_reprint)
        if item.key:
            entry.keys.append(Key(number, only_letters(item.key), self.key_prefix + item.place))
            self.keys_read += 1
        self.section = None
        self.printed.append((number, entry))
        self.pending.append(entry)
