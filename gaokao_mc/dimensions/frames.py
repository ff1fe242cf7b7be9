"""A frame lexicon: which frames a word evokes, and which frames are related."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from gaokao_mc.resources import digest, frame_lexicon_folder
from gaokao_mc.resources.frame_files import read_official_release, read_project_lexicon

SAME, RELATED = 1.0, 0.5


class FrameLexicon:
    def __init__(self, words: Iterable[tuple[str, str]], relations: Iterable[tuple[str, str]], version: str) -> None:
        """`words` are pairs of a word and a frame; `relations` are pairs of frames, in either direction."""
        frames_of, self._neighbours = defaultdict(set), defaultdict(set)
        for word, frame in words:
            frames_of[word].add(frame)
        for one, other in relations:
            self._neighbours[one].add(other)
            self._neighbours[other].add(one)
        self.frames_of = {word: frozenset(frames) for word, frames in frames_of.items()}
        self.version = version

    @classmethod
    def shipped(cls) -> FrameLexicon:
        return cls.load(frame_lexicon_folder())

    @classmethod
    def load(cls, folder: Path) -> FrameLexicon:
        """A folder in the project's format, or the official release."""
        read = read_project_lexicon if (folder / "frames").is_dir() else read_official_release
        words, relations, files = read(folder)
        if read is read_official_release:  # it names few relations or none: ours hold where the names agree
            relations += read_project_lexicon(frame_lexicon_folder())[1]
        return cls(words, relations, digest(*files))

    def compare(self, left: list[str], right: list[str]) -> np.ndarray:
        """Eq. 5's φ for every pair of words, over all the frames that each may evoke."""
        columns = defaultdict(list)
        for column, word in enumerate(right):
            for frame in self.frames_of.get(word, ()):
                columns[frame].append(column)
        table = np.zeros((len(left), len(right)), np.float32)
        for row, word in enumerate(left):
            if frames := self.frames_of.get(word):
                related = {other for frame in frames for other in self._neighbours.get(frame, ())}
                table[row, [column for frame in related for column in columns.get(frame, ())]] = RELATED
                table[row, [column for frame in frames for column in columns.get(frame, ())]] = SAME
        return table

    def relatedness(self, one: str, other: str) -> float:
        return float(self.compare([one], [other])[0, 0])
