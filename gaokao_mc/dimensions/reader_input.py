"""What the trained reader is shown for one option: its likeliest sentences, the option, and how the two match."""

from collections.abc import Iterator

import numpy as np

from gaokao_mc.encoder.reader_layout import (
    AFTER_GAP,
    CONTEXT,
    ELSEWHERE,
    FOCUS,
    HINTS,
    JUMP,
    MATCH,
    OPTION,
    RELEVANCE,
    ROLE,
)
from gaokao_mc.encoder.tokens import SEPARATOR, START, Tokeniser
from gaokao_mc.encoder.trained import ReaderInput
from gaokao_mc.item import Item

MOST_SENTENCES = 8
_ROOM = ((0.0, np.inf), (-2.5, 300), (-4.0, 110))
"""A sentence above some log-odds of being evidence is shown if the context then stays within so many characters."""
_MATCH_LENGTHS = (1, 2, 3, 4, 6, 9, 14)
_RELEVANCES = (-4, -3, -2, -1, 0, 1, 2, 3)
_NEAR = 10
_Tokens = tuple[np.ndarray, ...]
"""The arrays of `ReaderInput` for one stretch of it."""


def choose_context(item: Item, option: int) -> list[int]:
    """The likeliest sentences that fit, in the passage's order. None is cut."""
    relevance = item.relevance[option]
    best, *others = np.argsort(-relevance, kind="stable")[:MOST_SENTENCES].tolist()
    chosen, used = [best], len(item.passage.sentences[best].text)
    for number in others:
        length = len(item.passage.sentences[number].text)
        if any(relevance[number] > least and used + length <= room for least, room in _ROOM):
            chosen.append(number)
            used += length
    return sorted(chosen)


def _longest_matches(option: str, source: str) -> Iterator[tuple[int, int, int]]:
    """Tile the option from the left with its longest pieces that the source has: start, length, start in the source."""
    start = after = 0
    while start < len(option):
        length = 0
        while start + length < len(option) and option[start : start + length + 1] in source:
            length += 1
        if length:
            piece = option[start : start + length]
            found = source.find(piece, after)
            found = found if found >= 0 else source.rfind(piece)
            yield start, length, found
            after = found + length if length > 1 else after
        start += max(length, 1)


def mark_matches(option: str, context: str, owners: np.ndarray, ours: np.ndarray, theirs: np.ndarray) -> None:
    """Hint, for each character on both sides, how long its match is and how that follows on the match before."""
    ours[:, MATCH] = 1
    theirs[:, MATCH] = [1 + (character in option) for character in context]
    after = None
    for start, length, found in _longest_matches(option, context):
        size = 1 + np.searchsorted(_MATCH_LENGTHS, length, "right")
        ours[start : start + length, MATCH] = size
        if length > 1:
            jump = 1
            if after is not None:
                same = owners[after - 1] == owners[found]
                jump = 2 + same if found < after else 4 + same + 2 * (found - after > _NEAR) + 4 * (found == after)
            ours[start : start + length, JUMP] = theirs[found : found + length, JUMP] = jump
            theirs[found : found + length, MATCH] = np.maximum(theirs[found : found + length, MATCH], size)
            after = found + length


def _mark(token: int) -> _Tokens:
    return np.array([token]), np.zeros((1, HINTS), np.uint8), np.array([-1]), np.zeros((1, 2), int)


def _tokens(text: str, hints: np.ndarray, tokenise: Tokeniser, owners: np.ndarray | None = None) -> _Tokens:
    ids, starts, ends = tokenise(text)
    sentences = np.full(len(ids), -1) if owners is None else owners[starts]
    return ids, np.minimum(hints[starts], hints[ends - 1]), sentences, np.stack([starts, ends], axis=1)


def option_input(
    option: str, hints: np.ndarray, tokenise: Tokeniser, context: _Tokens | None = None, focus: _Tokens | None = None
) -> ReaderInput:
    """`hints` has a row for each character of the option."""
    hints[:, ROLE] = OPTION
    before = [_mark(START), *([context, _mark(SEPARATOR)] if context else [])]
    parts = [*before, *([focus] if focus else []), _tokens(option, hints, tokenise), _mark(SEPARATOR)]
    ids, hints, sentences, offsets = map(np.concatenate, zip(*parts, strict=True))
    return ReaderInput(ids, hints, sentences, offsets, sum(len(part[0]) for part in before))


def reader_input(item: Item, option: int, tokenise: Tokeniser) -> ReaderInput:
    numbers = choose_context(item, option)
    sentences = [item.passage.sentences[number].text for number in numbers]
    owners = np.repeat(numbers, [len(sentence) for sentence in sentences])
    context, focus, claim = "".join(sentences), item.focus.text and f"{item.focus.text}：", item.options[option].text
    theirs, asked, ours = (np.zeros((len(text), HINTS), np.uint8) for text in (context, focus, claim))
    theirs[:, ROLE] = np.where(np.isin(owners - 1, numbers), CONTEXT, AFTER_GAP)
    theirs[:, RELEVANCE] = 1 + np.searchsorted(_RELEVANCES, item.relevance[option, owners])
    asked[:, ROLE] = FOCUS
    mark_matches(claim, context, owners, ours, theirs)
    for start, length, _ in _longest_matches(claim, item.passage.plain):
        ours[start : start + length, ELSEWHERE] = np.searchsorted(_MATCH_LENGTHS, length, "right")
    return option_input(
        claim, ours, tokenise, _tokens(context, theirs, tokenise, owners), _tokens(focus, asked, tokenise)
    )
