"""The geometry of the difficulty page. The sentence network is drawn as arcs over the sentences in their order."""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from gaokao_mc.difficulty.rater import HARDER_BY
from gaokao_mc.difficulty.rating import Link, Rating

WIDTH, HEIGHT, BASELINE = 1000, 270, 165
_MARGIN, _COLOURS = 24, 6


class Node(NamedTuple):
    number: int
    x: float
    radius: float
    colour: int
    is_hard: bool
    text: str


class Piece(NamedTuple):
    """A sentence, with what stands between it and the one before."""

    gap: str
    text: str
    difficulty: float
    is_hard: bool
    is_node: bool


def _x(rating: Rating, node: int) -> float:
    return round(_MARGIN + (WIDTH - 2 * _MARGIN) * (node + 0.5) / len(rating.network.groups), 1)


def _is_hard(rating: Rating, number: int) -> bool:
    return rating.sentences[number].difficulty >= rating.difficulty + HARDER_BY


def nodes(rating: Rating) -> Iterator[Node]:
    network = rating.network
    largest = min(14, 0.46 * WIDTH / len(network.groups))
    for node, (group, centrality) in enumerate(zip(network.groups, network.centrality, strict=True)):
        number = network.first + node
        radius = round(largest * sqrt(centrality / max(network.centrality)), 1)
        text = rating.text[rating.sentences[number].start : rating.sentences[number].end]
        yield Node(number + 1, _x(rating, node), radius, group % _COLOURS, _is_hard(rating, number), text)


def arcs(rating: Rating, links: list[Link], above: bool) -> Iterator[tuple[str, float, int]]:
    """Each link's path, width and colour."""
    room = BASELINE - 8 if above else HEIGHT - BASELINE - 8
    for start, end, strength in links:
        left, right = _x(rating, start), _x(rating, end)
        height = room * sqrt((right - left) / WIDTH) * (1 if above else 1.4)
        path = f"M{left} {BASELINE}A{(right - left) / 2:.1f} {min(height, room):.0f} 0 0 {above:d} {right} {BASELINE}"
        yield path, round(0.5 + 2 * strength**2, 1), rating.network.groups[start] % _COLOURS


def pieces(rating: Rating) -> Iterator[Piece]:
    end, network = 0, rating.network
    for number, sentence in enumerate(rating.sentences):
        gap, text = rating.text[end : sentence.start], rating.text[sentence.start : sentence.end]
        is_node = 0 <= number - network.first < len(network.groups)
        yield Piece(gap, text, sentence.difficulty, _is_hard(rating, number), is_node)
        end = sentence.end


def profile(rating: Rating) -> Iterator[tuple[float, float, float]]:
    """Each window's left edge and width as percentages of the text, and its index."""
    for window in rating.windows:
        left, width = 100 * window.start / len(rating.text), 100 * (window.end - window.start) / len(rating.text)
        yield round(left, 3), round(width, 3), window.difficulty
