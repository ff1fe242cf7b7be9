"""`degree` (table 1): an absolute option is less likely to be true, and a hedged one more."""

import re

import numpy as np

from gaokao_mc.dimensions.base import Findings
from gaokao_mc.item import Item
from gaokao_mc.text.words import Phrase

ABSOLUTE_FACTOR, HEDGED_FACTOR = 0.5, 1.5
_ABSOLUTE_WORDS = """
    必 必须 必定 不 无 无关 没有 没 未 勿 不必 不用 不曾 都 统统 只 仅仅 单 一齐 一概 一律 单单 很 最 极 太 十分 极其
    格外 分外 更 更加 已 已经 唯一 很快 绝对 早已 从来 总是 始终 往往 很多 即 大大 远远
"""
ABSOLUTE_WORDS = frozenset(_ABSOLUTE_WORDS.split())
# Matched in the text, since segmenters cut hedges differently. 不可能, 尽可能 and 得不到 do not hedge.
_HEDGE = re.compile("(?<![不尽])可能|不太|(?<![得找看做达想听见感受买学用等收])不到")


def degree_factor(option: Phrase) -> float:
    if _HEDGE.search(option.text):
        return HEDGED_FACTOR
    return ABSOLUTE_FACTOR if "不可能" in option.text or ABSOLUTE_WORDS.intersection(option.words) else 1.0


class Degree:
    version = ""

    def score(self, item: Item) -> Findings:
        return Findings(np.array([degree_factor(option) for option in item.options]))
