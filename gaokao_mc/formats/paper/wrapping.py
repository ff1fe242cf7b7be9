"""Undoes hard line wraps and removes stray spaces."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from gaokao_mc.formats.paper import marks
from gaokao_mc.formats.paper.lines import Line
from gaokao_mc.formats.paper.options import leading_label

_HAN = "\u3400-\u9fff"
_PUNCTUATION = "\u3001-\u303f\uff01-\uff0f\uff1a-\uff20"
_BESIDE_CHINESE = re.compile(f"(?<=[{_HAN}{_PUNCTUATION}“”…①-⑳]) +| +(?=[{_HAN}{_PUNCTUATION}“”…①-⑳])")
_BESIDE_PUNCTUATION = re.compile(f"(?<=[{_PUNCTUATION}]) +| +(?=[{_PUNCTUATION}])")
_CHINESE = re.compile(f"[{_HAN}]")
_PROSE = re.compile("[，。；！？]")
_FINISHED = re.compile(r"(?:(?:[。！？!?…：:]|(?<!\d)[.．])[”’」』\"']*|[）)】\]])$")
_CANNOT_BEGIN = tuple("，。、；！？）》”")
_SHORTEST_WRAP = 30
"""In columns, of which a Chinese character takes two."""


def close_spaces(text: str) -> str:
    return _BESIDE_CHINESE.sub("", re.sub("  +", " ", text))


def tidy(text: str) -> str:
    """Remove stray spaces from Chinese prose. In a title or a list of words, spaces part things, and stay."""
    if _PROSE.search(text) and _CHINESE.search(text):
        return close_spaces(text)
    return _BESIDE_PUNCTUATION.sub("", re.sub("  +", " ", text))


def join(pieces: Sequence[str]) -> str:
    """Pieces of one paragraph as one string, with a space only between Western words."""
    joined = list(pieces[:1])
    for before, after in pairwise(pieces):
        western = not _CHINESE.search(before[-12:] + after[:12]) and not _PROSE.search(before[-1:] + after[:1])
        joined += [" " if western and not before.endswith("-") else "", after]
    return "".join(joined)


def is_finished(text: str) -> bool:
    return _FINISHED.search(text[-4:]) is not None


def _columns(text: str) -> int:
    return len(close_spaces(text).encode("gbk", "replace"))


def _is_running_text(line: Line) -> bool:
    label = leading_label(line.folded)
    is_option = label is not None and label.weight > 0
    return not (
        is_option or marks.numbering(line.folded) or line.folded.startswith(("【", "阅读下")) or "小题" in line.folded
    )


@dataclass(frozen=True)
class Wrapping:
    """How a document breaks its lines. `width` is None where a line is a paragraph."""

    width: float | None = None
    sets_off_paragraphs: bool = False

    @classmethod
    def of(cls, lines: Sequence[Line]) -> Wrapping:
        measured = ((_columns(line.text), line) for line in lines[:5000] if _is_running_text(line))
        long = [(columns, line) for columns, line in measured if columns >= _SHORTEST_WRAP]
        broken = [columns for columns, line in long if not is_finished(line.text) and not marks.asks(line.folded)]
        if len(broken) < max(2, 0.25 * len(long)):
            return cls()
        width = median(broken)
        alike = sum(abs(columns - width) <= 0.15 * width for columns in broken)
        if alike < 0.6 * len(broken) or sum(columns > 1.35 * width for columns, _ in long) > 0.1 * len(long):
            return cls()
        openings = [
            after.set_off
            for before, after in pairwise(lines[:5000])
            if is_finished(before.text) and _columns(before.text) < 0.8 * width <= _columns(after.text)
            if _is_running_text(after)
        ]
        return cls(width, sum(openings) > min(len(openings) / 3, 1 + len(openings) / 10))

    def is_full(self, line: Line) -> bool:
        return self.width is not None and _columns(line.text) >= 0.85 * self.width

    def continues(self, before: Line, after: Line) -> bool:
        """Whether `after` goes on with the paragraph of `before`."""
        if "\t" in before.text or "\t" in after.text or marks.opens_paragraph(after.folded):
            return False
        if after.text.startswith(_CANNOT_BEGIN) and _CHINESE.search(before.text):
            return True
        if is_finished(before.text):
            mid_sentence = before.text[-1] in "）)：:" and not marks.SOURCE.search(before.folded)
            return (self.sets_off_paragraphs or mid_sentence) and not after.set_off and self.is_full(before)
        if self.width is None:
            return not after.set_off and len(before.text) >= 15 and _PROSE.search(before.text) is not None
        if not _CHINESE.search(before.text):
            return not after.set_off and _columns(before.text) >= 0.7 * self.width
        enough = 0.85 if after.set_off else 0.55 if _PROSE.search(before.text) else 0.7
        return _columns(before.text) >= enough * self.width

    def paragraphs(self, lines: Sequence[Line]) -> str:
        """The text of `lines`, one paragraph to a line."""
        paragraphs = [[line.text] for line in lines[:1]]
        for before, after in pairwise(lines):
            if self.continues(before, after):
                paragraphs[-1].append(after.text)
            else:
                paragraphs.append([after.text])
        return "\n".join(tidy(join(pieces)) for pieces in paragraphs)
