"""Tell modern-text reading questions from the other multiple-choice items of a paper."""

import re

from gaokao_mc.exam import Question
from gaokao_mc.text.normalise import fold
from gaokao_mc.text.stem import read_stem, unquoted

_OTHER_STEMS = {
    "字音字形题": re.compile(r"读音|注音|字音(?!乐)|错别字|字形(?:[和与、，]|全都|完全|[都全]?正确|有误)"),
    "标点题": re.compile(r"标点|(?:引号|破折号|省略号|冒号|分号).*(?:作用|用法)"),
    "文言文题": re.compile(r"断句|文言|译成现代汉语|加点.{0,3}的?意义和用法"),
    "语言运用题": re.compile(
        r"语病|病句|依次填入|填[入在写].*(?:横线|括号|空)|(?:横线|括号|空[格白缺]).*填|[成熟]语.{0,3}使用"
    ),
}
_PICTURE = re.compile(r"[\W_]*(?:图片?\d*|image\d*|img|[A-E])?[\W_]*|!\[.*\]\(.*\)|<img[^>]*>", re.IGNORECASE)
_POEM_STEM = re.compile(r"这[两]?首.?[诗词曲]|本[诗词]")
_HAN = re.compile(r"[\u4e00-\u9fff]")
_MODERN = re.compile("[的了是这们着个]")
_CLASSICAL = re.compile("[之曰矣焉乎哉其也者]")


def skip_reason(question: Question) -> str | None:
    """Why the question gets no answer, in Chinese, or None if it is a reading question."""
    if question.skipped:
        return question.skipped
    stem, passage = unquoted(re.sub(r"\s", "", fold(question.stem))), fold(question.passage)
    for kind, pattern in _OTHER_STEMS.items():
        if pattern.search(stem):
            return f"{kind}，不是现代文阅读题"
    if not passage.strip():
        return "没有阅读材料"
    length, modern = len(_HAN.findall(passage)), len(_MODERN.findall(passage))
    if length < 0.1 * len(passage.strip()):
        return "阅读材料不是中文"
    if all(_PICTURE.fullmatch(option) for option in question.options):
        return "选项只有图片，没有文字"
    if len(question.options) <= read_stem(question.stem).count:
        return "选项不全"
    if modern < 0.02 * length and _POEM_STEM.search(stem):
        return "古代诗歌题，不是现代文阅读题"
    if length > 60 and modern < 0.012 * length and len(_CLASSICAL.findall(passage)) > 0.025 * length:
        return "文言文题，不是现代文阅读题"
    return None
