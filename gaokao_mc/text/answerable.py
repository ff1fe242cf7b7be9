"""Tell modern-text reading questions from the other multiple-choice items of a paper."""

import re

from gaokao_mc.exam import Question
from gaokao_mc.text.normalise import fold
from gaokao_mc.text.stem import read_stem, unquoted

_OTHER_STEMS = {
    "字音字形题": re.compile(r"读音|注音|字音(?!乐)|错别字|字形(?:[和与、，]|全都|完全|[都全]?正确|有误)"),
    "标点题": re.compile(
        r"标点.{0,6}(?:使用|运用|用法|作用|正确|有误)|[用加填].{0,6}标点|(?:引号|破折号|省略号|冒号|分号).*(?:作用|用法)"
    ),
    "文言文题": re.compile(r"断句|文言(?:[虚实]词|句式)|译成现代汉语|加点.{0,3}的?意义和用法"),
    "语言运用题": re.compile(
        r"语病|病句|依次填入|填[入在写].*(?:横线|括号|空)|(?:横线|括号|空[格白缺]).*填|[成熟]语.{0,3}使用"
        r"|补写|(?:表达|用语|语言).{0,3}得体"
    ),
    "文学常识题": re.compile(r"文[学化]常识"),
}
_PICTURE = re.compile(r"[\W_]*(?:图片?\d*|image\d*|img|[A-E])?[\W_]*|!\[.*\]\(.*\)|<img[^>]*>", re.IGNORECASE)
_POEM_STEM = re.compile(r"这[两]?首.?[诗词曲]|本[诗词]")
_HAN = re.compile(r"[\u4e00-\u9fff]")
_MODERN = re.compile("[的了是这们着个]")
_CLASSICAL = re.compile("[之曰矣焉乎哉其也者]")
_VERNACULAR = re.compile("[的了]")
_FOOTNOTES = re.compile(r"[【\[]注释?[】\]] ?[:：]?[①1（(]|\n[【\[]?注释?[】\]:：]")


def _asked(stem: str) -> str:
    return unquoted(re.sub(r"\s", "", fold(stem)))


def language_kind(stem: str) -> str | None:
    """The kind of item, where the stem asks about the language rather than the meaning of a text."""
    asked = _asked(stem)
    return next((kind for kind, pattern in _OTHER_STEMS.items() if pattern.search(asked)), None)


def classical_kind(stem: str, passage: str) -> str | None:
    """The kind of item, where the passage is classical verse or prose. Its footnotes are modern, and do not count."""
    text = fold(passage)
    notes = _FOOTNOTES.search(text, 20)
    length, modern = len(_HAN.findall(text)), len(_MODERN.findall(text))
    verse = text[: notes.start()] if notes else text
    if _POEM_STEM.search(_asked(stem)) and len(_MODERN.findall(verse)) < 0.02 * len(_HAN.findall(verse)):
        return "古代诗歌题"
    if length <= 60 or modern >= 0.012 * length:
        return None
    particles = len(_CLASSICAL.findall(text))
    is_terse = length > 300 and len(_VERNACULAR.findall(text)) < 0.003 * length and particles > 0.005 * length
    return "文言文题" if is_terse or particles > 0.025 * length else None


def skip_reason(question: Question) -> str | None:
    """Why the question gets no answer, in Chinese, or None if it is a reading question."""
    if question.skipped:
        return question.skipped
    if kind := language_kind(question.stem):
        return f"{kind}，不是现代文阅读题"
    passage = fold(question.passage).strip()
    if not passage:
        return "没有阅读材料"
    if len(_HAN.findall(passage)) < 0.1 * len(passage):
        return "阅读材料不是中文"
    if all(_PICTURE.fullmatch(option) for option in question.options):
        return "选项只有图片，没有文字"
    if len(question.options) <= read_stem(question.stem).count:
        return "选项不全"
    kind = classical_kind(question.stem, question.passage)
    return kind and f"{kind}，不是现代文阅读题"
