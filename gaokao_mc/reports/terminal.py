"""Chinese text on a terminal: aligned, wrapped, and coloured where colour is welcome. Every mark used is in GBK."""

import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

Piece = str | tuple[str, str]
"""Text, or text with a rich style."""

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")
# A line neither ends with an opening mark nor begins with a closing one, and Latin words stay whole.
_UNBREAKABLE = re.compile(r"[“‘（《【(]{0,3}(?:[A-Za-z\d.%]{1,20}|.)[，。、；：？！”’）》】…),]{0,4}")
_PIPED_WIDTH, _WIDEST = 100, 120
_LOG_SECONDS = 30


def one_line(text: str) -> str:
    """Without line breaks, or anything else that a terminal would take for a command."""
    return _CONTROL.sub(" ", text)


def pad(text: str, width: int, right: bool = False) -> str:
    spaces = " " * (width - cell_len(text))
    return spaces + text if right else text + spaces


class Screen:
    def __init__(self, out: TextIO) -> None:
        self.out = out
        self.console = Console(file=out, highlight=False, soft_wrap=True)
        self.coloured = bool(self.console.color_system) and not self.console.no_color
        self.width = min(self.console.width, _WIDEST) if out.isatty() or "COLUMNS" in os.environ else _PIPED_WIDTH

    def line(self, text: Piece | Text = "") -> None:
        """One line as it is, however long."""
        styled = Text.assemble(text)
        styled.rstrip()
        if self.coloured:
            self.console.print(styled)
        else:
            self.out.write(styled.plain + "\n")

    def paragraph(self, *pieces: Piece, lead: Piece = "") -> None:
        """Wrapped text, hanging beside its `lead`."""
        text = Text.assemble(*(one_line(p) if isinstance(p, str) else (one_line(p[0]), p[1]) for p in pieces))
        head = Text.assemble(lead)
        room, used, breaks = max(self.width - head.cell_len, 10), 0, []
        for unit in _UNBREAKABLE.finditer(text.plain):
            width = cell_len(unit[0])
            if used and used + width > room:
                breaks.append(unit.start())
                used = 0
            used += width
        for number, part in enumerate(text.divide(breaks)):
            self.line(Text.assemble(" " * head.cell_len if number else head, part))

    def mark(self, text: str, style: str) -> Piece:
        """Words that stand out: by their style or, without colour, in brackets."""
        return (text, style) if self.coloured else f"【{text}】"


def progress[T](items: Iterable[T], total: int | None = None, unit: str = "questions") -> Iterator[T]:
    """Pass items through, with a bar on standard error once the run proves long; in a log, a line now and then."""
    if not sys.stderr.isatty():
        due = time.monotonic() + _LOG_SECONDS
        for done, item in enumerate(items, 1):
            yield item
            if time.monotonic() > due:
                print(f"{done}{f' of {total}' if total else ''} {unit} done", file=sys.stderr)
                due = time.monotonic() + _LOG_SECONDS
        return
    from tqdm import tqdm

    shares_screen = sys.stdout.isatty()
    interval = 0 if shares_screen else 0.1
    pace = {"delay": 1, "mininterval": interval, "miniters": 1, "smoothing": 0}
    with tqdm(total=total, unit=f" {unit}", leave=False, ascii=True, **pace) as bar:
        for item in items:
            if shares_screen:
                bar.clear()
            yield item
            bar.update()
