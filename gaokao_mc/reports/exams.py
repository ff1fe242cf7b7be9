"""Questions written out as an exam that every command reads back."""

import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from string import ascii_uppercase as LABELS
from typing import Any, TextIO

from gaokao_mc.errors import UsageError
from gaokao_mc.exam import Question
from gaokao_mc.reports.output import write_json_list, write_jsonl
from gaokao_mc.reports.tables import Cell, Table, write_csv, write_xlsx

_LONGEST_EXCEL_CELL = 32_767


def _cell(value: Any) -> Cell:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list | bool) else value


@contextmanager
def _table(questions: Iterable[Question], longest_cell: int | None = None) -> Iterator[Table]:
    """The columns are known only after the last question, so the rows wait in a temporary file."""
    fields: dict[str, None] = {}
    option_count = 0
    with tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:
        for question in questions:
            if longest_cell and len(question.passage) > longest_cell:
                raise UsageError(f"the passage of {question.id} is too long for an Excel cell; write .jsonl or .csv")
            fields |= dict.fromkeys(question.fields)
            option_count = max(option_count, len(question.options))
            row = question.to_dict() | dict(zip(question.labels, question.options, strict=True))
            write_jsonl([row], waiting)
        waiting.seek(0)
        header = ["id", "passage", "stem", *LABELS[:option_count], "answer", "skipped", *fields]
        yield Table("题目", header, ([_cell(row.get(name)) for name in header] for row in map(json.loads, waiting)))


def _write_csv(questions: Iterable[Question], out: TextIO) -> None:
    with _table(questions) as table:
        write_csv(table, out)


def _write_xlsx(questions: Iterable[Question], out: TextIO) -> None:
    with _table(questions, _LONGEST_EXCEL_CELL) as table:
        write_xlsx([table], out)


WRITERS: dict[str, Callable[[Iterable[Question], TextIO], None]] = {
    "jsonl": lambda questions, out: write_jsonl(map(Question.to_dict, questions), out),
    "json": lambda questions, out: write_json_list(map(Question.to_dict, questions), out),
    "csv": _write_csv,
    "xlsx": _write_xlsx,
}
