"""Rows from JSON Lines and JSON files."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TextIO

from gaokao_mc.formats import limits
from gaokao_mc.formats.banks.columns import find_roles
from gaokao_mc.formats.banks.rows import Row
from gaokao_mc.formats.sources import NOT_TEXT, UNDECODED, Source, bounded_lines

_ESCAPED_HALF = re.compile(r"\\u[dD][89a-fA-F]")


def _parse(text: str) -> Any:
    value = json.loads(text, strict=False, parse_constant=lambda _: None)
    if UNDECODED.search(json.dumps(value, ensure_ascii=False) if _ESCAPED_HALF.search(text) else text):
        raise ValueError(NOT_TEXT)
    return value


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"broken JSON at column {error.colno}: {error.msg.removesuffix(' at').removesuffix(' starting').lower()}"
    return "the JSON is nested too deeply" if isinstance(error, RecursionError) else str(error)


def _is_json_lines(source: Source, file: TextIO) -> bool:
    """Either name is given to either kind, so the first lines decide."""
    starts = list(islice(filter(str.strip, iter(lambda: file.readline(limits.LINE_CHARACTERS), "")), 3))
    file.seek(0)
    if not starts or starts[0].lstrip().startswith("[") or starts[0].strip() == "{":
        return not starts
    whole_rows = sum(line.lstrip().startswith("{") and line.rstrip().endswith("}") for line in starts)
    return whole_rows > 1 or source.path.suffix.lower() != ".json"


def _rows(source: Source, value: Any, place: str | None) -> Iterator[Row]:
    """A row, a list of rows, or an object that wraps such a list under a name such as "data"."""
    if isinstance(value, dict):
        roles = find_roles(tuple(value))
        lists = [part for part in value.values() if isinstance(part, list) and part and isinstance(part[0], dict)]
        if not lists or roles.keys() & {"passage", "options", "A"}:
            yield Row(place or "item 1", value)
            return
        value = [row for rows in lists for row in rows]
    if not isinstance(value, list):
        source.report("expected a JSON object with passage, stem and options", place)
        return
    for number, row in enumerate(value, 1):
        where = f"{place}, item {number}" if place else f"item {number}"
        if isinstance(row, dict):
            yield Row(where, row, shares_passage=row.get("passage") != "")
        else:
            source.report("expected a JSON object with passage, stem and options", where)


def json_rows(source: Source) -> Iterator[Row]:
    with source.open_text() as file:
        if not _is_json_lines(source, file):
            source.check_size(limits.JSON_BYTES)
            try:
                value = _parse(file.read())
            except (ValueError, RecursionError) as error:
                place = f"line {error.lineno}" if isinstance(error, json.JSONDecodeError) else None
                raise source.error(_cause(error), place) from error
            yield from _rows(source, value, None)
            return
        for number, line in enumerate(bounded_lines(source, file), 1):
            text = line.strip().lstrip("\ufeff").removesuffix(",")
            if not text or text.startswith(("```", "#", "//")):
                continue
            try:
                value = _parse(text)
            except (ValueError, RecursionError) as error:
                source.report(_cause(error), f"line {number}")
            else:
                yield from _rows(source, value, f"line {number}")
