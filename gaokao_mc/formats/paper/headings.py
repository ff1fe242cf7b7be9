"""Section headings and instructions ("阅读下面的文字，完成1～3题"), which part a paper into groups of questions."""

import re
from dataclasses import dataclass

from gaokao_mc.formats.paper import marks

MODERN = "现代文阅读"
POEM = "诗歌阅读"
"""A poem of any age: under a heading of modern reading, it is a modern one."""
_KINDS = {
    MODERN: "现代文|论述类|实用类|文学类|信息类|社科|科技文|说明文|议论文|记叙文|非连续"
    "|小说|(?<!古代)散文|传记|现代诗歌?|新诗",
    "古代诗文阅读": "古代?诗文|古代散文",
    "文言文阅读": "文言|古文",
    "古代诗歌阅读": "[唐宋元明清古][代朝]?[诗词曲]歌?|诗词|散曲",
    POEM: "诗歌|首[诗词]",
    "语言文字运用": "语言(?:文字|知识|基础|综合)*(?:运用|应用|表达)|文字运用|语言知识"
    "|基础知识|语文基础|积累|表达题|语用",
    "名篇名句默写": "默写|名句",
    "名著与文化经典": "名著|文化经典|文学常识|《论语》",
    "写作": "写作|作文",
}
_KIND = re.compile("|".join(f"({words})" for words in _KINDS.values()))
_WORDS = (
    "现代文?|论述类|实用类|文学类|信息类|社科类?|科技文|说明文|议论文|记叙文|非连续性?|小说|散文|传记"
    "|文本|作品|阅读|理解|鉴赏|赏析"
    "|古代|古诗[文词]?|诗[文歌词]|文言文?|古文|语言|文字|知识|基础|运用|应用|表达|积累|名[篇句著]|默写|微?写作|作文|材料|传统|文化|经典"
    "|整本书|[必选]考|[必选]做|附加|非?选择|[单多]项|[单多]选|综合|[与及和题]"
)
_BELOW = "(?:下 ?[面而列文边]|以下)"
_ANSWER = "(?:完 ?成|回答|作答|[按据]要求)"
_NAMES_A_TASK = re.compile("阅读|运用|应用|鉴赏|默写|写作|作文|表达|文言文|现代文|基础知识|题")
_TOKEN = re.compile(
    r"(?P<part>第 ?(?:[一二三四ⅠⅡⅢⅣ12]|I{1,3}) ?(?:卷|部分)|[甲乙][\s、.．]*(?=[必选]考))"
    r"|(?P<section>[一二三四五六七八九十]{1,2}(?: ?[、.．]| (?=\S)))|(?P<subsection>[（(] ?[一二三四五六七八九] ?[）)])"
    r"|(?P<origin>[（(【\[](?:(?:19|20)\d\d[^（(）)】\]]{0,30}|[^\W\d]{2,8}(?=. ?阅读))[）)】\]])"
    r"|(?P<number>\d{1,2}) ?[.．、] ?(?=[（(] ?\d+ ?分|阅读)"
    r"|(?P<score>[（(][^（(）)]{0,30}\d ?(?:分(?![钟之贝])|小题)[^（(）)]{0,40}(?:[）)]|$)"
    r"|本大?题共[^。阅]{1,40}|共? ?\d{1,3} ?分)"
    r"|(?P<instruction>请?(?:认真|仔细)?阅? ?读 ?(?:"
    rf"(?:{_BELOW}|材料|文[本章段]|[短选]文|《)[^。]{{0,50}}?{_ANSWER}[^。，]{{0,24}}?题(?:目|[^。]{{0,6}}(?=。))?"
    rf"|{_BELOW}(?:[^。]{{0,50}}?{_ANSWER}[^。]{{0,24}}(?=。|$)|[^。，？]{{0,10}}?(?=[。:：]|$))"
    r"|(?:材料|文[本章段]|[短选]文)(?=[:：]|$)))"
    rf"|(?P<words>(?:(?:{_WORDS}) ?)+?(?:[ⅠⅡⅢⅣⅤ]|I{{1,3}}V?)?)"
    r"|[\s，,。.．:：、]+"
)
_KEY_AHEAD = re.compile(r"\d{1,2} ?[.．、] ?[A-J]")
_LAST_NUMBER = re.compile(r"(\d+) *题")


@dataclass(frozen=True)
class Heading:
    """`level` is 1 for 一、, 2 for （一） and 3 for a bare instruction. Text from `end` on is not the heading's."""

    level: int
    kind: str | None
    end: int
    instructs: bool = False
    instructed_kind: str | None = None
    number: int | None = None
    """The number that the group's sub-questions share."""
    last_number: int | None = None
    origin: str = ""


def _kind(text: str) -> str | None:
    found = [match.lastindex for match in _KIND.finditer(text) if match.lastindex]
    return list(_KINDS)[found[-1] - 1] if found else None


def _tokens(text: str, start: int) -> tuple[dict[str, str], int]:
    tokens: dict[str, str] = {}
    while start < 200 and (match := _TOKEN.match(text, start)):
        if name := match.lastgroup:
            if "instruction" in tokens and name != "score":
                break
            tokens[name] = match[name] if name == "number" else tokens.get(name, "") + match[name]
        start = match.end()
    return tokens, start


def read_heading(text: str) -> Heading | None:
    """The heading that the folded line `text` is or begins with."""
    numbered = marks.numbering(text)
    tokens, end = _tokens(text, numbered.end if numbered else 0)
    instruction, words = tokens.get("instruction", ""), tokens.get("words", "")
    if not tokens or (instruction and marks.CHOOSES.search(text[:120]) and numbered):
        return None
    level = 1 if tokens.keys() & {"part", "section"} else 2 if "subsection" in tokens else 3
    if not instruction:
        is_whole = level < 3 and bool(_kind(words)) and "score" in tokens
        is_whole = is_whole or (level < 3 and _KEY_AHEAD.match(text, end) is not None)
        if end < len(text) and not is_whole:
            if level == 3 or len(text) > 80 or not re.search(r"\d ?分(?![钟之贝])[^，。]{0,12}[）)]|本大?题共", text):
                return None
            words, end = text, len(text)
        elif not _is_heading(tokens, level):
            return None
    kind = _kind(words)
    last = _LAST_NUMBER.search(instruction)
    return Heading(
        level=2 if level == 3 and kind else level,
        kind=kind,
        end=end,
        instructs=bool(instruction),
        instructed_kind=_kind(instruction.partition("，")[0]),
        number=numbered.number.top if numbered else int(tokens.get("number", 0)) or None,
        last_number=int(last[1]) if last else None,
        origin=tokens.get("origin", ""),
    )


def _is_heading(tokens: dict[str, str], level: int) -> bool:
    """A passage has titles and subheads too, such as 写作 and 一、传统文化."""
    words = tokens.get("words", "")
    if level < 3:
        return "score" in tokens or "卷" in tokens.get("part", "") or bool(_NAMES_A_TASK.search(words))
    return bool(_kind(words)) and ("score" in tokens or bool(re.search("阅读|运用|鉴赏|默写", words)))
