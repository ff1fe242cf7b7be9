"""Finds the multiple-choice items among the lines of one group."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from gaokao_mc.formats.paper import marks
from gaokao_mc.formats.paper.keys import begins_notes
from gaokao_mc.formats.paper.lines import Line
from gaokao_mc.formats.paper.marks import Number
from gaokao_mc.formats.paper.options import Label, cut_options, find_labels, leading_label
from gaokao_mc.formats.paper.stems import clean_stem
from gaokao_mc.formats.paper.wrapping import Wrapping, is_finished, join, tidy

_MOST_LINES = 60
"""Of a stem, and of its options."""
_INLINE_OPTIONS = re.compile(r"(?<![A-Za-z])A ?[.．、）)]|\sA\s")
_VERDICT = re.compile(
    r"故选|^(?:正确|错误|不正确|对|错)[。，,.．；]|[”，,](?:错误?|有误|不当|于文无据|无中生有)[。，,.．；]"
)


@dataclass(frozen=True)
class Item:
    """An item as printed, on the lines from `start` up to `end`. `key` is the one in its blank."""

    start: int
    end: int
    place: str
    number: Number
    stem: str
    options: tuple[str, ...]
    key: str | None


class ItemFinder:
    """An item is a run of options under a stem. In explanations, which look much the same, it needs more proof."""

    def __init__(self, lines: Sequence[Line], wrapping: Wrapping, in_notes: bool) -> None:
        self.lines, self.wrapping, self.in_notes = lines, wrapping, in_notes
        self.numbers = [marks.numbering(line.folded) for line in lines]
        self.notes = [begins_notes(line.folded) for line in lines]
        self.floor = 0
        """No stem begins before this line."""
        self.seen: set[Number] = set()

    def __iter__(self) -> Iterator[Item]:
        index = 0
        while index < len(self.lines):
            if self.notes[index]:
                self.in_notes, self.floor = True, index + 1
            elif item := self._item_with_options(index) or self._item_without_options(index):
                yield item
                self.seen.add(item.number)
                self.in_notes, self.floor, index = False, item.end, item.end - 1
            index += 1

    def _folded(self, start: int, end: int) -> str:
        return "".join(line.folded[:400] for line in self.lines[start:end])

    def _may_begin_options(self, index: int) -> bool:
        text = self.lines[index].folded
        if text == "A" and self._folded(index + 1, index + 2).startswith("A"):
            return False  # the key in the stem's blank, wrapped onto a line of its own
        if label := leading_label(text):
            return label.letter == "A" or (label.letter == "B" and bool(label.style))
        inline = _INLINE_OPTIONS.search(text, 0, 400)
        return inline is not None and (marks.asks(text[: inline.start()].rstrip()) or bool(self.numbers[index]))

    def _block_end(self, index: int) -> int:
        """Where something begins that cannot be a part of the item at `index`."""
        limit = min(len(self.lines), index + _MOST_LINES)
        for end in range(index + 1, limit):
            line, before = self.lines[end], self.lines[end - 1]
            label = leading_label(line.folded)
            if self.notes[end] or (label and label.letter == "A" and label.weight >= 2):
                return end
            if self.numbers[end] or marks.MATERIAL.match(line.folded):
                mid_sentence = self.wrapping.is_full(before) and not is_finished(before.text)
                if not mid_sentence or self._reads_as_question(end) or len(line.text) < 6:
                    return end
        return limit

    def _reads_as_question(self, index: int) -> bool:
        text = self._folded(index, index + 2)
        return marks.asks(text) or re.search(rf"{marks.SCORE}|下列|请|？", text) is not None

    def _item_with_options(self, index: int) -> Item | None:
        if not self._may_begin_options(index):
            return None
        block = self.lines[index : self._block_end(index)]
        folded = "\n".join(line.folded for line in block)
        skip = 0
        if not leading_label(folded) and (inline := _INLINE_OPTIONS.search(folded)):
            skip = inline.start() - (folded[inline.start() - 1] in "（(")
        labels = find_labels(folded[skip:])
        if not labels or folded[skip : skip + labels[0].start].strip():
            return None
        stem_end = index + bool(skip)
        start = self._stem_start(stem_end, labels)
        if start is None:
            return None
        last = bisect_right(list(accumulate(len(line.text) + 1 for line in block)), skip + labels[-1].start)
        end = self._last_option_end(index + last, index + len(block), index)
        text = "\n".join(line.text for line in self.lines[index:end])[skip:]
        options = [tidy(join(option.split("\n")).replace("\t", " ")) for option in cut_options(text, labels)]
        stem = [*self.lines[start:index], *([block[0].part(0, skip)] if skip else [])]
        item = self._item(start, end, stem, options)
        return None if self.in_notes and self._is_explanation(item) else item

    def _last_option_end(self, last: int, limit: int, first: int) -> int:
        """No label follows the last option, so only its wording and the line breaks show where it ends."""
        others_finish = any("。" in line.text for line in self.lines[first:last]) or "，" in self.lines[last].text
        if limit < len(self.lines) and not self.numbers[limit] and leading_label(self.lines[limit].folded):
            limit -= 1  # the stem of the next options, which has no number
        end = last + 1
        while end < limit:
            before, line = self.lines[end - 1], self.lines[end]
            is_tail = limit - end <= 3 and is_finished(self.lines[limit - 1].text) and not marks.asks(line.folded)
            goes_on = not is_finished(before.text) and others_finish and is_tail
            if end + 1 == limit < len(self.lines) and not is_finished(before.text) and not marks.asks(line.folded):
                goes_on = goes_on or len(before.text) >= max(25, *(len(one.text) - 2 for one in self.lines[first:end]))
            if self.wrapping.width and not goes_on:
                goes_on = self.wrapping.continues(before, line) or (is_tail and self.wrapping.is_full(before))
                goes_on = goes_on and not (is_finished(before.text) and marks.asks(self._folded(end, end + 2)))
            awaits_text = marks.is_only_label(before.folded) or before.folded.startswith("A\tB\tC")
            if not (goes_on or awaits_text) or marks.SOURCE.match(line.folded):
                break
            end += 1
        return end

    def _stem_start(self, end: int, labels: list[Label]) -> int | None:
        """The first line of the stem that ends before line `end`, if these labels are options at all."""
        floor = max(self.floor, end - _MOST_LINES)
        marked = sum(bool(label.style) for label in labels)
        is_surely_item = marked >= 4 and bool(self.seen) and not self.in_notes
        if end <= floor:
            return end if is_surely_item else None
        if len(labels) < 3 and not marked:
            return None
        paragraph = end - 1
        while paragraph > floor and not self.numbers[paragraph] and self._goes_on(paragraph):
            paragraph -= 1
        paragraph_asks = marks.asks(self._folded(paragraph, end))
        is_whole_stem = paragraph_asks and re.search("下列|的是|[一两]项", self._folded(paragraph, end)) is not None
        numbered = [index for index in range(end - 1, floor - 1, -1) if self.numbers[index]]
        for index, stop in zip(numbered, [end, *numbered], strict=False):
            if self._asks_from(index, stop) and (index >= paragraph - 2 or not is_whole_stem or self._chooses(index)):
                return index
            if self._number(index).top and re.search(marks.SCORE, self.lines[index].folded):
                break
        is_near = bool(numbered) and (numbered[0] >= paragraph - 1 or self._reads_as_question(numbered[0]))
        if paragraph_asks and not (is_near and (numbered[0] >= paragraph or len(self.lines[numbered[0]].text) < 9)):
            return paragraph
        plain = all(label.weight >= 0 for label in labels)
        if is_near and len(labels) >= 3 and plain:
            return numbered[0]
        return paragraph if is_surely_item and not numbered else None

    def _goes_on(self, index: int) -> bool:
        before, line = self.lines[index - 1], self.lines[index]
        is_scrap = re.fullmatch(r".{0,4}[（(）)][\s\d分A-J（()）]*", line.folded) is not None
        return is_scrap or (not is_finished(before.text) and self.wrapping.continues(before, line))

    def _number(self, index: int) -> Number:
        found = self.numbers[index]
        return found.number if found else Number()

    def _asks_from(self, start: int, stop: int) -> bool:
        return any(marks.asks(self._folded(start, end)) for end in range(start + 1, min(stop, start + 4) + 1))

    def _chooses(self, index: int) -> bool:
        return marks.CHOOSES.search(self._folded(index, index + 2)) is not None

    def _item_without_options(self, index: int) -> Item | None:
        """A stem that asks for a choice above nothing but a picture."""
        if not self.numbers[index] or not self._chooses(index):
            return None
        limit = min(len(self.lines), index + _MOST_LINES)
        for after in range(index, limit):
            if self._may_begin_options(after):
                return None
            same_level = bool(self._number(after).top) or bool(self._number(index).sub and self.numbers[after])
            if after > index and (self.notes[after] or same_level):
                limit = after
                break
        end = index + 1
        while end < limit and self._goes_on(end):
            end += 1
        item = self._item(index, end, list(self.lines[index:end]), [])
        if not re.search(r"[一两]项是[:：]?$", item.stem) or (self.in_notes and item.number in self.seen):
            return None
        return None if self.in_notes and self._is_explanation(item) else item

    def _item(self, start: int, end: int, stem_lines: list[Line], options: list[str]) -> Item:
        if not stem_lines:
            return Item(start, end, self.lines[start].place, Number(), "", tuple(options), None)
        found = self.numbers[start]
        texts = [stem_lines[0].text[found.end if found else 0 :]]
        for offset, line in enumerate(stem_lines[1:], 1):
            is_unfinished = offset == 1 and not is_finished(texts[0]) and not marks.asks(stem_lines[0].folded)
            if is_unfinished or self._goes_on(start + offset):
                texts[-1] = join([texts[-1], line.text])
            else:
                texts.append(line.text)
        stem, key = clean_stem("\n".join(texts))
        key = key or (found.key if found else None)
        return Item(start, end, stem_lines[0].place, self._number(start), stem, tuple(options), key)

    def _is_explanation(self, item: Item) -> bool:
        head = self._folded(item.start, min(item.end, item.start + 2))[: len(item.stem) + 12]
        if re.search(r"[本此该]题|考查|故选|题干|答案[:：]", head) or any(map(_VERDICT.search, item.options)):
            return True
        is_new = (item.number not in self.seen and item.number != Number() and bool(self.seen)) or item.key
        if is_new and len(item.options) >= 4 and all(item.options) and not marks.EXPLAINS.search(head):
            return False
        if item.number in self.seen and not (self._chooses(item.start) or item.stem.endswith("是")):
            return True
        return not self._asks_from(item.start, item.end)
