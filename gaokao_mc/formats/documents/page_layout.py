"""Puts pieces of text from printed sheets into reading order, less headers, footers and the seal line."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from statistics import median

from gaokao_mc.formats.paper.lines import RawLine

_LONG = 12
"""A piece with this many characters is body text."""
_MARGIN = 0.11
"""The share of a page's height, at the top and at the bottom, where headers and footers stand."""


@dataclass(slots=True)
class Piece:
    """Characters that stand side by side. `middle` grows towards the top of the page."""

    text: str
    left: float
    right: float
    middle: float
    height: float

    def is_level_with(self, other: Piece) -> bool:
        return abs(self.middle - other.middle) < 0.55 * max(self.height, other.height)

    def absorb(self, other: Piece, spaced: bool) -> bool:
        """Append `other` if it follows closely."""
        if not (-0.8 * self.height < other.left - self.right < 0.9 * self.height and self.is_level_with(other)):
            return False
        self.text += " " * spaced + other.text
        self.right = max(self.right, other.right)
        return True


@dataclass(frozen=True)
class Page:
    pieces: list[Piece]
    bottom: float
    top: float

    def in_margin(self, piece: Piece) -> bool:
        return min(self.top - piece.middle, piece.middle - self.bottom) < _MARGIN * (self.top - self.bottom)


def _without_furniture(pages: list[Page]) -> list[list[Piece]]:
    def identity(piece: Piece) -> tuple[str, int]:
        return re.sub(r"[\d\s]+", "", piece.text), round(piece.middle / 4)

    repeats = Counter(identity(piece) for page in pages for piece in page.pieces if page.in_margin(piece))
    often = max(2, len(pages) / 3)
    kept = []
    for page in pages:
        edges = [function((piece.middle for piece in page.pieces), default=0) for function in (min, max)]
        kept.append(
            [
                piece
                for piece in page.pieces
                if not (
                    page.in_margin(piece)
                    and min(abs(piece.middle - edge) for edge in edges) < 2 * piece.height
                    and (repeats[identity(piece)] >= often or re.fullmatch(r"\d{1,3}(?: ?/ ?\d{1,3})?", piece.text))
                    and not re.fullmatch(r"[A-J\d]{1,2} ?[.．、]|.*[。”]", piece.text)
                )
            ]
        )
    return kept


def _columns(pieces: list[Piece]) -> list[list[Piece]]:
    """Part a sheet at the upright strips that almost no body text crosses, and drop what stands beside the body."""
    body = [piece for piece in pieces if len(piece.text) >= _LONG]
    if len(body) < 4:
        return [pieces]
    steps: Counter[float] = Counter()
    for piece in body:
        steps[piece.left] += 1
        steps[piece.right] -= 1
    places = sorted(steps)
    cover = list(accumulate(steps[place] for place in places))
    crossing = max(cover) // 15
    size = median(piece.height for piece in body)
    starts = []
    for is_covered, run in groupby(range(len(places)), key=lambda index: cover[index] > crossing):
        if is_covered:
            starts.append(places[next(run)])
    # The last column of a paper may hold too few lines to count as covered.
    end = max(place for place, count in zip(places[1:], cover, strict=False) if count > crossing)
    if beyond := [piece.left for piece in body if piece.left > end + size]:
        starts.append(min(beyond))
    borders = [start - 2.2 * size for start in starts]
    columns: list[list[Piece]] = [[] for _ in borders]
    for piece in pieces:
        is_beside = piece.right < places[0] - size or piece.left > places[-1] + size
        if not (
            is_beside and re.fullmatch(r"[\W_密封装订线内外不要得准答题此卷只学校班级姓名考号场座位证]+", piece.text)
        ):
            columns[max(0, sum(piece.left >= border for border in borders) - 1)].append(piece)
    return columns


def _lines(column: list[Piece]) -> Iterator[str]:
    rows: list[list[Piece]] = []
    for piece in sorted(column, key=lambda piece: -piece.middle):
        if rows and max(rows[-1], key=lambda other: len(other.text)).is_level_with(piece):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    lefts = sorted(piece.left for piece in column if len(piece.text) >= _LONG) or [0.0]
    margin = lefts[len(lefts) // 10]
    for row in rows:
        row.sort(key=lambda piece: piece.left)
        text = "  " * (row[0].left - margin > 0.8 * row[0].height) + row[0].text
        for before, piece in pairwise(row):
            text += "  " * (piece.left - before.right > 0.4 * piece.height) + piece.text
        yield text


def lay_out(pages: list[Page]) -> Iterator[RawLine]:
    for number, pieces in enumerate(_without_furniture(pages), 1):
        for column in _columns(pieces):
            yield from ((line, f"page {number}") for line in _lines(column))
