"""Finds the files that the user named, tells their kind and opens them as text."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from gaokao_mc.errors import InputError
from gaokao_mc.formats.limits import MB

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
OnProblem = Callable[[InputError], None]

STANDARD_INPUT = "-"
KINDS = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "json"),
    **dict.fromkeys((".csv", ".tsv"), "csv"),
    **dict.fromkeys((".xlsx", ".xlsm"), "xlsx"),
    **dict.fromkeys((".xls", ".et", ".ods"), "old workbook"),
    **dict.fromkeys((".doc", ".wps", ".rtf", ".odt"), "old document"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    ".docx": "docx",
    ".pdf": "pdf",
    ".txt": "text",
}
UNDECODED = re.compile("[\ud800-\udfff]")
"""What `Source.open_text` leaves in place of bytes that are not text."""
NOT_TEXT = "it has bytes that are not UTF-8, GBK or UTF-16 text; save the file as UTF-8"

_ENCODINGS = ("utf-8", "utf-8-sig", "gb18030", "big5hkscs", "cp1252", "utf-16", "utf-16-le", "utf-16-be")
_HEAD_BYTES = 1 << 16


@dataclass(frozen=True)
class Source:
    """A file to read. `name` is how messages call it, and `stem` begins the ids of its questions."""

    path: Path
    name: str
    stem: str
    on_problem: OnProblem

    def error(self, cause: str, place: str | None = None) -> InputError:
        return InputError(self.name, place, cause)

    def report(self, cause: str, place: str | None = None) -> None:
        self.on_problem(self.error(cause, place))

    def check_size(self, limit: int, size: int | None = None, what: str = "the file") -> None:
        size = self.path.stat().st_size if size is None else size
        if size > limit:
            raise self.error(f"{what} has {size / MB:,.1f} MB, over the limit of {limit // MB:,} MB; split it")

    def head(self) -> bytes:
        with self.path.open("rb") as file:
            return file.read(_HEAD_BYTES)

    def open_text(self, newline: str | None = None) -> TextIO:
        import chardet

        guess = chardet.detect(self.head(), include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False)
        return self.path.open(encoding=guess["encoding"] or "utf-8", errors="surrogateescape", newline=newline)

    def kind(self) -> str:
        """A value of `KINDS`. The content decides where the name is silent, or wrong as downloads' names often are."""
        head, named = self.head(), KINDS.get(self.path.suffix.lower())
        if not head:
            raise self.error("the file is empty")
        if head.startswith(b"%PDF"):
            return "pdf"
        if head.startswith(b"PK\x03\x04") and b"opendocument" not in head[:100]:
            return "xlsx" if named in ("xlsx", "old workbook") or (not named and b"xl/" in head) else "docx"
        if head.startswith((b"\xd0\xcf\x11\xe0", b"{\\rtf")):
            return "old workbook" if named in ("xlsx", "old workbook") else "old document"
        if named not in (None, "text"):
            return named
        with self.open_text() as file:
            start = file.read(2000).lstrip()
        if "\0" in start:
            raise self.error(f"this kind of file cannot be read; the kinds that can are {' '.join(sorted(KINDS))}")
        if re.match(r'(\[\s*)?\{\s*"', start):
            return "json"
        return "csv" if re.search(r'(?im)(^|[,;\t])"?(stem|question|题干|题目)"?[,;\t].*[,;\t]', start) else "text"


def as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]


def files_in(folder: Path) -> list[Path]:
    """The readable kinds of file under `folder`, less hidden files and Office's lock files."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in KINDS
        and not any(part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(folder).parts)
        and path.is_file()
    )


def _printable(name: str) -> str:
    return UNDECODED.sub("\ufffd", name)


def iter_sources(paths: Paths, on_problem: OnProblem) -> Iterator[Source]:
    """Each file of `paths` once. Standard input and pipes last only until the next source is asked for."""
    seen: set[str] = set()
    stems: dict[str, int] = {}
    for given in as_paths(paths):
        is_standard_input = str(given) == STANDARD_INPUT
        if is_standard_input or (os.path.exists(given) and given.is_fifo()):  # noqa: PTH110 (never raises)
            with tempfile.TemporaryDirectory() as folder:
                copy = Path(folder, "input")
                with copy.open("wb") as file, given.open("rb") if not is_standard_input else sys.stdin.buffer as pipe:
                    shutil.copyfileobj(pipe, file)
                yield Source(copy, "standard input" if is_standard_input else str(given), "stdin", on_problem)
            continue
        files = files_in(given) if os.path.isdir(given) else [given]  # noqa: PTH112 (never raises)
        if not files:
            on_problem(InputError(str(given), None, "the folder has no file of a kind that can be read"))
        for file in files:
            if (real := os.path.realpath(file)) not in seen:
                seen.add(real)
                stem = _printable(file.stem)
                stems[stem] = count = stems.get(stem, 0) + 1
                yield Source(file, _printable(str(file)), stem if count == 1 else f"{stem}~{count}", on_problem)
