"""The base model's tokeniser."""

import json
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from gaokao_mc.errors import ResourceError
from gaokao_mc.resources.catalogue import derived_file, fetch

START, SEPARATOR = 1, 2
_COMMONEST = 12_000
_FOREIGN_WORD = re.compile(r"[^\W\d\u3400-\u9fff]")


class Tokens(NamedTuple):
    ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray


def _vocabulary(source: Path, chinese: bool) -> bytes:
    """The tokeniser's file without its length limit, and each piece's row in the table of words."""
    try:
        spec = json.loads(source.read_bytes())
        pieces = spec["model"]["vocab"]
    except (ValueError, KeyError) as error:
        raise ResourceError(f"{source} is damaged: delete it to have it downloaded again") from error
    rows = [
        row
        for row, (piece, _) in enumerate(pieces)
        if not chinese or row < _COMMONEST or len(piece) == 1 or not _FOREIGN_WORD.search(piece)
    ]
    # Users' text stays text: "[SEP]" in a passage is spelled out, and never taken for the model's own mark.
    vocabulary = [pieces[row] if row > SEPARATOR else [f"\0{row}", 0.0] for row in rows]
    spec |= {
        "truncation": None,
        "post_processor": None,
        "added_tokens": [],
        "model": spec["model"] | {"vocab": vocabulary},
    }
    return f"{json.dumps(rows)}\n{json.dumps(spec, ensure_ascii=False)}".encode()


class Tokeniser:
    """For `chinese`, rare pieces of other languages' words are left out, which makes it five times quicker to load."""

    def __init__(self, chinese: bool = True) -> None:
        name = "tokens-chinese-1.jsonl" if chinese else "tokens-all-1.jsonl"
        path = derived_file(name, lambda: _vocabulary(fetch("model") / "tokenizer.json", chinese))
        rows, spec = path.read_bytes().decode().split("\n", 1)
        self._rows, self._tokenizer = np.array(json.loads(rows)), Tokenizer.from_str(spec)

    def __call__(self, text: str) -> Tokens:
        """The tokens of a text, with their offsets in it, and without start and separator marks."""
        encoding = self._tokenizer.encode(text)
        offsets = np.array(encoding.offsets, int).reshape(-1, 2)
        return Tokens(self._rows[encoding.ids], offsets[:, 0], offsets[:, 1])
