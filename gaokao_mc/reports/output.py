"""Which format a result takes, and where it goes. A kind of result is a table of writers, one for each format.

form = choose_format(WRITERS, given, path)
with open_output(form, path, inputs) as out:
    WRITERS[form](result, out)
"""

import codecs
import io
import json
import os
import stat
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from gaokao_mc.errors import UsageError
from gaokao_mc.formats.output import atomic_output, check_output

_EXTENSIONS = {"txt": "table", "md": "markdown", "htm": "html", "ndjson": "jsonl"}
_BINARY = ("docx", "xlsx")
"""Their writers use `out.buffer`."""
_FILE_ENCODINGS = {"csv": "utf-8-sig"}  # Excel and WPS take a CSV file without the mark for GBK


def choose_format(
    formats: Collection[str], given: str | None, path: str | Path | None, inputs: Sequence[Path] = ()
) -> str:
    """The format asked for, else that of the path's extension, else the first. Fails before any work is done."""
    extension = Path(path).suffix.lower().lstrip(".") if path else ""
    implied = _EXTENSIONS.get(extension, extension)
    choices = ", ".join(formats)
    if path:
        check_output(path, inputs)
    if given is None:
        if path and implied not in formats:
            raise UsageError(
                f"cannot tell the format from the name {path}: end it in one of {choices}, or add --format"
            )
        return implied or next(iter(formats))
    form = _EXTENSIONS.get(given.lower(), given.lower())
    if form not in formats:
        raise UsageError(f"unknown format {given!r}: choose from {choices}")
    if form != implied and implied in (*_BINARY, "html"):
        raise UsageError(f"--format {given} does not fit the name {path}: leave one of them out")
    if form in _BINARY and not path:
        raise UsageError(f"{form} needs a file: add -o FILE.{form}")
    return form


def _is_redirected_to_new_file(stream: TextIO) -> bool:
    try:
        status = os.fstat(stream.fileno())
    except OSError:
        return False
    return stat.S_ISREG(status.st_mode) and status.st_size == 0


@contextmanager
def open_output(form: str, path: str | Path | None, inputs: Sequence[Path] = ()) -> Iterator[TextIO]:
    """Standard output, or a file that appears only when it is whole."""
    encoding = _FILE_ENCODINGS.get(form, "utf-8")
    if path:
        with (
            atomic_output(path, inputs) as temporary,
            temporary.open("w", encoding=encoding, errors="replace", newline="") as out,
        ):
            yield out
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        if form == "html" or (form == "csv" and _is_redirected_to_new_file(sys.stdout)):
            sys.stdout.reconfigure(encoding=encoding, errors="replace")
        sys.stdout.reconfigure(line_buffering=True, newline="")
    yield sys.stdout


def _dumps(value: Any, out: TextIO, indent: int | None = None) -> str:
    is_utf8 = codecs.lookup(out.encoding or "utf-8").name == "utf-8"
    return json.dumps(value, ensure_ascii=not is_utf8, indent=indent, default=str)


def write_json(value: Any, out: TextIO) -> None:
    out.write(_dumps(value, out, indent=2) + "\n")


def write_jsonl(rows: Iterable[Any], out: TextIO) -> None:
    for row in rows:
        out.write(_dumps(row, out) + "\n")


def write_json_list(rows: Iterable[Any], out: TextIO) -> None:
    """A JSON array, written as its rows arrive."""
    out.write("[")
    for number, row in enumerate(rows):
        out.write(("," if number else "") + "\n" + _dumps(row, out))
    out.write("\n]\n")
