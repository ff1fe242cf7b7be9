"""A table of results, written row by row for the terminal, Markdown, CSV or Excel."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TextIO

from rich.cells import cell_len

from gaokao_mc.reports.terminal import Screen, one_line, pad


class Percent(float):
    """A fraction that people see as a percentage, and a spreadsheet holds as a number."""


Cell = str | float | None

_LOOKAHEAD = 40
"""Rows read at a time to choose the columns' widths."""
_WIDEST_COLUMN, _TALLEST_ROW = 60, 12
"""In a workbook: characters and lines."""
_CELL_CHARACTERS = 32_767
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&$#]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_RETYPED = re.compile(r"0\d+|\d{12,}|\d+(?:[-/:]\d+){1,2}|\d+\.\d*0|\d+[Ee]\d+")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    notes: Iterable[str] = ()
    """Read after the rows, so a generator can sum them up."""


def xml_safe(text: str) -> str:
    """Without the characters that an Office file cannot hold."""
    return _NOT_XML.sub("", text)


def shown(cell: Cell) -> str:
    if isinstance(cell, Percent):
        return f"{cell:.1%}"
    return "" if cell is None else f"{cell:.3f}" if isinstance(cell, float) else str(cell)


def print_table(table: Table, screen: Screen) -> None:
    """Numbers align to the right. A last column of text wraps where there is room for it."""
    rows, widths, numeric = iter(table.rows), [cell_len(name) for name in table.header], set[int]()

    def print_row(row: Sequence[Cell], style: str = "") -> None:
        cells = [pad(one_line(shown(cell)), widths[i], i in numeric) for i, cell in enumerate(row)]
        lead = "".join(cell + "  " for cell in cells[:-1])
        if len(cells) - 1 not in numeric and cell_len(lead) + 16 <= screen.width:
            screen.paragraph((cells[-1].rstrip(), style), lead=(lead, style))
        else:
            screen.line((lead + cells[-1], style))

    is_first = True
    while (batch := list(islice(rows, _LOOKAHEAD))) or is_first:
        for i, column in enumerate(zip(*batch, strict=True)):
            widths[i] = max(widths[i], *(cell_len(shown(cell)) for cell in column))
            if any(isinstance(cell, int | float) for cell in column):
                numeric.add(i)
        if is_first:
            print_row(table.header, "bold")
        for row in batch:
            print_row(row)
        is_first = False
    for number, note in enumerate(table.notes):
        if not number:
            screen.line()
        if note.isascii():  # a signature, which is to be copied whole
            screen.line((one_line(note), "dim"))
        else:
            screen.paragraph((note, "dim"))


def write_terminal(tables: Iterable[Table], out: TextIO) -> None:
    screen = Screen(out)
    for number, table in enumerate(tables):
        if number:
            screen.line()
            screen.paragraph((table.title, "bold"))
        print_table(table, screen)


def markdown_text(text: str) -> str:
    return "<br>".join(_MARKDOWN.sub(r"\\\g<0>", one_line(line)) for line in text.split("\n"))


def write_markdown(tables: Iterable[Table], out: TextIO) -> None:
    for table in tables:
        out.write(f"## {markdown_text(table.title)}\n\n")
        for row in chain([table.header, ["---"] * len(table.header)], table.rows):
            out.write("| " + " | ".join(markdown_text(shown(cell)) for cell in row) + " |\n")
        out.write("\n" + "".join(markdown_text(note) + "\n\n" for note in table.notes))


def _csv_cell(cell: Cell) -> Cell:
    """Text stays text in a spreadsheet: = starts no formula, and 1-2 is no date."""
    if not isinstance(cell, str):
        return round(cell, 4) if isinstance(cell, float) else cell
    return "'" + cell if _FORMULA.match(cell) else cell + "\t" if _RETYPED.fullmatch(cell) else cell


def write_csv(table: Table, out: TextIO) -> None:
    csv.writer(out).writerows(map(_csv_cell, row) for row in chain([table.header], table.rows))


def _row_height(row: Sequence[Cell]) -> int:
    """In points. Not every spreadsheet program fits a row to its wrapped text when it opens a file."""
    lines = (sum(cell_len(line) // (_WIDEST_COLUMN - 3) + 1 for line in shown(cell).split("\n")) for cell in row)
    return 15 * min(max(lines), _TALLEST_ROW) + 4


def write_xlsx(tables: Iterable[Table], out: TextIO) -> None:
    """A sheet for each table, and a last one for their notes."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    book, top, notes = Workbook(write_only=True), Alignment("left", "top", wrap_text=True), list[str]()

    def cells(row: Sequence[Cell]) -> Iterable[WriteOnlyCell]:
        for value in row:
            cell = WriteOnlyCell(sheet, xml_safe(value)[:_CELL_CHARACTERS] if isinstance(value, str) else value)
            cell.alignment = top
            if isinstance(value, str):
                cell.data_type = "s"
            elif isinstance(value, float):
                cell.number_format = "0.0%" if isinstance(value, Percent) else "0.000"
            yield cell

    def with_notes() -> Iterable[Table]:
        yield from tables
        if notes:
            yield Table("说明", ["说明"], [[note] for note in notes])

    for table in with_notes():
        sheet, rows = book.create_sheet(re.sub(r"[\\/?*:\[\]]", " ", xml_safe(table.title))[:31]), iter(table.rows)
        first = list(islice(rows, _LOOKAHEAD))
        for number, column in enumerate(zip(table.header, *first, strict=True), 1):
            width = max(cell_len(line) for cell in column for line in shown(cell).split("\n"))
            sheet.column_dimensions[get_column_letter(number)].width = min(width + 3, _WIDEST_COLUMN)
        sheet.freeze_panes = "B2"
        header = list(cells(table.header))
        for cell in header:
            cell.font, cell.fill = Font("Calibri", 11, bold=True), PatternFill("solid", fgColor="E8EEF5")
        sheet.append(header)
        for number, row in enumerate(chain(first, rows), 2):
            sheet.row_dimensions[number].height = _row_height(row)
            sheet.append(list(cells(row)))
            del sheet.row_dimensions[number]
        notes += table.notes
    book.save(out.buffer)
