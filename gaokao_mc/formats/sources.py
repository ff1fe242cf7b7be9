"""Finds the files that the user named, tells their kind and opens them as text."""

import os
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TextIO

from gaokao_mc.errors import InputError
from gaokao_mc.formats.limits import LINE_CHARACTERS, MB

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
OnProblem = Callable[[InputError], None]

STANDARD_INPUT = "-"
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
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
        if head.startswith((OLE_SIGNATURE, b"{\\rtf")):
            return "old workbook" if named in ("xlsx", "old workbook") else "old document"
        if named not in (None, "text"):
            return named
        with self.open_text() as file:
            start = file.read(2000).lstrip()
        if "\0" in start:
            raise self.error(f"this kind of file cannot be read; the kinds that can are {' '.join(sorted(KINDS))}")
        if re.search(r'(?m)^\s*(\[\s*)?\{\s*"', start[:300]):
            return "json"
        return (
            "csv" if re.search(r'(?im)(^|[,;\t])[" ]*(stem|question|题干|题目)[" ]*[,;\t].*[,;\t]', start) else "text"
        )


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


def list_files(paths: Paths, on_problem: OnProblem) -> list[Path]:
    """Each file of `paths` once, with folders opened."""
    files: dict[str, Path] = {}
    for given in as_paths(paths):
        found = files_in(given) if str(given) != STANDARD_INPUT and os.path.isdir(given) else [given]  # noqa: PTH112
        if not found:
            on_problem(InputError(str(given), None, "the folder has no file of a kind that can be read"))
        for file in found:
            files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def iter_sources(files: Iterable[Path], on_problem: OnProblem) -> Iterator[Source]:
    """Standard input and pipes are copied to a file that lasts until the next source is asked for."""
    stems: Counter[str] = Counter()
    for path in files:
        is_standard_input = str(path) == STANDARD_INPUT
        stem = "stdin" if is_standard_input else _printable(path.stem)
        stems[stem] += 1
        name = "standard input" if is_standard_input else _printable(str(path))
        source = Source(path, name, stem if stems[stem] == 1 else f"{stem}~{stems[stem]}", on_problem)
        if not is_standard_input and not (os.access(path, os.R_OK) and path.is_fifo()):
            yield source
            continue
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "input")
            with (
                copy.open("wb") as file,
                nullcontext(sys.stdin.buffer) if is_standard_input else path.open("rb") as pipe,
            ):
                shutil.copyfileobj(pipe, file)
            yield replace(source, path=copy)


def bounded_lines(source: Source, file: TextIO) -> Iterator[str]:
    """The lines of a streamed file. An overlong one is reported, and comes out empty."""
    for number, line in enumerate(iter(lambda: file.readline(LINE_CHARACTERS), ""), 1):
        if len(line) == LINE_CHARACTERS:
            source.report(f"the line is over the limit of {LINE_CHARACTERS:,} characters", f"line {number}")
            while line and not line.endswith("\n"):
                line = file.readline(LINE_CHARACTERS)
            line = "\n"
        yield line
