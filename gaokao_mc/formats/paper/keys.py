"""Reads the keys out of answer sections and explanations."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from gaokao_mc.formats.paper import marks
from gaokao_mc.formats.paper.lines import Line
from gaokao_mc.formats.paper.marks import LETTERS, SCORE, Number

_NEXT_NUMBER = r"(?:\d{1,3} *[-~～.．、:：A-J]|[（(] *\d)"
_ALONE = (
    rf"(?=[.．,，、]?\s*(?:$|{_NEXT_NUMBER}|[【\[]|解析|[本此]题)|[。;；(（]|[.．,，] ?[A-J] ?项"
    r"|\s+(?![\s、和与]|选?项|[A-J](?! ?项)))"
)
_KEY = re.compile(rf"选?[（(]?({LETTERS})[）)]?{_ALONE}")
_KEY_BEFORE_TEXT = re.compile(r"([A-J]{1,3})(?![A-Za-z]| ?(?:[项型]|选项|[、和与] ?[A-J]))")
_GRADE = re.compile(r"[答选]? *([A-J]) *项?[，,]? *[给得（(]? *([1-5l]) *分[）)]?[\s，,；;。.．、]*")
_RANGE = re.compile(
    r"第?(\d{1,3}) *[-~～—–－至]{1,2} *(\d{1,3}) *题?[\s.．、:：]*([A-J](?:[\s,，、/]{0,3}[A-J]){0,99})"
)
_PLAIN_NUMBER = re.compile(r"(\d{1,3})[\s:：,，]*(?=[A-J])")
_TAGGED_NUMBER = re.compile(r"[【\[](?:第? ?(?P<top>\d{1,3}) ?题|小?[题问] ?(?P<sub>\d{1,2}))")
_FILLER = re.compile(rf"(?:[\s.．。,，;；、:：]|{SCORE}|答[:：])*")
_LABEL = re.compile(
    rf"[【\[〖](?:{marks.NOTE_NAMES})[】\]〗]|(?:参考|正确|标准)?答案(?:[是为]|(?=[:：\sA-J\d]|$))"
    r"|^答(?=[:：] *[A-J])|(?:试题)?(?:解析|分析)(?=[:：\s])"
)
_LATER_NUMBER = re.compile(r"(?<=[\s。；;）)])(?=\d{1,3} *[.．、]|[（(] *\d{1,2} *[）)])")
_CONCLUSION = re.compile(
    rf"(?:(?<=解析[:：】\]])选|(?:故|所以|因此|本题|此题)[，,]?(?:本题|此题|答案)?应?选择?|答案(?:应?[是为]|选))[:：\s]*({LETTERS})(?![A-Za-z])"
    r"(?! ?项?(?:错|不|正确|的))"
)
_ONLY_KEYS = re.compile(r"(?=.*[A-J])(?:第?\d{1,3}|[（(] ?\d)[\dA-J\s.．。、,，;；:：（()）\-~～—–－题分第]+")
_KEY_WITH_REASON = re.compile(r"[A-E]{1,2} ?[（(][^）)]{0,2}[\u4e00-\u9fff“]")
_SECTION_NUMBER = re.compile(
    r"(?:(?:[一二三四五六七八九十][、.．]|[（(][一二三四五六][）)]|[（(][^（(）)]{0,20}分[）)]) *)+(?=\d)"
)
_NUMBER_ROW = re.compile(r"(?:题号|题目|序号)[\s\d（()）]+|\d+(?:\t+\d+)+")


class Proof(IntEnum):
    """How plainly a key is given. Weaker keys count only where no stronger one exists."""

    LIKELY = 0
    CONCLUDED = 1
    STATED = 2


@dataclass(frozen=True)
class Key:
    """`detached` says that the number was printed on an earlier line, and so may belong to something else."""

    number: Number
    letters: str
    where: str
    proof: Proof = Proof.STATED
    detached: bool = False


def only_letters(text: str) -> str:
    return re.sub("[^A-Z]", "", text)


def begins_key_section(text: str) -> bool:
    return len(text) < 80 and marks.KEY_SECTION.fullmatch(text) is not None and not re.search("[:：】].", text)


def begins_notes(text: str) -> bool:
    """Whether a folded line begins keys or explanations."""
    found = marks.numbering(text)
    return bool(
        marks.NOTE.match(text, found.end if found else 0)
        or (found and _KEY_WITH_REASON.match(text, found.end))
        or begins_key_section(text)
        or (len(text) < 2000 and _ONLY_KEYS.fullmatch(text))
        or (text.startswith("题号") and _NUMBER_ROW.fullmatch(text))
    )


def _graded(text: str, start: int) -> tuple[str, int] | None:
    """Older papers grade a choice of two: 答C给3分，答D给2分，答B给1分 has the key CD."""
    points = {}
    while match := _GRADE.match(text, start):
        points[match[1]], start = match[2].replace("l", "1"), match.end()
    if len(points) < 2:
        return None
    return "".join(sorted(points, key=points.__getitem__, reverse=True)[:2]), start


def _table_keys(numbers: Line, letters: Line) -> Iterator[Key]:
    separator = "\t" if "\t" in numbers.folded else None
    for head, cell in zip(numbers.folded.split(separator), letters.folded.split(separator), strict=False):
        digits = [int(number) for number in re.findall(r"\d{1,3}", head)]
        if digits and re.fullmatch(LETTERS, cell.strip()):
            yield Key(Number(*digits[:2]), only_letters(cell), letters.place)


class KeyReader:
    """Follows the numbers and labels of a run of notes, to give each key its question."""

    def __init__(self, in_section: bool) -> None:
        self.in_section = in_section
        self.answering = True
        """Under a label such as 【答案】, not one such as 【解析】."""
        self.number = Number()
        self.number_used = False
        self.problems: list[tuple[str, str]] = []

    def read(self, lines: Sequence[Line]) -> Iterator[Key]:
        for index, line in enumerate(lines):
            if index and _NUMBER_ROW.fullmatch(lines[index - 1].folded):
                yield from _table_keys(lines[index - 1], line)
                continue
            yield from self._line_keys(line)
            for match in _CONCLUSION.finditer(line.folded):
                yield Key(self.number, only_letters(match[1]), line.place, Proof.CONCLUDED, detached=True)

    def _number_at(self, text: str, start: int) -> tuple[Number, int] | None:
        if found := marks.numbering(text, start):
            return Number(found.number.top or self.number.top, found.number.sub), found.end
        plain = _PLAIN_NUMBER.match(text, start)
        return (Number(int(plain[1])), plain.end()) if plain else None

    def _line_keys(self, line: Line) -> Iterator[Key]:
        text, numbered, labelled = line.folded, False, False
        position = section.end() if (section := _SECTION_NUMBER.match(text)) else 0
        while position < len(text):
            if label := _LABEL.match(text, position):
                self.answering, labelled, position = "答" in label[0] and "解答" not in label[0], True, label.end()
                if tag := _TAGGED_NUMBER.match(label[0]):
                    self.number = Number(int(tag["top"])) if tag["top"] else Number(None, int(tag["sub"]))
                    self.number_used = False
            elif span := _RANGE.match(text, position):
                yield from self._range_keys(span, line.place)
                position = span.end()
            elif found := self._number_at(text, position):
                (self.number, position), numbered, self.number_used = found, True, False
            elif key := self._key_at(line, position, numbered, labelled):
                yield key[0]
                position, numbered, self.number_used = key[1], False, True
            else:
                position, numbered, labelled = self._next_keyed_number(text, position + 1), False, False
            filler = _FILLER.match(text, position)
            position = filler.end() if filler else position

    def _next_keyed_number(self, text: str, start: int) -> int:
        for later in _LATER_NUMBER.finditer(text, start) if self.answering else ():
            found = self._number_at(text, later.start())
            if found and _KEY.match(text, found[1]):
                return later.start()
        return len(text)

    def _key_at(self, line: Line, start: int, numbered: bool, labelled: bool) -> tuple[Key, int] | None:
        text, proof = line.folded, Proof.STATED
        is_bare = re.fullmatch(rf"{LETTERS}(?:[。.．]?| *[【\[]?解析.*)", text) is not None
        if not numbered and not (self.answering and (labelled or is_bare or _graded(text, start))):
            return None
        if graded := _graded(text, start):
            letters, end = graded
        elif match := _KEY.match(text, start):
            letters, end = match[1], match.end()
            if text[end : end + 1] in ("（", "(") and (graded := _graded(text, end + 1)):
                letters, end = graded  # the list before the grades includes the option worth one point
            if not self.answering and not _ONLY_KEYS.fullmatch(text[:2000]):
                proof = Proof.LIKELY
        elif (self.answering or (self.in_section and not self.number.sub)) and (
            match := _KEY_BEFORE_TEXT.match(text, start)
        ):
            letters, end, proof = match[1], match.end(), Proof.LIKELY
        else:
            return None
        number = Number() if self.number_used and not numbered else self.number
        return Key(number, only_letters(letters), line.place, proof, detached=not numbered), end

    def _range_keys(self, match: re.Match[str], place: str) -> Iterator[Key]:
        numbers = range(int(match[1]), int(match[2]) + 1)
        groups, letters = re.findall("[A-J]+", match[3]), only_letters(match[3])
        keys = groups if len(groups) == len(numbers) else list(letters)
        if len(keys) == len(numbers):
            yield from (Key(Number(number), key, place) for number, key in zip(numbers, keys, strict=True))
        elif self.answering:
            self.problems.append((f'"{match[0]}" gives {len(letters)} letters for {len(numbers)} questions', place))
