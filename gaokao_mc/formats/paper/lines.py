"""Cleans the lines of a document, and parts the ones that hold more than one thing."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gaokao_mc.formats.paper import marks
from gaokao_mc.text.normalise import fold, replace_radicals

RawLine = tuple[str, str]
"""A line's text, and its place in the file such as "page 2"."""

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ufffc]")
_SPACES = re.compile(r"[^\S\t]{2,}|\u3000")
_ODD_SPACE = re.compile(r"[^\S\t ]")
_SITE = r"(?:学.?科.?网|菁优网|高考资源网|组卷网|21世纪教育网?|21教育(?:网|名师原创作品)"
_SITE += r"|中学语文网|中华资源库|(?i:z.?x.?x.?k|ks5u))"
_NOISE = "[&*#@%$^!.·+|/_~-]"
_WATERMARK = re.compile(
    rf"[\[【]来源[:：][^\]】]{{0,6}}{_SITE}[^\]】]{{0,24}}[\]】]|[\[【]来源[:：][^\]】\u4e00-\u9fff]{{0,24}}[\]】]"
    rf"|{_SITE} ?版权所有|学{_NOISE}科{_NOISE}?网|学科{_NOISE}网|(?:(?<=[。？！）)”\s])|^){_SITE}(?=\s*$)"
    r"|(?i:[（(]?(?:https?://)?(?:www\.)?(?:zxxk|ks5u|jyeoo|21cnjy|21-cn-jy|zujuan)\.(?:com|cn)[）)]?)"
    r"|【(?:来源|出处|版权所有)[:：] ?21[^】]{0,3}(?:世.?纪.?教.?育.?网|教育(?:名师)?|cnj[^】]{0,10})】"
    rf"|21{_NOISE}世纪{_NOISE}教育网|(?:www{_NOISE})?2{_NOISE}?1{_NOISE}?c{_NOISE}?n{_NOISE}?j{_NOISE}?y(?:{_NOISE}?com)?"
    r"|(?i:z\W?x\W?x\W?k(?:\W?com)?|ks5u)"
)
_PAGE = r"第\s*\d+\s*页|共\s*\d+\s*页"
_FURNITURE = re.compile(
    rf"(?![（(])(?:[^，。？！《]{{0,30}}?(?:{_PAGE})[\s，,/（()）]*){{1,4}}|[-—–]\s*\d{{1,3}}\s*[-—–]"
    r"|(?=.*[密装].*[封订].*线)[\s…·.○oO\-—_密封装订线内外不要得准许答题]+"
    r"|(?:(?:学校|班级|姓名|考号|学号|准考证号|考场号?|座位号|得分)[:：\s_]*){2,}"
    rf"|[^，。]{{0,12}}{_SITE}(?:[（(][^，。]{{0,20}}|.{{0,30}}(?:版权|股份有限|侵权|下载|高考专家).{{0,40}}|所有，.{{0,80}})"
)
_LONGEST_FURNITURE = 140
_NUMBER = r"(?:\d{1,3} ?[.．、]|[（(] ?\d ?[）)])"
_RUN_ON = re.compile(
    rf"(?=[【\[〖](?:{marks.NOTE_NAMES})[】\]〗])|(?<=[\s。）)])(?=(?:参考|正确)?答案[:：]|解析[:：])"
    rf"|(?<=[。？！）)”\s])(?={_NUMBER} ?(?:下列|根据|关于|依据|下面|以下|对)[^。]{{0,60}}[一两]项)"
)
_AFTER_OPTIONS = re.compile(rf"(?<=。) ?(?={_NUMBER}\D)")
_MISTYPED_LABEL = re.compile(r"(?:^|(?<=[\s。]))[АВСЕΑΒΕ](?= ?[.．、](?! ?[А-Я]))|^c(?=[.．、])|(?<=^[A-E])[·•]")
_MISTYPED_NUMBER = re.compile(r"^(?:l\d?|\dl)(?= ?[.．、] ?[\u4e00-\u9fff（(A-E])|(?<=^[（(])l(?=[）)])")
_LOOKALIKES = str.maketrans("АВСЕΑΒΕcl·•", "ABCEABEC1..")
"""Cyrillic and Greek capitals and other slips of papers that were typed from scans."""
_LAST_OPTION = re.compile(r"(?:^|[\s。])[DE] ?[.．、]")


@dataclass(frozen=True, slots=True)
class Line:
    """Patterns are matched against `folded`, which has the same offsets as `text`."""

    text: str
    folded: str
    place: str
    set_off: bool = False
    """Indented or after an empty line, as a paragraph's first line is."""

    def part(self, start: int, end: int | None = None) -> Line:
        return Line(self.text[start:end].strip(), self.folded[start:end].strip(), self.place, self.set_off)


def number_lines(text: str) -> Iterator[RawLine]:
    return ((line, f"line {number}") for number, line in enumerate(text.split("\n"), 1))


def _parts(line: Line) -> Iterator[Line]:
    cuts = [match.start() for match in _RUN_ON.finditer(line.folded)]
    if option := _LAST_OPTION.search(line.folded):
        cuts += [match.start() for match in _AFTER_OPTIONS.finditer(line.folded, option.end())]
    start = 0
    for cut in sorted(cuts):
        before = line.folded[start:cut]
        if before.strip() and not marks.is_only_numbering(before) and not re.fullmatch(r"[A-J ]+", before):
            yield line.part(start, cut)
            start = cut
    yield line.part(start) if start else line


def _mend_marks(text: str, before: str) -> str:
    """Labels are mended only below a stem or an option, which spares a name such as E·B·怀特."""

    def mend(match: re.Match[str]) -> str:
        return match[0].translate(_LOOKALIKES)

    if _MISTYPED_LABEL.search(text) and (re.match("[A-E] ?[.．、]", before) or marks.asks(before)):
        text = _MISTYPED_LABEL.sub(mend, text)
    return _MISTYPED_NUMBER.sub(mend, text)


def clean_lines(raw_lines: Iterable[RawLine]) -> list[Line]:
    """The lines that have text, less watermarks, page numbers and the seal line."""
    lines: list[Line] = []
    after_gap = False
    for raw, place in raw_lines:
        for piece in _INVISIBLE.sub("", raw).splitlines() or [""]:
            spaced = _ODD_SPACE.sub(" ", _SPACES.sub("  ", replace_radicals(piece)))
            if len(spaced) < _LONGEST_FURNITURE and _FURNITURE.fullmatch(spaced.strip()):
                continue
            text = _mend_marks(_WATERMARK.sub("", spaced).strip(), lines[-1].folded if lines else "")
            if text:
                lines.extend(_parts(Line(text, fold(text), place, after_gap or spaced.startswith(("  ", "\t")))))
            after_gap = not text
    return lines
