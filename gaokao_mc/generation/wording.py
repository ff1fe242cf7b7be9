"""A statement's words, and the places in it that no edit may touch."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate

from gaokao_mc.text.words import Jieba

_NEGATED = re.compile("不(?![同断仅但少过久])|没|未(?!来)|并非|无法|难以|[避防]|是否|能否")
_SUPPOSED = re.compile(
    "如果|假如|倘若|若(?!干)|一旦|即使|即便|哪怕|无论|不论|不管|为了|只要|只有|^当|^要|除了|比如|例如"
)
QUOTED = re.compile(r"“[^“”]*”|‘[^‘’]*’|《[^《》]*》")


def masked(text: str) -> str:
    """The text with 某 for each quoted character, so that patterns see only the author's own words."""
    return QUOTED.sub(lambda match: match[0][0] + "某" * (len(match[0]) - 2) + match[0][-1], text)


class Wording:
    def __init__(self, text: str) -> None:
        self.text = text
        self.own = masked(text)
        self.tagged = Jieba().tag(text)
        edges = [0, *accumulate(len(word) for word, _ in self.tagged)]
        self.starting = dict(zip(edges, self.tagged, strict=False))
        self.ending = dict(zip(edges[1:], self.tagged, strict=True))

    @cached_property
    def words(self) -> list[str]:
        return [word for word, _ in self.tagged]

    def is_whole(self, start: int, end: int) -> bool:
        """Whether a stretch neither begins nor ends inside a word."""
        return start in self.starting and end in self.ending

    def find(self, words: str) -> Iterator[tuple[int, int]]:
        """Each place where these whole words stand outside quotations."""
        start = self.own.find(words)
        while start >= 0:
            if self.is_whole(start, start + len(words)):
                yield start, start + len(words)
            start = self.own.find(words, start + 1)

    def clause_before(self, place: int) -> str:
        return re.split("[，；：]", self.own[:place])[-1]

    def is_asserted(self, place: int) -> bool:
        """Under a negation or in a supposition, a stronger or weaker word has not its usual effect."""
        clause = self.clause_before(place)
        return not _NEGATED.search(clause) and not _SUPPOSED.search(clause)


wording = lru_cache(4096)(Wording)
