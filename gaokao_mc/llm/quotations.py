"""Finds a model's quotations in the text that they claim to come from."""

import re
from collections.abc import Iterable

from gaokao_mc.exam import Span
from gaokao_mc.text.normalise import fold

_LETTER = re.compile(r"[^\W_]|(?<=\d)[.．](?=\d)")
_ELLIPSIS = re.compile(r"…+|\.{3,}")
_SHORTEST_EVIDENCE = 4


def _letters(text: str) -> str:
    return "".join(_LETTER.findall(fold(text)))


class Source:
    """A quotation may differ from it in spaces, punctuation and the forms of characters, but in no word."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._letters = _letters(text)
        self._places = [match.start() for match in _LETTER.finditer(fold(text))]

    def find(self, quotation: str, shortest: int = 1) -> Span | None:
        quotation, letters = quotation.strip(), _letters(quotation)
        if len(letters) < shortest:
            return None
        if (start := self.text.find(quotation)) >= 0:
            return Span(start, start + len(quotation), quotation)
        if (first := self._letters.find(letters)) < 0:
            return None
        start, end = self._places[first], self._places[first + len(letters) - 1] + 1
        return Span(start, end, self.text[start:end])

    def _parts(self, quotation: str) -> list[Span]:
        """A quotation that leaves something out (甲……乙) counts if all its parts are there."""
        if whole := self.find(quotation, _SHORTEST_EVIDENCE):
            return [whole]
        parts = [self.find(part, _SHORTEST_EVIDENCE) for part in _ELLIPSIS.split(quotation) if _letters(part)]
        return [part for part in parts if part] if all(parts) else []

    def evidence(self, quotations: Iterable[str]) -> tuple[Span, ...]:
        """The quotations that are in the text, in its order, with overlapping ones joined."""
        joined: list[Span] = []
        for span in sorted(
            (part for quotation in quotations for part in self._parts(quotation)), key=lambda s: s.start
        ):
            if joined and span.start < joined[-1].end:
                start, end = joined[-1].start, max(joined.pop().end, span.end)
                span = Span(start, end, self.text[start:end])
            joined.append(span)
        return tuple(joined)
