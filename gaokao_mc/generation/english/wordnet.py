"""The little that question writing needs from Princeton WordNet's database files."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gaokao_mc.errors import ResourceError

FOLDER_VARIABLE = "WNSEARCHDIR"
ANIMAL, GROUP, PERSON = 5, 14, 18
"""Numbers of WordNet's lexicographer files."""

_FOLDERS = ("/usr/share/wordnet", "/usr/share/wordnet-3.0/dict", "/usr/local/WordNet-3.0/dict")


@dataclass(frozen=True)
class Sense:
    category: int
    words: tuple[str, ...]
    instance_of: tuple[int, ...]
    kind_of: tuple[int, ...]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._index: dict[str, dict[str, str]] = {}
        self._data: dict[str, bytes] = {}
        self.folder = folder

    def _sense_at(self, offset: int, part: str) -> Sense:
        data = self._data[part]
        fields = data[offset : data.index(b"|", offset)].decode().split()
        words_end = 4 + 2 * int(fields[3], 16)
        pointers = [fields[words_end + 1 + 4 * n :][:2] for n in range(int(fields[words_end]))]
        return Sense(
            int(fields[1]),
            tuple(word.partition("(")[0].replace("_", " ") for word in fields[4:words_end:2]),
            *(tuple(int(target) for mark, target in pointers if mark == wanted) for wanted in ("@i", "@")),
        )

    def senses(self, word: str, part: str = "noun") -> list[Sense]:
        """The senses of a dictionary form, commonest first."""
        if part not in self._index:
            lines = (self.folder / f"index.{part}").read_text("utf-8").splitlines()
            self._index[part] = dict(line.split(" ", 1) for line in lines)
            self._data[part] = (self.folder / f"data.{part}").read_bytes()
        fields = self._index[part].get(word.lower().replace(" ", "_"), "").split()
        return [self._sense_at(int(offset), part) for offset in fields[-int(fields[1]) :]] if fields else []

    def category(self, noun: str) -> int | None:
        """The category of a common noun's commonest sense."""
        if noun.lower() in ("person", "people"):
            return PERSON
        return next((sense.category for sense in self.senses(noun) if noun.lower() in sense.words), None)

    def classes(self, sense: Sense) -> list[str]:
        """What a noun's sense is an instance or a kind of, nearest first."""
        parents = [self._sense_at(offset, "noun") for offset in sense.instance_of + sense.kind_of]
        return [parent.words[0] for parent in parents] + [name for parent in parents for name in self.classes(parent)]

    def synonyms(self, word: str, part: str) -> list[str]:
        """The other words of a word's commonest sense."""
        return [other for sense in self.senses(word, part)[:1] for other in sense.words if other != word]


@cache
def load_wordnet() -> WordNet:
    chosen = os.environ.get(FOLDER_VARIABLE)
    for folder in map(Path, [chosen] if chosen else _FOLDERS):
        if all((folder / name).is_file() for name in ("index.noun", "data.noun", "data.verb")):
            return WordNet(folder)
    raise ResourceError(
        f"this needs WordNet{f', which is not in {chosen}' if chosen else ''}. "
        "On Debian or Ubuntu, run: sudo apt-get install wordnet-base\n"
        f"Elsewhere, unpack https://wordnetcode.princeton.edu/3.0/WordNet-3.0.tar.gz and set {FOLDER_VARIABLE} "
        "to its dict folder"
    )
