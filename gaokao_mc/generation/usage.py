"""Which words are known to go together: a hashed table of the neighbouring words in ordinary prose."""

import zlib
from functools import cache
from itertools import pairwise

import numpy as np
from safetensors.numpy import load_file

from gaokao_mc.resources import SHIPPED

TABLE = SHIPPED / "generation" / "usage.safetensors"
BITS = 1 << 23
_PARTICLES = frozenset("的地了着")


def words_of(text: str) -> list[str]:
    """Dictionary words, without the particles that stand between a word and its partner."""
    import rjieba

    return [word for word in rjieba.cut(text, False) if word not in _PARTICLES]


def bit(pair: tuple[str, str]) -> int:
    return zlib.crc32(" ".join(pair).encode()) % BITS


@cache
def _table() -> bytes:
    return bytes(load_file(TABLE)["seen"].astype(np.uint8))


def is_usual(pair: tuple[str, str]) -> bool:
    byte, place = divmod(bit(pair), 8)
    return bool(_table()[byte] >> (7 - place) & 1)


def unusual_pairs(before: str, after: str, passage: str) -> int:
    """How many neighbours an edit brings together that neither ordinary prose nor the passage has."""
    new = set(pairwise(words_of(after))) - set(pairwise(words_of(before)))
    return sum(not is_usual(pair) and "".join(pair) not in passage for pair in new if "".join(pair).isalpha())
