"""A passage, analysed once for all its questions."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from gaokao_mc.exam import Span
from gaokao_mc.text.parts import CIRCLED, NUMBER, Parts, parse_number
from gaokao_mc.text.sentences import split_sentences
from gaokao_mc.text.words import Phrase, Segmenter

LONGEST_SENTENCE = 300
_PIECE = re.compile(rf".{{1,{LONGEST_SENTENCE}}}(?:$|(?<=[，,；;]))|.{{1,{LONGEST_SENTENCE}}}", re.DOTALL)
_MATERIAL_HEADING = re.compile(rf"[【\[（]?(?:材料|文本)({NUMBER})(?![中的和与、])")
_ENDS_LIKE_PROSE = re.compile(r"[。！？…；：.][”’\"」]?$")


def _pieces(text: str) -> Iterator[Span]:
    """The sentences; one too long to serve as evidence is divided at its commas."""
    for sentence in split_sentences(text):
        for piece in _PIECE.finditer(sentence.text):
            yield Span(sentence.start + piece.start(), sentence.start + piece.end(), piece[0])


def ngrams(letters: str, n: int) -> list[str]:
    return [letters[start : start + n] for start in range(len(letters) - n + 1)]


class Index:
    """Which sentences hold each of some keys, such as words or character bigrams."""

    def __init__(self, sentences: list[Iterable[str]]) -> None:
        self.size = len(sentences)
        holders = defaultdict(list)
        for number, keys in enumerate(sentences):
            for key in dict.fromkeys(keys):
                holders[key].append(number)
        self.holders: dict[str, list[int]] = dict(holders)

    def table(self, keys: list[str]) -> np.ndarray:
        """A row for each key and a column for each sentence: 1 where the sentence holds the key."""
        holders = [self.holders.get(key, ()) for key in keys]
        table = np.zeros((len(keys), self.size), np.float32)
        table[np.repeat(np.arange(len(keys)), [len(h) for h in holders]), [n for h in holders for n in h]] = 1
        return table


class AnalysedPassage:
    """`spans`, `sentences`, `materials` and `paragraphs` have an entry for each sentence.

    Materials count from 1, or are 0 where the passage has none. Paragraphs count from 1 within their
    material; headings and source lines are in paragraph 0.
    """

    def __init__(self, text: str, segmenter: Segmenter) -> None:
        self.text = text
        self.spans = list(_pieces(text))
        self.sentences = [Phrase(span.text, segmenter) for span in self.spans]
        self.materials, self.paragraphs = self._locate()

    def _locate(self) -> tuple[np.ndarray, np.ndarray]:
        materials, paragraphs = [], []
        material = paragraph = 0
        for number, (span, sentence) in enumerate(zip(self.spans, self.sentences, strict=True)):
            opens = number == 0 or "\n" in self.text[self.spans[number - 1].end : span.start]
            if heading := _MATERIAL_HEADING.match(sentence.text):
                material, paragraph, opens = parse_number(heading[1]), 0, True
            only_heading = heading and heading.end() + 2 >= len(sentence.text)
            aside = only_heading or (len(sentence.text) < 50 and not _ENDS_LIKE_PROSE.search(sentence.text))
            if opens and sentence.text.startswith(tuple(CIRCLED)):
                paragraph = parse_number(sentence.text[0])
            elif opens and not aside:
                paragraph += 1
            materials.append(material)
            paragraphs.append(0 if opens and aside else paragraph)
        return np.array(materials), np.array(paragraphs)

    def within(self, parts: Parts) -> np.ndarray:
        """For each sentence, whether it lies in the named parts. A part that the passage lacks restricts nothing."""
        inside = np.ones(len(self.spans), bool)
        if parts.materials and parts.materials <= set(self.materials):
            inside = np.isin(self.materials, list(parts.materials))
        if parts.paragraphs:
            last = self.paragraphs[inside].max()
            wanted = {number if number > 0 else last + 1 + number for number in parts.paragraphs}
            if wanted <= set(self.paragraphs[inside]) - {0}:
                inside &= np.isin(self.paragraphs, list(wanted))
        return inside

    @cached_property
    def plain(self) -> str:
        """The whole text in the spelling that is analysed."""
        return "".join(sentence.text for sentence in self.sentences)

    @cached_property
    def words(self) -> Index:
        return Index([sentence.content for sentence in self.sentences])

    @cached_property
    def grams(self) -> dict[int, Index]:
        """Indexes of the character n-grams, by n."""
        return {n: Index([ngrams(sentence.letters, n) for sentence in self.sentences]) for n in (1, 2, 4)}
