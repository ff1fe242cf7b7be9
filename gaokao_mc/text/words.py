"""Words and their tags, by jieba or LTP."""

import re
from functools import cached_property
from typing import Protocol

from gaokao_mc.resources import import_extra
from gaokao_mc.resources.catalogue import fetch
from gaokao_mc.text.normalise import fold

# Function words only. Negations, degree words, quantifiers and logical connectives decide whether
# an option is true, so they are not here.
_STOP_WORDS = """
    的 地 得 之 了 着 过 所 等 等等 似的 般 吗 呢 吧 啊 呀 啦 嘛 么 哦 罢了 而已 者 来说 而言 来看 的话
    是 为 有 在 于 从 自 向 往 朝 对 对于 关于 至于 把 被 给 让 以 用 按 按照 据 根据 依据 通过 经过 随着 作为 当 由
    和 与 及 以及 跟 同 或 或者 并 并且 而 而且 且 则 也 又 还 就 便 却 但 但是 然而 可是 不过 此外 另外 同时 其实
    我 你 您 他 她 它 我们 你们 他们 她们 它们 咱们 自己 其 其中 该 此 这 那 这个 那个 这些 那些 这种 那种 这样 那样
    这里 那里 这是 那么 如此 什么 怎么 怎样 如何 个 种 一 一个 一种 上 下 中 里 时 来 去 到 如 比如 例如 进行 加以 就是
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())
_WORD_CHARACTER = re.compile(r"[^\W_]")
_KEPT = re.compile(r"[^\s\u200b\ufeff]|(?<=[A-Za-z]) (?=[A-Za-z])")
_SAME_MARKS = str.maketrans(",;:?!()．％", "，；：？！（）.%")


class Segmenter(Protocol):
    name: str

    def tag(self, text: str) -> list[tuple[str, str]]:
        """The words of a text, each with its part-of-speech tag."""


class Jieba:
    name = "jieba"

    def tag(self, text: str) -> list[tuple[str, str]]:
        import rjieba  # loads its dictionary on import

        return rjieba.tag(text)


class Ltp:
    """LTP's perceptron models, which need no PyTorch."""

    name = "ltp"

    def __init__(self) -> None:
        perceptron = import_extra("ltp_extension.perceptron", "ltp")
        folder = fetch("ltp")
        self._words = perceptron.CWSModel.load(str(folder / "cws_model.bin"))
        self._tags = perceptron.POSModel.load(str(folder / "pos_model.bin"))

    def tag(self, text: str) -> list[tuple[str, str]]:
        words = self._words.predict(text) if text else []
        return list(zip(words, self._tags.predict(words), strict=True)) if words else []


class Phrase:
    """A sentence or an option in the one spelling that is analysed: simplified, without stray spaces."""

    def __init__(self, source: str, segmenter: Segmenter) -> None:
        self.source = source
        self.text = "".join(_KEPT.findall(fold(source))).translate(_SAME_MARKS)
        self._segmenter = segmenter

    @cached_property
    def tagged(self) -> list[tuple[str, str]]:
        return self._segmenter.tag(self.text)

    @cached_property
    def words(self) -> list[str]:
        return [word for word, _ in self.tagged]

    @cached_property
    def content(self) -> list[str]:
        """The distinct words, without stop words and punctuation."""
        return [word for word in dict.fromkeys(self.words) if word not in STOP_WORDS and _WORD_CHARACTER.search(word)]

    @cached_property
    def letters(self) -> str:
        """The text without punctuation."""
        return "".join(_WORD_CHARACTER.findall(self.text))

    @cached_property
    def places(self) -> list[int]:
        """Where each character of `text` stands in the source."""
        return [match.start() for match in _KEPT.finditer(fold(self.source))]
