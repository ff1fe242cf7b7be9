"""Rows from CSV files and Excel workbooks."""

import csv
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import Any

from gaokao_mc.formats import limits
from gaokao_mc.formats.banks.columns import find_roles
from gaokao_mc.formats.banks.rows import Row
from gaokao_mc.formats.office import DAMAGED, ZIP_ERRORS, check_archive, converted
from gaokao_mc.formats.provinces import find_origin
from gaokao_mc.formats.sources import NOT_TEXT, UNDECODED, Source, bounded_lines

_HEADER_WITHIN = 30
_NO_HEADER = "found no header row; name the columns 文章, 题干, A, B, C, D, 答案 or passage, stem, options, answer"
_GUARDED_FORMULA = re.compile(r"^'(?=\s*[=+\-@＝＋－＠])")
"""Spreadsheet writers put an apostrophe before text that would be taken for a formula."""


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return _GUARDED_FORMULA.sub("", value.replace("\r\n", "\n").strip())
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return "" if value is None else value if isinstance(value, int | float) else str(value)


def _header_strength(cells: Sequence[Any]) -> int:
    """How many known columns a header row names; 0 for any other row."""
    roles = find_roles(tuple(cell.strip() for cell in cells if isinstance(cell, str) and len(cell) < 40))
    return len(roles) if roles.keys() & {"passage", "stem"} or {"id", "answer"} <= roles.keys() else 0


def _csv_fault(cells: list[str], columns: int) -> str | None:
    if any(cells[columns:]):
        return "the row has more cells than the header; put quotation marks around text that holds the separator"
    if len(cells) < columns and "\n" in cells[-1] and max(map(cells[-1].count, ",;\t")) >= columns:
        return "a quotation mark is not closed, so the row runs on into the next ones"
    return NOT_TEXT if UNDECODED.search("".join(cells)) else None


def _table_rows(source: Source, table: Iterable[Sequence[Any]], sheet: str = "") -> Iterator[Row]:
    numbered = ((number, [_cell(value) for value in cells]) for number, cells in enumerate(table, 1))
    filled = ((number, cells) for number, cells in numbered if any(cell != "" for cell in cells))
    top = list(islice(filled, _HEADER_WITHIN))
    strengths = [_header_strength(cells) for _, cells in top]
    if not any(strengths):
        return
    at = strengths.index(max(strengths))
    header = top[at][1]
    names = [str(name) for name in header]
    roles = find_roles(tuple(names))
    if twice := next((name for name in roles.values() if names.count(name) > 1), None):
        raise source.error(f'two columns are named "{twice}"; rename one', f"row {top[at][0]}")
    titles = [" ".join(map(str, cells)) for _, cells in top[:at]]
    origin = find_origin(*titles, sheet)
    has_row_above = False
    for rows in (top[at + 1 :], filled):
        for number, cells in rows:
            place = f"sheet {sheet}, row {number}" if sheet else f"row {number}"
            if cells == header:
                continue
            if fault := None if sheet else _csv_fault(cells, len(names)):
                source.report(fault, place)
                has_row_above = False
            else:
                padded = zip(names, [*cells, *[""] * (len(names) - len(cells))], strict=False)
                values = {name: cell for name, cell in padded if name and (cell != "" or name in roles.values())}
                yield Row(place, values, shares_passage=has_row_above, origin=origin)
                has_row_above = True


def _csv_rows(source: Source) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    with source.open_text(newline="") as file:
        top = file.read(1 << 16).splitlines()[: 2 * _HEADER_WITHIN]
        file.seek(0)
        delimiter = max(
            ",\t;|，",
            key=lambda mark: max(
                (_header_strength(next(csv.reader([line], delimiter=mark), [])) for line in top), default=0
            ),
        )
        reader = csv.reader(bounded_lines(source, file), delimiter=delimiter, skipinitialspace=True)
        try:
            yield from _table_rows(source, reader)
        except csv.Error as error:
            raise source.error(
                f"broken CSV, as when a quotation mark is not closed: {error}", f"line {reader.line_num}"
            ) from error


def _workbook_rows(source: Source) -> Iterator[Row]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are not read
    try:
        with zipfile.ZipFile(source.path) as archive:
            check_archive(source, archive, limits.UNPACKED_WORKBOOK_BYTES)
        with source.path.open("rb") as file:
            workbook = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            with closing(workbook):
                for sheet in workbook.worksheets:
                    if sheet.sheet_state == "visible":
                        sheet.reset_dimensions()  # some writers state them wrongly
                        table = (
                            [unescape(cell) if isinstance(cell, str) and "_x" in cell else cell for cell in cells]
                            for cells in sheet.iter_rows(values_only=True)
                        )
                        yield from _table_rows(source, table, sheet.title)
    except (*ZIP_ERRORS, IndexError, TypeError) as error:
        raise source.error(DAMAGED) from error


def _any_rows(source: Source, kind: str) -> Iterator[Row]:
    if kind == "old workbook":
        with converted(source, "xlsx") as copy:
            yield from _workbook_rows(copy)
    else:
        yield from _csv_rows(source) if kind == "csv" else _workbook_rows(source)


def table_rows(source: Source, kind: str) -> Iterator[Row]:
    row = None
    for row in _any_rows(source, kind):
        yield row
    if row is None:
        raise source.error(_NO_HEADER + ", with the questions below it")
