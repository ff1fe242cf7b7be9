"""The printed marks that show a paper's structure. All patterns expect folded text."""

import re
from typing import NamedTuple

SCORE = r"[（(〔] *(?:本小?题|共|满分)? *\d{1,2} *分 *[）)〕]"
LETTERS = r"[A-J](?:[ 、,，和与/]{0,3}[A-J]){0,5}"
NOTE_NAMES = (
    r"(?:参考|正确|标准|试题)?答案(?:[与及和]?解析)?|(?:试题|答案|思路|考点)?(?:解析|分析)"
    r"|解答|详解|考点(?:定位)?|专题|点评"
    r"|(?:名师)?点睛|导语|解题思路|命题意图|评分(?:标准|参考|细则)|参考译文|原文依据|知识点|难度"
    r"|第? ?\d{1,3}(?: ?[-~～] ?\d{1,3})? ?题(?:详解|答案|解析)|小?[题问] ?\d{1,2} ?(?:详解|答案|解析)"
)

_TOP = (
    r"(?:第 ?(?=\d+ ?题))?(?P<top>\d{1,3}) *(?:[.．](?!\d(?!\d{1,3} ?(?:年|世纪)))|、|题[.．、:：]?|(?=[（(] *\d+ *分)"
)
_TOP += r"|(?=下列|根据|关于|[（(]\d[）)][.．、 ]?[^\d\s]))"
_SUB = r"(?:[（(] *(?P<sub>\d{1,2}) *[）)][.．、]?|(?P<circled>[⑴-⒇])|【小题(?P<tagged>\d{1,2})】)"
_NUMBER = re.compile(rf"(?:[（(] *(?P<key>{LETTERS})? *[）)] *)?(?:{_TOP})? *(?:{SCORE} *(?=[（(]))?{_SUB}? *")

SOURCE = re.compile(r"[（(] ?(?:本文)?(?:[摘节选改][编选录译写]?自|取材于|原载|有删[改节减]|(?:资料|数据)?来源)")
MATERIAL = re.compile(r"[【\[（(]?(?:材料|文本) ?([一二三四五六七八1-8])(?:[】\]）)]|[:：\s]|$)")
NOTE = re.compile(
    rf"[【\[〖](?:{NOTE_NAMES})[】\]〗]|(?:(?:参考|正确|标准)?答案|(?:试题|答案)?解析|试题分析|考点|原文依据) ?[:：]"
    rf"|(?:故选|(?:参考|正确)?答案)[:：\s]*(?:[A-J](?![a-z])|\d{{1,3}} ?[-~～.．、])|解析\s"
    rf"|(?:答[:：] *)?{LETTERS}(?: *(?:[【\[]解析|解析)|(?<=[:：][A-J])[。.．]?$)"
)
KEY_SECTION = re.compile(
    r"[^，。？！“]{0,50}(?:参考答案|答案(?:要点)?[与及和]?(?:试题)?(?:解析|详解|评分)"
    r"|(?:试题|试卷|语文|卷[）)]?) ?答案)[^，。？！”]{0,16}"
    r"|[【\[]? ?(?:参 *考 *)?答 *案(?:部分|速查)?[:：]?|(?:试题)?解析(?:部分)?|【1(?:[-~～]\d+)?题答案】"
)
EXPLAINS = re.compile(
    r"[本此该]题|考查|故选|题干|答案|[A-E] ?(?:项|选项)|选项 ?[A-E]|原文依据|曲解文意|无中生有|于文无据"
)
TITLE = re.compile(
    r"(?=.*(?:试卷|试题|考试|联考|真题|模拟|测试|检测|练习|月考|[期高][中末考]|语文))[^，。？！；]{4,60}"
)

CHOOSES = re.compile(r"[一两二三哪\-－—﹣] ?[项组](?:是|为|[（(。？?:：]|\s|$)|选项是")
"""Said only by the stem of a multiple-choice question."""
_ASKS = re.compile(
    rf"{CHOOSES.pattern}|(?:下列|下面|以下)[^。]{{0,80}}(?:的是|的有|哪|正确|符合|恰当)|的是[\s:：]*(?:{SCORE}|$)|的是\s+{LETTERS}$"
    rf"|[（(] *(?:{LETTERS})? *[）)][。\s]*(?:{SCORE})?$"
)
_OPENS_PARAGRAPH = re.compile(rf"{MATERIAL.pattern}|{SOURCE.pattern}|[【\[［]注释?[】\]］]|注释?[:：]")
_OPTION_LABEL = re.compile(r"[（(]?[A-J] ?[.．、）)]")


class Number(NamedTuple):
    """A printed question number: 11（1） has `top` 11 and `sub` 1."""

    top: int | None = None
    sub: int | None = None

    def __str__(self) -> str:
        return f"{self.top}({self.sub})" if self.top and self.sub else str(self.top or self.sub or "")


class Numbering(NamedTuple):
    """A number where a line begins. `key` is a letter written in the brackets before it."""

    number: Number
    end: int
    key: str | None


def numbering(text: str, start: int = 0) -> Numbering | None:
    match = _NUMBER.match(text, start)
    assert match is not None  # every part is optional
    sub = ord(match["circled"]) - ord("⑴") + 1 if match["circled"] else int(match["sub"] or match["tagged"] or 0)
    top = int(match["top"] or 0)
    return Numbering(Number(top or None, sub or None), match.end(), match["key"]) if top or sub else None


def is_only_numbering(text: str) -> bool:
    found = numbering(text)
    return found is not None and re.fullmatch(rf"\s*(?:{SCORE})?\s*", text[found.end :]) is not None


def asks(text: str) -> bool:
    """Whether `text` is worded like the stem of a multiple-choice question."""
    return _ASKS.search(text[:400]) is not None


def opens_paragraph(text: str) -> bool:
    return _OPENS_PARAGRAPH.match(text) is not None


def is_only_label(text: str) -> bool:
    return _OPTION_LABEL.fullmatch(text) is not None
