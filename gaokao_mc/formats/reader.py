"""Reads any supported file: chooses its reader, and keeps one bad file or row from costing the others."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from gaokao_mc.errors import InputError, UsageError
from gaokao_mc.exam import Question
from gaokao_mc.formats import limits
from gaokao_mc.formats.banks import benchmarks
from gaokao_mc.formats.banks.json_files import json_rows
from gaokao_mc.formats.banks.rows import Record, RecordReader, RowError, record_question
from gaokao_mc.formats.banks.tables import table_rows
from gaokao_mc.formats.documents import read_lines
from gaokao_mc.formats.key_files import KeyFile
from gaokao_mc.formats.paper.lines import Line
from gaokao_mc.formats.paper.questions import is_reading, paper_questions
from gaokao_mc.formats.paper.structure import Structure
from gaokao_mc.formats.provinces import find_origin
from gaokao_mc.formats.sources import NOT_TEXT, OnProblem, Paths, Source, iter_sources, list_files

_BANKS = ("json", "csv", "xlsx", "old workbook")
_NO_QUESTIONS = (
    "found no multiple-choice question: a numbered stem with options A, B, C, D under it. "
    "A file of keys goes after --keys"
)


@dataclass(frozen=True)
class Passage:
    """A text with the reading questions that the file sets on it, if any."""

    id: str
    text: str
    questions: tuple[Question, ...] = ()
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)


def _raise(error: InputError) -> None:
    raise error


@contextmanager
def _reporting(source: Source) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        source.on_problem(error)
    except UnicodeError:
        source.report(NOT_TEXT)
    except FileNotFoundError:
        source.report("no such file")
    except OSError as error:
        source.report(f"cannot be read: {(error.strerror or str(error)).lower()}")


def _records(source: Source, kind: str) -> Iterator[Record | Question]:
    """The rows of a bank; where a row holds a piece of a paper, the questions in it."""
    reader, origin, is_empty = RecordReader(source), find_origin(source.stem), True
    if "province" not in origin and "年" not in source.stem:  # a number such as that of a release
        origin = {}
    for row in json_rows(source) if kind == "json" else table_rows(source, kind):
        is_empty = False
        try:
            if benchmarks.is_gaokao_bench(row):
                yield from benchmarks.gaokao_bench_questions(row, source)
            else:
                row = benchmarks.adapt(row)
                yield from reader.records(replace(row, origin={**origin, **row.origin}) if origin else row)
        except RowError as error:
            source.report(str(error), row.place)
    if is_empty:
        raise source.error("found no questions in the file")


def _question(record: Record | Question, source: Source) -> Question | None:
    if isinstance(record, Question):
        return record
    try:
        return record_question(record, source)
    except RowError as error:
        source.report(str(error), record.row.place)
        return None


def _bank_questions(source: Source, kind: str) -> Iterator[Question]:
    unused: Record | None = None  # a row with a passage alone, which the rows below should ask about

    def report_unused() -> None:
        if unused:
            source.report("the stem and the options are missing", unused.row.place)

    for record in _records(source, kind):
        if isinstance(record, Record) and record.is_only_passage:
            report_unused()
            unused = record
            continue
        if unused and unused.passage is not record.passage:
            report_unused()
        unused = None
        if question := _question(record, source):
            yield question
    report_unused()


def _structure(source: Source, lines: list[Line]) -> Structure:
    structure = Structure(source)
    structure.read(lines)
    return structure


def _questions(source: Source, key_file: KeyFile | None) -> Iterable[Question]:
    if (kind := source.kind()) in _BANKS:
        questions = _bank_questions(source, kind)
    else:
        structure = _structure(source, read_lines(source, kind))
        if not structure.entries.all:
            raise source.error(_NO_QUESTIONS)
        if key_file and key_file.lines:
            structure.read_keys(key_file.source, key_file.lines)
            key_file.used, key_file = True, None
        questions = paper_questions(structure, source.stem)
    return key_file.applied_to(questions, source) if key_file else questions


def _read_key_file(source: Source) -> KeyFile | None:
    with _reporting(source):
        if (kind := source.kind()) in _BANKS:
            return KeyFile.from_records(source, (row for row in _records(source, kind) if isinstance(row, Record)))
        return KeyFile.from_lines(source, read_lines(source, kind))
    return None


def iter_exam(paths: Paths, *, keys: Paths | None = None, on_problem: OnProblem | None = None) -> Iterator[Question]:
    """The questions of files, folders or "-" (standard input), in order.

    `keys` names a file of keys for each exam file. Each problem goes to `on_problem` and reading goes on;
    without it, the first problem is raised.
    """
    on_problem = on_problem or _raise
    key_paths = list_files(keys, on_problem) if keys else []
    key_names = {os.path.realpath(path) for path in key_paths}
    files = [path for path in list_files(paths, on_problem) if os.path.realpath(path) not in key_names]
    if key_paths and len(key_paths) != len(files):
        raise UsageError(
            f"got {len(key_paths)} file(s) of keys for {len(files)} exam file(s); give one for each, in the same order"
        )
    key_files = [_read_key_file(source) for source in iter_sources(key_paths, on_problem)]
    for index, source in enumerate(iter_sources(files, on_problem)):
        key_file = key_files[index] if key_files else None
        with _reporting(source):
            yield from _questions(source, key_file)
            if key_file and not key_file.used:
                key_file.source.report(f"found no key whose number or id is that of a question in {source.name}")


def read_exam(paths: Paths, *, keys: Paths | None = None, on_problem: OnProblem | None = None) -> list[Question]:
    """`iter_exam` as a list."""
    return list(iter_exam(paths, keys=keys, on_problem=on_problem))


def _bank_passages(source: Source, kind: str) -> Iterator[Passage]:
    found: dict[str, tuple[Passage, list[Question]]] = {}
    for record in _records(source, kind):
        if isinstance(record, Record) and record.is_only_passage:
            if record.passage.strip():
                found.setdefault(record.passage, (Passage(record.identifier, record.passage, (), record.fields), []))
            else:
                source.report("the passage is empty", record.row.place)
        elif (question := _question(record, source)) and not question.skipped:
            first = Passage(question.id, question.passage, (), question.fields)
            passage, questions = found.setdefault(question.passage, (first, []))
            questions.append(replace(question, passage=passage.text))  # one copy of the text, however many rows
    return (replace(passage, questions=tuple(questions)) for passage, questions in found.values())


def _document_passages(source: Source, kind: str) -> Iterator[Passage]:
    lines = read_lines(source, kind)
    if not lines:
        raise source.error("the file has no text")
    structure = _structure(source, lines)
    asked = {entry.group for entry in structure.entries.all}
    groups = [group for group in structure.groups if group.parts and (group in asked or group.instructed)]
    if not groups or any(len(group.passage) > limits.PASSAGE_CHARACTERS for group in groups):
        yield Passage(source.stem, structure.wrapping.paragraphs(lines))
        return
    questions: dict[str, list[Question]] = {}
    for question in paper_questions(structure, source.stem):
        if not question.skipped:
            questions.setdefault(question.passage, []).append(question)
    reading = {group.passage[:100]: group for group in reversed(groups) if is_reading(group)}
    if not reading:
        raise source.error("found no modern-text reading passage in the paper")
    for number, group in enumerate((group for group in groups if reading.get(group.passage[:100]) is group), 1):
        text = group.passage
        yield Passage(f"{source.stem}-passage{number}", text, tuple(questions.get(text, ())), group.origin)


def iter_passages(paths: Paths, *, on_problem: OnProblem | None = None) -> Iterator[Passage]:
    """The distinct reading passages of each exam, or the whole text of a document that is not an exam."""
    on_problem = on_problem or _raise
    for source in iter_sources(list_files(paths, on_problem), on_problem):
        with _reporting(source):
            kind = source.kind()
            yield from _bank_passages(source, kind) if kind in _BANKS else _document_passages(source, kind)
