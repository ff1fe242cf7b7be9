"""The words that an option adds, drops or changes against its evidence. Each is checked against both texts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from gaokao_mc.exam import Span
from gaokao_mc.text.words import STOP_WORDS, Jieba, Phrase

_LONGEST_BETWEEN, _LONGEST_AT_EDGE = 8, 4
"""Characters of a change between shared words, and at a clause's edge. Anything longer is a rewording."""
_LONGEST_COMPARED = 2000
"""Characters; longer texts are searched for added words but not aligned."""
_BREAK = re.compile(r"[，。；：？！]")


@dataclass(frozen=True)
class Difference:
    """`new` is in the option and nowhere in the evidence; `old`, placed in the passage, is nowhere in the option."""

    new: Span | None
    old: Span | None
    start: int
    """Its place in the option."""

    @property
    def end(self) -> int:
        return self.new.end if self.new else self.start

    @property
    def kind(self) -> str:
        return "changed" if self.new and self.old else "added" if self.new else "dropped"


class _Words:
    """The words of some spans, in the spelling that is compared, with the way back to where they are printed."""

    def __init__(self, spans: Sequence[Span]) -> None:
        self.words: list[str] = []
        self._places: list[tuple[Span, int, int]] = []
        for span in spans:
            phrase = Phrase(span.text, Jieba())
            for word, end in zip(phrase.words, accumulate(map(len, phrase.words)), strict=True):
                self.words.append(word)
                self._places.append((span, phrase.places[end - len(word)], phrase.places[end - 1] + 1))
            self.words.append("。")
            self._places.append((span, len(span.text), len(span.text)))
        self.text = "".join(self.words)

    def span(self, run: range) -> Span:
        (whole, start, _), end = self._places[run[0]], self._places[run[-1]][2]
        return Span(whole.start + start, whole.start + end, whole.text[start:end])

    def joined(self, run: range) -> str:
        return "".join(self.words[run.start : run.stop])

    def missing_from(self, other: _Words, run: range) -> range:
        """`run` cut down to reach from the first to the last telling word that `other` lacks."""
        found = [i for i in run if _is_telling(self.words[i]) and self.words[i] not in other.text]
        return range(found[0], found[-1] + 1) if found else range(0)

    def beside(self, edge: int, step: int, taken: set[int]) -> tuple[range, int]:
        """The words next to `edge` as far as a taken word or the clause's end, and the place that stopped them."""
        stop = edge + step
        while stop >= 0 and stop not in taken and not _BREAK.match(self.words[stop]):
            stop += step
        return range(min(edge, stop) + 1, max(edge, stop)), stop


def _is_telling(word: str) -> bool:
    return word not in STOP_WORDS and any(map(str.isalnum, word))


def _align(option: _Words, source: _Words) -> dict[int, int]:
    """Pairs up the words of shared runs, longest first and in any order, since options move clauses about."""
    places: dict[str, list[int]] = {}
    for j, word in enumerate(source.words):
        if not _BREAK.match(word):
            places.setdefault(word, []).append(j)
    matches = {(i, j) for i, word in enumerate(option.words) for j in places.get(word, ())}
    runs = []
    for i, j in matches:
        if (i - 1, j - 1) not in matches:
            length = 1
            while (i + length, j + length) in matches:
                length += 1
            runs.append((-len(option.joined(range(i, i + length))), i, j, length))
    pairs: dict[int, int] = {}
    used: set[int] = set()
    for _, i, j, length in sorted(runs):
        free = [k for k in range(length) if i + k not in pairs and j + k not in used]
        if any(len(option.words[i + k]) > 1 and _is_telling(option.words[i + k]) for k in free) or len(free) > 1:
            pairs |= {i + k: j + k for k in free}
            used.update(j + k for k in free)
    return pairs


def _facing_gaps(option: _Words, source: _Words) -> Iterator[tuple[range, range]]:
    """Stretches of the two texts that stand in the same place: between shared words, or those and a clause's end."""
    pairs = _align(option, source)
    taken, used = set(pairs), set(pairs.values())
    for i, j in sorted(pairs.items()):
        for step in (1, -1):
            (new, new_stop), (old, old_stop) = option.beside(i, step, taken), source.beside(j, step, used)
            length = max(len(option.joined(new)), len(source.joined(old)))
            is_between = pairs.get(new_stop) == old_stop
            is_at_edge = old_stop not in used and (new_stop not in taken or not new)
            if (is_between and length <= _LONGEST_BETWEEN) or (is_at_edge and length <= _LONGEST_AT_EDGE):
                yield new, old


def find_differences(option_text: str, evidence: Sequence[Span]) -> list[Difference]:
    if not evidence:
        return []
    option, source = _Words([Span(0, len(option_text), option_text)]), _Words(evidence)
    found, seen_new, seen_old = [], set[int](), set[int]()
    comparable = max(len(option.text), len(source.text)) <= _LONGEST_COMPARED
    for new_gap, old_gap in _facing_gaps(option, source) if comparable else ():
        new, old = option.missing_from(source, new_gap), source.missing_from(option, old_gap)
        if old and not seen_new.intersection(new) and not seen_old.intersection(old):
            place = option.span(new or range(new_gap.start, new_gap.start + 1))
            found.append(Difference(place if new else None, source.span(old), place.start))
            seen_new.update(new)
            seen_old.update(old)

    def is_added(i: int) -> bool:
        return i not in seen_new and bool(option.missing_from(source, range(i, i + 1)))

    for added, numbers in groupby(range(len(option.words)), is_added):
        if added:
            run = list(numbers)
            place = option.span(range(run[0], run[-1] + 1))
            found.append(Difference(place, None, place.start))
    return sorted(found, key=lambda difference: difference.start)
