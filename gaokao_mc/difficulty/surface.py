"""The measures that come from counting. Counts add up, so they serve a sentence, a stretch or a whole text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from gaokao_mc.difficulty.lexicon import ChineseLexicon, load_lexicon
from gaokao_mc.difficulty.reading import Sentence
from gaokao_mc.text.english import Language

_RARE_WORD, _RARE_CHARACTER = 3.5, 4.7
"""In Zipf values. The second leaves about 1,900 common Chinese characters."""
_BASIC_LEVEL = 3
_CLAUSE_BREAK = re.compile(r"[，；：]|[,;:](?!\d)|—+")
_HAN = re.compile("[\u3400-\u9fff]")


class _Counts(NamedTuple):
    sentences: float
    clauses: float
    length: float
    words: float
    letters: float
    frequency: float
    rare_words: float
    content: float
    senses: float
    # Chinese only
    character_frequency: float = 0
    rare_characters: float = 0
    level: float = 0
    basic_words: float = 0
    # English only
    syllables: float = 0
    polysyllables: float = 0
    unfamiliar: float = 0


_SIZE = len(_Counts._fields)


def count(sentence: Sentence, language: Language) -> np.ndarray:
    """A sentence's counts and then, for Chinese, the sum of its word vectors.

    Numbers, and Latin words in Chinese, have no frequency or level.
    """
    lexicon = load_lexicon(language)
    words = [word for word in sentence.words if (_HAN.match(word) if language == "zh" else not word[0].isdigit())]
    frequencies = [lexicon.frequency(word) for word in words]
    counts = _Counts(
        sentences=1,
        clauses=1 + len(_CLAUSE_BREAK.findall(sentence.text.rstrip("，；：,;:"))),
        length=sum(map(len, sentence.words)) if language == "zh" else len(sentence.words),
        words=len(words),
        letters=sum(map(len, words)),
        frequency=sum(frequencies),
        rare_words=sum(frequency < _RARE_WORD for frequency in frequencies),
        content=len(sentence.content),
        senses=sum(map(lexicon.senses, sentence.content)),
    )
    if isinstance(lexicon, ChineseLexicon):
        characters = [lexicon.character_frequency(character) for character in "".join(words)]
        levels = [lexicon.level(word) for word in words]
        counts = counts._replace(
            character_frequency=sum(characters),
            rare_characters=sum(frequency < _RARE_CHARACTER for frequency in characters),
            level=sum(levels),
            basic_words=sum(level < _BASIC_LEVEL for level in levels),
        )
        return np.concatenate([counts, lexicon.vectors.unit_vectors(words).sum(0)])
    syllables = [lexicon.syllables(word) for word in sentence.words]
    counts = counts._replace(
        syllables=sum(syllables),
        polysyllables=sum(number >= 3 for number in syllables),
        unfamiliar=sum(not lexicon.is_familiar(word) for word in words),
    )
    return np.array(counts, float)


def _formulas(total: _Counts) -> dict[str, float]:
    import readability

    unfamiliar = 100 * total.unfamiliar / total.length
    return {
        "flesch_reading_ease": readability.FleschReadingEase(total.syllables, total.length, total.sentences),
        "flesch_kincaid_grade": readability.KincaidGradeLevel(total.syllables, total.length, total.sentences),
        "gunning_fog": readability.GunningFogIndex(total.length, total.polysyllables, total.sentences),
        "smog": readability.SMOGIndex(total.polysyllables, total.sentences),
        # The library adds this formula's constant below 5% instead of above.
        "dale_chall": 0.1579 * unfamiliar + 0.0496 * total.length / total.sentences + 3.6365 * (unfamiliar > 5),
    }


def from_counts(counts: np.ndarray, language: Language) -> dict[str, float]:
    """Lengths are in characters for Chinese and in words for English."""
    total = _Counts(*counts[:_SIZE])
    with np.errstate(invalid="ignore"):
        measures = {
            "length": total.length,
            "sentence_length": total.length / total.sentences,
            "clause_length": total.length / total.clauses,
            "word_length": total.letters / total.words,
            "word_frequency": total.frequency / total.words,
            "rare_words": total.rare_words / total.words,
            "senses_per_word": total.senses / total.content,
        }
        if language == "zh":
            measures |= {
                "character_frequency": total.character_frequency / total.letters,
                "rare_characters": total.rare_characters / total.letters,
                "word_level": total.level / total.words,
                "basic_words": total.basic_words / total.words,
            }
        else:
            measures |= _formulas(total)
    return {name: float(value) for name, value in measures.items()}


def mean_word_vector(counts: np.ndarray) -> np.ndarray:
    """Empty for English."""
    return counts[_SIZE:] / max(_Counts(*counts[:_SIZE]).words, 1)


def distinct_senses(content: Iterable[str], language: Language) -> dict[str, float]:
    """The one count that does not add up: a word's senses count once, however often it is used."""
    return {"senses": float(sum(map(load_lexicon(language).senses, set(content))))}
