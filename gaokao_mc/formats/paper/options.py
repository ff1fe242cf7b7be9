"""Finds the labels of options in a text, and tells them from letters such as those of A型血 and 维生素C."""

import re
from collections import defaultdict
from itertools import pairwise
from string import ascii_uppercase as LABELS
from typing import NamedTuple

_LABEL = re.compile(
    r"(?P<bracketed>[（(\[【] ?(?P<inner>[A-Z]) ?[）)\]】][.．、]?)"
    r"|(?<![A-Za-z])(?P<letter>[A-Z])(?: ?(?P<mark>[.．、:：）)])|(?![A-Za-z]))"
)
_WORD_WITH_LETTER = re.compile(r" ?(?:[型股级类超区组座点]|选?项|[、和与或] ?[A-Z])")
_ENOUGH = 3


class Label(NamedTuple):
    """`style` is the label's punctuation, or "" for a bare letter."""

    letter: str
    start: int
    end: int
    style: str
    position: float
    weight: float


def _position(text: str, start: int) -> float:
    before = text[max(0, start - 2) : start]
    if not before or before[-1] == "\n":
        return 3
    if before[-1] == "\t" or before == "  ":
        return 2.5
    return 2 if before[-1] in " 。；;！？”）)" else 0


def _candidates(text: str) -> list[Label]:
    labels = []
    for match in _LABEL.finditer(text):
        style = "()" if match["bracketed"] else (match["mark"] or "").replace("．", ".")
        position, following = _position(text, match.start()), text[match.end() : match.end() + 2]
        if style:
            in_a_list = style == "、" and re.match("[A-Z]", following) is not None
            if not position and (in_a_list or following[:1] in ("", "\n") or style not in (".", "()", "、")):
                continue
            weight = 3.0 if style in (".", "()") else 2.0
        elif not position:
            continue
        else:
            weight = -0.5 if _WORD_WITH_LETTER.match(text, match.end()) else 0.5 if following[:1].isspace() else 0
        labels.append(Label(match["inner"] or match["letter"], match.start(), match.end(), style, position, weight))
    return labels


def find_labels(text: str) -> list[Label]:
    """The likeliest label for each letter in the folded `text`, in the order printed. Letters may be missing."""
    candidates = _candidates(text)
    if not candidates:
        return []
    votes: defaultdict[str, float] = defaultdict(float)
    for label in candidates:
        votes[label.style] += label.position + label.weight
    style = max(votes, key=votes.__getitem__)

    def score(label: Label) -> float:
        return label.position + label.weight + (label.style == style)

    chosen: list[Label] = []
    for index, letter in enumerate(LABELS):
        rivals = [label for label in candidates if label.letter == letter and score(label) >= _ENOUGH]
        if index >= 4:  # most questions end at D, so later letters need more proof
            last = max((label.start for label in chosen), default=len(text))
            rivals = [label for label in rivals if label.start > last and (score(label) >= 5 or label.style == style)]
            rivals = [label for label in rivals if label.position or chosen[-1].position == 0]
            if not rivals:
                break
        if rivals:
            after = chosen[-1].start if chosen else -1
            chosen.append(max(rivals, key=lambda label: (score(label), label.start > after)))
    return sorted(chosen, key=lambda label: label.start)


def cut_options(text: str, labels: list[Label]) -> list[str]:
    """The text of each option from A to the last label; a missing one is empty. Line breaks are kept."""
    ends = [after.start for _, after in pairwise(labels)] + [len(text)]
    texts = {label.letter: text[label.end : end].strip() for label, end in zip(labels, ends, strict=True)}
    options = [texts.get(letter, "") for letter in LABELS[: LABELS.index(max(texts)) + 1]]
    cells = options[-1].split("\t")
    if not any(options[:-1]) and len(cells) == len(options):  # a table with the letters in one row, above the texts
        return cells
    return options


def leading_label(text: str) -> Label | None:
    """The label with which the folded `text` may begin."""
    return next((label for label in _candidates(text[:8]) if label.start == 0), None)
