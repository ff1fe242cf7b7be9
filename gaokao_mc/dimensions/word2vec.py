"""`word2vec` (eq. 4): how related two words are, as the cosine of their vectors."""

import gzip
import re
from pathlib import Path

import numpy as np

from gaokao_mc.errors import InputError
from gaokao_mc.resources import SHIPPED, digest

_TEXT_ROW = re.compile(rb"\S+(?: +[-+.\deE]+)+\s*")


class WordVectors:
    def __init__(self, words: list[str], vectors: np.ndarray, version: str) -> None:
        self.rows = {word: row for row, word in enumerate(words)}
        self.version = version
        self._vectors = vectors

    @classmethod
    def shipped(cls) -> WordVectors:
        path = SHIPPED / "word_vectors.npz"
        with np.load(path) as stored:
            return cls(stored["words"].tobytes().decode().split("\n"), stored["vectors"], digest(path))

    @staticmethod
    def save(path: Path, words: list[str], vectors: np.ndarray) -> None:
        """Store in the shipped form: only directions count, so each vector is scaled to fill 6 bits."""
        rounded = np.round(vectors / np.abs(vectors).max(1, keepdims=True) * 31).astype(np.int8)
        np.savez_compressed(path, words=np.frombuffer("\n".join(words).encode(), np.uint8), vectors=rounded)

    @classmethod
    def from_word2vec(cls, path: Path) -> WordVectors:
        """Read word2vec's text or binary format, gzipped or not; the text form may lack its header."""
        words, vectors = [], []
        try:
            with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
                first = file.readline().removeprefix(b"\xef\xbb\xbf").split()
                has_header = len(first) == 2 and first[1].isdigit()
                size = int(first[1]) if has_header else len(first) - 1
                start = file.tell() if has_header else 0
                is_text = not has_header or _TEXT_ROW.fullmatch(file.readline())
                file.seek(start)
                if is_text:
                    for line in filter(bytes.strip, file):
                        word, *numbers = line.rsplit(None, size)
                        words.append(word)
                        vectors.append(np.array(numbers, np.float32).reshape(size))
                else:
                    for _ in range(int(first[0])):
                        words.append(b"".join(iter(lambda: file.read(1).strip(b" "), b"")).lstrip(b"\n"))
                        vectors.append(np.frombuffer(file.read(4 * size), "<f4").reshape(size))
            table = np.stack(vectors)
            if size < 1 or not np.isfinite(table).all():
                raise ValueError
            return cls([word.decode("utf-8-sig", "replace") for word in words], table, digest(path))
        except OSError as error:
            raise InputError(str(path), None, error.strerror or str(error)) from error
        except (ValueError, EOFError) as error:
            raise InputError(str(path), f"vector {len(vectors) + 1}", "not in word2vec's format") from error

    def unit_vectors(self, words: list[str]) -> np.ndarray:
        """A vector of length 1 for each word, or zeros for an unknown one."""
        rows = np.array([self.rows.get(word, -1) for word in words], int)
        vectors = self._vectors[rows].astype(np.float32) * (rows >= 0)[:, None]
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), np.float32(1e-12))

    def compare(self, left: list[str], right: list[str]) -> np.ndarray:
        # einsum, unlike a BLAS product, starts no threads to compete with the encoder's.
        return np.clip(np.einsum("id,jd->ij", self.unit_vectors(left), self.unit_vectors(right)), 0, 1)
