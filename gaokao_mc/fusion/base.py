"""What a fusion is, and what it gives."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from gaokao_mc.text.stem import Stem

Scores = Mapping[str, np.ndarray]
"""For each dimension in use, a score for each option."""


@dataclass(frozen=True)
class Fused:
    support: np.ndarray
    """From 0 to 1: how far the passage bears out each option."""
    preference: np.ndarray
    """The logarithm, up to a constant, of each option's chance of being the one that the stem asks for."""
    gives_chances: bool = True
    """False if `preference` only ranks the options: the verdict then has no confidence."""


class Fusion(Protocol):
    version: str

    def fuse(self, scores: Scores, stem: Stem) -> Fused: ...
