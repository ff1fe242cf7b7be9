"""How common a word or character is, how late a word is learned, and how many senses it has."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from gaokao_mc.dimensions.hownet import HowNet
from gaokao_mc.dimensions.word2vec import WordVectors
from gaokao_mc.resources import SHIPPED
from gaokao_mc.resources.catalogue import fetch
from gaokao_mc.text.english import Language

TABLES = SHIPPED / "difficulty_words.npz"
UNLISTED = 2.0
"""The Zipf value of a word that is too rare for the tables."""
LAST_LEVEL = 7.0
_ENDING = re.compile(r"(?:'s|e?s|ed|ing|er|est|ly)$")


def save_tables(path: Path, tables: Mapping[str, Mapping[str, int]]) -> None:
    """Each table gives its words a number from 0 to 255."""
    arrays = {}
    for name, table in tables.items():
        keys = sorted(table, key=lambda word: (table[word], word))
        arrays[f"{name}.keys"] = np.frombuffer("\n".join(keys).encode(), np.uint8)
        arrays[f"{name}.values"] = np.array([table[key] for key in keys], np.uint8)
    np.savez_compressed(path, allow_pickle=False, **arrays)


def _table(name: str, unit: float) -> dict[str, float]:
    with np.load(TABLES) as stored:
        keys = stored[f"{name}.keys"].tobytes().decode().split("\n")
        return dict(zip(keys, (stored[f"{name}.values"] * unit).tolist(), strict=True))


class Lexicon:
    """Frequencies are Zipf values: log10 of the uses in a thousand million words, from 7 for "the" down to 2."""

    def __init__(self, language: Language) -> None:
        self._words = _table(f"{language}-words", 0.1)

    def frequency(self, word: str) -> float:
        return self._words.get(word) or self._words.get(word.removesuffix("'s"), UNLISTED)


class EnglishLexicon(Lexicon):
    def __init__(self) -> None:
        super().__init__("en")
        from readability.langdata import LANGDATA

        self._senses, self._syllables = _table("en-senses", 1), _table("en-syllables", 1)
        self._guess_syllables, self._familiar = LANGDATA["en"]["syllables"], LANGDATA["en"]["basicwords"]

    def syllables(self, word: str) -> int:
        """By the CMU Pronouncing Dictionary, or else from the spelling."""
        return int(self._syllables.get(word) or self._guess_syllables(word) or 1)

    def is_familiar(self, word: str) -> bool:
        """Whether it is on Dale and Chall's list, or a regular form of a word that is."""
        stem = _ENDING.sub("", word)
        bases = (stem, stem + "e", re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem)) if stem != word else ()
        return not self._familiar.isdisjoint((word, *bases))

    def senses(self, word: str) -> int:
        """By WordNet. A word that it lacks has one."""
        return int(self._senses.get(word, 1))


class ChineseLexicon(Lexicon):
    def __init__(self) -> None:
        super().__init__("zh")
        self._characters, self._levels = _table("zh-characters", 0.1), _table("zh-levels", 0.1)
        self._hownet = HowNet(fetch("hownet") / "glossary.dat", None)
        self.vectors = WordVectors.shipped()

    def senses(self, word: str) -> int:
        """By HowNet. A word that it lacks has one."""
        return len(self._hownet.senses(word)) or 1

    def character_frequency(self, character: str) -> float:
        return self._characters.get(character, UNLISTED)

    def level(self, word: str) -> float:
        """How late a word is learned: an estimate of its HSK level, from 1 to 7."""
        return self._levels.get(word, LAST_LEVEL)


english, chinese = cache(EnglishLexicon), cache(ChineseLexicon)


def load_lexicon(language: Language) -> EnglishLexicon | ChineseLexicon:
    return chinese() if language == "zh" else english()
