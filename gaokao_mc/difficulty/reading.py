"""A Chinese or English text as sentences and words, in one form for both."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from gaokao_mc.errors import GaokaoError
from gaokao_mc.exam import Span
from gaokao_mc.text import english, words
from gaokao_mc.text.english import Language
from gaokao_mc.text.normalise import fold
from gaokao_mc.text.passage import AnalysedPassage

_WINDOW_CHARACTERS = {"zh": 450, "en": 1400}
"""About 340 tokens in either language."""
_ENGLISH_PIECE = re.compile(r"\S.{0,799}(?=\s|$)|\S.{0,799}", re.DOTALL)
_TONES = "āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ"
_PINYIN = re.compile(rf"[（(]?(?:[a-zü]{{0,5}}[{_TONES}][a-zü]{{0,3}} ?)+[）)]?")
_PLAIN_MARKS = str.maketrans("‘’“”，；：？！（）", "''\"\",;:?!()", "\u00ad\u200b\ufeff")
_LETTER = re.compile(r"[^\W_]")
_STOP_WORDS = {"zh": words.STOP_WORDS, "en": english.STOP_WORDS}


class UnreadableText(GaokaoError, ValueError):
    """The text is in a language that is not served, or has no words."""


@dataclass(frozen=True)
class Sentence:
    """A sentence in the one spelling that is analysed. `places` has each word's start and end in `text`."""

    text: str
    words: list[str]
    places: list[tuple[int, int]]
    content: list[str]
    """The words that are no stop words or numbers, with their repeats."""


def _english_spans(text: str) -> Iterator[Span]:
    for sentence in english.split_sentences(text):
        for piece in _ENGLISH_PIECE.finditer(text, sentence.start, sentence.end):
            yield Span(*piece.span(), piece[0])


class Reading:
    """`spans` are the sentences that have words. Each is analysed when asked for, which saves memory."""

    def __init__(self, text: str) -> None:
        language = english.detect_language(_PINYIN.sub("", text))
        if not language:
            raise UnreadableText("found no Chinese or English text")
        self.text = text
        self.language: Language = language
        self._segmenter = words.Jieba()
        spans = AnalysedPassage(text, self._segmenter).spans if language == "zh" else _english_spans(text)
        self.spans = [span for span in spans if _LETTER.search(self.plain(span.text))]

    def plain(self, text: str) -> str:
        """Without the differences of typing and printing: spaces, forms of characters and marks, pinyin glosses."""
        if self.language == "zh":
            return words.Phrase(_PINYIN.sub("", text), self._segmenter).text
        return " ".join(fold(text).translate(_PLAIN_MARKS).split())

    def sentence(self, number: int) -> Sentence:
        text = self.plain(self.spans[number].text)
        if self.language == "zh":
            pieces = [word for word, _ in self._segmenter.tag(text)]
            bounds = pairwise(accumulate(map(len, pieces), initial=0))
            places = [place for place in bounds if _LETTER.search(text, *place)]
        else:
            places = [(word.start, word.end) for word in english.split_words(text)]
        found = [english.plain_word(text[start:end]) for start, end in places]
        content = [word for word in found if word not in _STOP_WORDS[self.language] and not word[0].isdigit()]
        return Sentence(text, found, places, content)

    def windows(self) -> list[range]:
        """The numbers of the sentences, in runs of about equal length that the encoder reads at once."""
        lengths = np.array([len(self.plain(span.text)) for span in self.spans])
        count = -(-lengths.sum() // _WINDOW_CHARACTERS[self.language])
        window = (lengths.cumsum() - lengths / 2) * count // lengths.sum()
        starts = np.flatnonzero(np.diff(window, prepend=-1)).tolist()
        return [range(start, end) for start, end in pairwise([*starts, len(lengths)])]
