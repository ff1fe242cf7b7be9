"""A test-wise reader who never sees the passage: how false an option looks from its characters alone."""

import zlib
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from gaokao_mc.resources import SHIPPED
from gaokao_mc.text.passage import ngrams

WEIGHTS = SHIPPED / "generation" / "suspicion.safetensors"
BUCKETS = 1 << 16


def buckets(text: str) -> list[int]:
    """The text's runs of one to three characters, hashed."""
    return sorted({zlib.crc32(run.encode()) % BUCKETS for n in (1, 2, 3) for run in ngrams(text, n)})


@cache
def _weights() -> np.ndarray:
    return load_file(WEIGHTS)["weights"].astype(np.float32)


def suspicion(text: str) -> float:
    """Log-odds that the option is a false one."""
    found = buckets(text)
    return float(_weights()[found].sum() / np.sqrt(len(found)))
