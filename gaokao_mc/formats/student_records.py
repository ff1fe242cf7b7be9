"""Reads a student's past answers: JSON Lines, JSON, CSV or a workbook, with a row for each question answered."""

import re
import unicodedata
from collections.abc import Iterator
from csv import Error as CsvError
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gaokao_mc.errors import InputError
from gaokao_mc.exam import ERROR_TYPES
from gaokao_mc.formats.banks.json_files import json_rows
from gaokao_mc.formats.banks.rows import Row, RowError, as_key
from gaokao_mc.formats.office import ZIP_ERRORS
from gaokao_mc.formats.sources import OnProblem, Source, iter_sources
from gaokao_mc.text.normalise import fold


def _spellings(names: dict[Any, str]) -> dict[str, Any]:
    return {spelling: meaning for meaning, spellings in names.items() for spelling in spellings.split()}


_COLUMNS = _spellings(
    {
        "correct": "correct iscorrect right result 对错 正误 是否正确 是否答对 结果",
        "chosen": "chosen response studentanswer 作答 学生答案 学生作答 所选",
        "answer": "answer key 答案 正确答案 参考答案",
        "difficulty": "difficulty level 难度",
        "error_type": "errortype errortypes error type 错误类型 错因 设错类型",
    }
)
_MARKS = _spellings(
    {
        True: "true 1 1.0 yes y right correct 对 正确 是 √ ✓ ✔",
        False: "false 0 0.0 no n wrong incorrect 错 错误 否 × ✗ ✘ x",
    }
)
_LEVELS = _spellings({"easy": "easy 易 容易 简单", "medium": "medium 中 中等", "hard": "hard 难 困难 较难"})
_TYPES = _spellings({name: f"{name} {chinese}" for name, chinese in ERROR_TYPES.items()})


@dataclass(frozen=True)
class Answered:
    """One past answer. A question may have no known level, and an error type for each of its wrong options."""

    correct: bool
    difficulty: str | None = None
    error_types: tuple[str, ...] = ()


def _plain(value: Any) -> str:
    text = ",".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
    return unicodedata.normalize("NFKC", fold(text)).strip().lower()


def _meaning(text: str, spellings: dict[str, Any], what: str) -> Any:
    if text not in spellings:
        choices = ", ".join(str(meaning).lower() for meaning in dict.fromkeys(spellings.values()))
        raise RowError(f'unknown {what} "{text[:20]}": choose from {choices}')
    return spellings[text]


def _answered(row: Row) -> Answered | None:
    """None for a question that the student has not done."""
    cells = {_COLUMNS.get(re.sub(r"[\W_]", "", _plain(name))): _plain(value) for name, value in row.values.items()}
    if mark := cells.get("correct"):
        correct = _meaning(mark, _MARKS, "mark")
    elif chosen := cells.get("chosen"):
        if not cells.get("answer"):
            raise RowError("`chosen` needs the key beside it, in `answer`")
        correct = as_key(chosen) == as_key(cells["answer"])
    else:
        return None
    level = _meaning(cells["difficulty"], _LEVELS, "difficulty") if cells.get("difficulty") else None
    types = [_meaning(name, _TYPES, "error type") for name in re.findall(r"[\w-]+", cells.get("error_type", ""))]
    return Answered(correct, level, tuple(sorted(types)))


def _table_rows(source: Source, kind: str) -> Iterator[Row]:
    import pandas as pd

    if kind == "xlsx":
        table = pd.read_excel(source.path, dtype=str, keep_default_na=False, engine="openpyxl")
    else:
        with source.open_text(newline="") as file:
            header = file.readline()
            file.seek(0)
            separator = max(",\t;，", key=header.count)
            table = pd.read_csv(file, sep=separator, dtype=str, keep_default_na=False, index_col=False, engine="python")
    for number, values in enumerate(table.fillna("").to_dict("records"), 2):
        yield Row(f"row {number}", {str(name): value for name, value in values.items()})


def _history(source: Source) -> Iterator[Answered]:
    kind = source.kind()
    if kind not in ("json", "csv", "xlsx", "text"):
        raise source.error("a student's answers must be JSON Lines, JSON, CSV or .xlsx")
    for row in json_rows(source) if kind == "json" else _table_rows(source, kind):
        try:
            if answered := _answered(row):
                yield answered
        except RowError as error:
            source.report(str(error), row.place)


def read_history(path: Path, on_problem: OnProblem) -> list[Answered]:
    """A row that cannot be read goes to `on_problem`. A file without a single answer is an error."""
    try:
        history = [answered for source in iter_sources([path], on_problem) for answered in _history(source)]
    except FileNotFoundError:
        raise InputError(str(path), None, "no such file") from None
    except (ValueError, CsvError, *ZIP_ERRORS) as error:
        raise InputError(str(path), None, f"cannot be read as a table: {error}") from error
    if not history:
        raise InputError(str(path), None, "found no answers: give each row `correct`, or `chosen` and `answer`")
    return history
