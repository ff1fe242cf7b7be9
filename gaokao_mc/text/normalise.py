"""Folds the spellings of a character into one, without moving any offset."""

import unicodedata
from collections.abc import Callable
from functools import cache

# Unicode gives the CJK Radicals Supplement no decompositions, and maps a few Kangxi radicals to rare variants.
_RADICALS = {
    pair[0]: pair[1]
    for pair in (  # noqa: SIM905
        "⺁厂 ⺇几 ⺊卜 ⺌小 ⺎兀 ⺒巳 ⺓幺 ⺘扌 ⺛旡 ⺜日 ⺝月 ⺞歺 ⺟母 ⺠民 ⺡氵 ⺩王 ⺫罒 ⺬示 ⺮竹 ⺶羊 "
        "⺼肉 ⺽臼 ⻁虎 ⻄西 ⻅见 ⻆角 ⻈讠 ⻉贝 ⻊足 ⻋车 ⻐钅 ⻑长 ⻒长 ⻓长 ⻔门 ⻗雨 ⻘青 ⻙韦 ⻚页 ⻛风 "
        "⻜飞 ⻝食 ⻠饣 ⻡首 ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻪黾 ⻫齐 ⻬齐 ⻭齿 ⻮齿 ⻯龙 ⻰龙 ⻱龟 "
        "⻲龟 ⻳龟 ⼾户 ⾭青 ⿈黄 ⿊黑 "
    ).split()
}
_TRADITIONAL_SHARE = 0.04
"""A text with more traditional-only characters than this is traditional; ordinary traditional prose has about 0.3."""


class _Table(dict[int, str]):
    """A `str.translate` table that works out each character when it first meets it."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self.rule = rule

    def __missing__(self, code: int) -> str:
        self[code] = self.rule(chr(code))
        return self[code]


@cache
def _converter(direction: str) -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC(direction).convert  # type: ignore[no-any-return,unused-ignore]


def _convert(text: str, direction: str) -> str:
    converted = _converter(direction)(text.encode(errors="replace").decode())
    return converted if len(converted) == len(text) else text


def _ordinary(character: str) -> str:
    if "\u2e80" <= character <= "\u2fdf" or "\uf900" <= character <= "\ufaff":
        return _RADICALS.get(character) or unicodedata.normalize("NFKC", character)
    return character


def _narrow(character: str) -> str:
    is_wide = "\uff10" <= character <= "\uff5a" and character.isalnum()
    return unicodedata.normalize("NFKC", character) if is_wide else _ordinary(character)


def _simplified(character: str) -> str:
    """Characters of GB 2312 (乾, 著, 後) are also simplified ones, so only their context can change them."""
    if not "\u3400" <= character <= "\u9fff" or character.encode("gb2312", "ignore"):
        return character
    simplified = _convert(character, "t2s")
    return simplified if simplified.encode("gbk", "ignore") else character


_ORDINARY, _NARROW, _SIMPLIFIED = _Table(_ordinary), _Table(_narrow), _Table(_simplified)


def replace_radicals(text: str) -> str:
    """Put ordinary characters for the radicals that look like them (⽂ for 文), as PDF files often hold."""
    return text.translate(_ORDINARY)


def fold(text: str) -> str:
    """`text` in simplified characters, with no radicals or full-width letters and digits. The length is kept."""
    text = text.translate(_NARROW)
    folded = text.translate(_SIMPLIFIED)
    if folded != text and sum(map(str.__ne__, text, folded, strict=False)) > _TRADITIONAL_SHARE * len(text):
        return _convert(text, "tw2s").translate(_SIMPLIFIED)
    return folded
