"""The parts of a passage that a stem or an option names: 材料二, 第三段."""

import re
from dataclasses import dataclass

_DIGITS = "一二三四五六七八九"
CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
NUMBER = rf"(?:[{_DIGITS}十]{{1,3}}|\d{{1,2}}|[{CIRCLED}])"
_THROUGH = "至到~～—–-"
_LIST = rf"{NUMBER}(?:[、，和与及{_THROUGH}]*第?{NUMBER})*+"
_MATERIALS = re.compile(rf"(?:材料|文本)[（]?({_LIST})(?![项个致定些样直般])")
_PARAGRAPHS = re.compile(rf"(?<!倒数)(?:第|(?=[{CIRCLED}]))({_LIST})[两三]?个?(?:自然)?段")
_FIRST = re.compile(rf"(?:前|开头)(两|{NUMBER})个?(?:自然)?段|首段")
_LAST = re.compile(rf"(?:最后|后|结尾)(两|{NUMBER})个?(?:自然)?段|[末尾]段")
_FROM_END = re.compile(rf"倒数第({NUMBER})个?(?:自然)?段")


@dataclass(frozen=True)
class Parts:
    """Numbers count from 1; a negative paragraph counts from the end. Empty means that none is named."""

    materials: frozenset[int] = frozenset()
    paragraphs: frozenset[int] = frozenset()


def parse_number(text: str) -> int:
    if text in CIRCLED:
        return CIRCLED.index(text) + 1
    if text.isdecimal():
        return int(text)
    tens, ten, units = text.replace("两", "二").rpartition("十")
    value = _DIGITS.find(units) + 1 if units else 0
    return value + 10 * (_DIGITS.find(tens) + 1) * bool(ten)


def _numbers(listed: str) -> set[int]:
    numbers: list[int] = []
    for through, text in re.findall(rf"([{_THROUGH}]*)第?([{_DIGITS}]?十[{_DIGITS}]?|[{_DIGITS}]|{NUMBER})", listed):
        number = parse_number(text)
        numbers += range(numbers[-1] if through and numbers else number, number + 1)
    return set(numbers)


def named_parts(text: str) -> Parts:
    paragraphs = {number for listed in _PARAGRAPHS.findall(text) for number in _numbers(listed)}
    paragraphs.update(n + 1 for count in _FIRST.findall(text) for n in range(parse_number(count or "一")))
    paragraphs.update(-n - 1 for count in _LAST.findall(text) for n in range(parse_number(count or "一")))
    paragraphs.update(-parse_number(number) for number in _FROM_END.findall(text))
    materials = {number for listed in _MATERIALS.findall(text) for number in _numbers(listed)}
    return Parts(frozenset(materials), frozenset(paragraphs))
