"""What a dimension is, and what it finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np

from gaokao_mc.exam import OptionError, Span
from gaokao_mc.item import Item


@dataclass(frozen=True)
class Findings:
    """Each field has an entry for every option, in the order of `Item.options`."""

    scores: np.ndarray
    evidence: Sequence[tuple[Span, ...]] | None = None
    """Given by a dimension that knows better than the finder."""
    errors: Sequence[OptionError | None] | None = None
    """What is wrong with each option, should it be held wrong."""


class Dimension(Protocol):
    @property
    def version(self) -> str:
        """Names the resources behind the scores, for the signature."""

    def score(self, item: Item) -> Findings:
        """May raise `QuestionFailed`."""


@runtime_checkable
class Remote(Protocol):
    """A dimension that waits for a server, and so needs threads but no cores."""

    concurrency: int

    @property
    def usage(self) -> object:
        """What it has cost so far, to be shown as text."""
