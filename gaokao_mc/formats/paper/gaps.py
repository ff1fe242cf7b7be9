"""Sorts the lines between two items into open questions, notes and the text of a passage."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gaokao_mc.formats.paper import marks
from gaokao_mc.formats.paper.keys import begins_notes
from gaokao_mc.formats.paper.lines import Line
from gaokao_mc.formats.paper.marks import Number
from gaokao_mc.formats.paper.wrapping import Wrapping, is_finished

_OPEN_QUESTION = re.compile(
    r"请|简[要析述答]|概括|分析|赏析|理解|谈谈|说明|解释|翻译|写出|补写|指出|文中|根据|结合|[？?]"
)
_QUOTES_MATERIAL = re.compile("下面|以下|下列|链接|下[图表文]")
_NOTICE = re.compile(
    r"绝密|启用前|注意事项|考生须知|答题[卡纸前]|本试[卷题]|准考证|考试(?:时间|结束)|满分 ?[:：]?\d"
    r"|^语\s*文$|^(?:命题|审题)人"
)
_INSTRUCTION_TAIL = re.compile(rf"(?:[\d\s～~\-—（()）完成下面列各小]{{0,14}}题)?[。.．]?\s*(?:{marks.SCORE})?")
_FOOTNOTES = re.compile(r"[【\[]?注释?(?:[】\]:：]|$)")
_FOOTNOTE = re.compile(r"[^，。：:？]{1,12}[:：].")
_GLOSS = re.compile(r"原文|文中|第.{1,3}段|^[①-⑳]|^[（(]?[A-E][.．、）)]")


def _length(lines: Sequence[Line]) -> int:
    return sum(len(line.text) for line in lines)


def first_note(lines: Sequence[Line]) -> int:
    return next((index for index, line in enumerate(lines) if begins_notes(line.folded)), len(lines))


def front_matter_end(lines: Sequence[Line], wrapping: Wrapping) -> int:
    """Where the title and the notices to candidates end, in a paper that has no headings."""
    end = 0
    for index, line in enumerate(lines[:30]):
        is_title = marks.TITLE.fullmatch(line.folded) and index == end and index < 4
        in_notices = end == index > 0 and (marks.numbering(line.folded) and _NOTICE.search(lines[index - 1].folded))
        goes_on = end == index > 0 and wrapping.is_full(lines[index - 1]) and not is_finished(lines[index - 1].text)
        if is_title or in_notices or goes_on or (index <= end + 1 and _NOTICE.search(line.folded)):
            end = index + 1
    return end


def without_instruction_tail(lines: Sequence[Line]) -> Sequence[Line]:
    return lines[1:] if lines and _INSTRUCTION_TAIL.fullmatch(lines[0].folded) else lines


def passage_end(lines: Sequence[Line], following: Number | None) -> int:
    """Where open questions or notes begin after a passage. Its own numbered points stay in it."""
    # Notes follow a question, so a title such as 人生没有参考答案 begins none.
    numbered = next((index for index, line in enumerate(lines) if marks.numbering(line.folded)), len(lines))
    end = numbered + first_note(lines[numbered:])
    cut, length = end, 0
    expected = following
    for index in range(end - 1, -1, -1):
        line = lines[index]
        length += len(line.text)
        if not (found := marks.numbering(line.folded)):
            continue
        if _is_footnote(lines, index, found.end):
            break
        wording = "".join(part.folded for part in lines[index : min(index + 3, cut)])
        if re.search(marks.SCORE, line.folded if cut - index > 3 else wording):
            cut, length, expected = index, 0, found.number
            continue
        has_source = any(marks.SOURCE.match(part.folded) for part in lines[index : min(cut, index + 40)])
        is_short = length < (1500 if marks.SOURCE.search(lines[index - 1].folded) else 400)
        if _precedes(found.number, expected) and _OPEN_QUESTION.search(wording) and is_short and not has_source:
            cut, length, expected = index, 0, found.number
    return cut


def _is_footnote(lines: Sequence[Line], index: int, start: int) -> bool:
    text = lines[index].folded
    is_worded_so = _FOOTNOTE.match(text, start) and not re.search(rf"{marks.SCORE}|请|[？?]", text)
    return bool(is_worded_so) and any(_FOOTNOTES.match(line.folded) for line in lines[max(0, index - 12) : index])


def _precedes(number: Number, following: Number | None) -> bool:
    if following is None or following == Number():
        return True
    if following.top:
        return number.top == following.top - 1
    return number.sub == (following.sub or 0) - 1 or (following.sub == 1 and number.top is not None)


@dataclass(frozen=True)
class Resumption:
    """Passage text that begins at line `start` after some questions: more of the same passage, or a new one."""

    start: int
    is_new: bool


def find_resumption(
    lines: Sequence[Line], wrapping: Wrapping, materials: set[str], *, restarts: bool, may_be_new: bool, is_strict: bool
) -> Resumption | None:
    """`materials` are those the passage has so far. `is_strict` where the paper marks its passages with headings."""
    for index, line in enumerate(lines):
        material = marks.MATERIAL.match(line.folded)
        if not material or marks.EXPLAINS.search(line.folded):
            continue
        if materials and material[1] not in materials:
            return Resumption(index, is_new=False)
        if may_be_new and material[1] in "一1" and (restarts or not is_strict):
            return Resumption(index, is_new=True)
    if not may_be_new:
        return None
    start, notes = _tail_start(lines, wrapping), first_note(lines)
    tail = lines[start:]
    has_source = any(marks.SOURCE.search(line.folded) for line in tail[-3:])
    is_quoted = notes == len(lines) and any(_QUOTES_MATERIAL.search(line.folded) for line in lines[:start][-2:])
    if restarts or (has_source and not is_quoted):
        enough = 10
    elif notes < len(lines):
        enough = 10**9 if is_strict else 200
    else:
        enough = 600 if is_quoted else 300 if is_strict or start else 40
    return Resumption(start, is_new=True) if _length(tail) >= enough else None


def _tail_start(lines: Sequence[Line], wrapping: Wrapping) -> int:
    """The line after the last one that belongs to an open question or to notes."""
    start, in_notes = 0, False
    for index, line in enumerate(lines):
        is_note = begins_notes(line.folded)
        in_notes = in_notes or is_note
        is_near = _length(lines[max(start, index - 40) : index]) < 150
        belongs = is_near and (marks.numbering(line.folded) or (in_notes and index == start and _glosses(line)))
        goes_on = index == start > 0 and wrapping.continues(lines[index - 1], line)
        after_label = index == start > 0 and in_notes and lines[index - 1].folded.endswith(("】", "："))
        if (
            is_note
            or belongs
            or goes_on
            or after_label
            or (in_notes and marks.EXPLAINS.search(line.folded) and is_near)
        ):
            start = index + 1
    return start


def _glosses(line: Line) -> bool:
    return _GLOSS.search(line.folded) is not None and not line.folded.startswith("①")
