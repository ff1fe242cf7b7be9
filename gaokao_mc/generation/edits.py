"""Replacements in a text, which can be combined as long as they do not touch."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Edit:
    """Put `new` in place of `text[start:end]`."""

    start: int
    end: int
    new: str

    def touches(self, other: Edit) -> bool:
        return self.start <= other.end and other.start <= self.end


def compatible(edits: Iterable[Edit], fixed: Iterable[Edit] = ()) -> list[Edit]:
    """Those edits that touch neither an earlier one nor one that is `fixed`."""
    fixed, kept = list(fixed), list[Edit]()
    for edit in edits:
        if not any(map(edit.touches, (*fixed, *kept))):
            kept.append(edit)
    return kept


def apply(text: str, edits: Iterable[Edit]) -> str:
    for edit in sorted(edits, reverse=True):
        text = text[: edit.start] + edit.new + text[edit.end :]
    return text


def landing(edit: Edit, edits: Iterable[Edit]) -> tuple[int, int]:
    """Where an edit's new words stand once all the edits are made."""
    start = edit.start + sum(len(other.new) - (other.end - other.start) for other in edits if other.start < edit.start)
    return start, start + len(edit.new)
