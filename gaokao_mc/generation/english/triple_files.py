"""Files of triples: three columns of text, N-Triples or Turtle."""

import csv
import logging
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple
from urllib.parse import unquote

from gaokao_mc.errors import InputError
from gaokao_mc.formats.limits import TEXT_BYTES
from gaokao_mc.formats.sources import NOT_TEXT, UNDECODED, Source
from gaokao_mc.generation.english.graph import SLOT
from gaokao_mc.generation.english.kinds import word_set
from gaokao_mc.generation.english.relations import relation_words
from gaokao_mc.resources import import_extra

_RDF = (".nt", ".ttl")
_TABLES = (".tsv", ".csv", ".txt", ".triples", "")
_HEADERS = (
    word_set("subject head source entity entity1 s h"),
    word_set("relation predicate property p r"),
    word_set("object tail target value entity2 o t"),
)
_BANK_HEADERS = word_set("passage stem text article question 题干 文章 材料")
_SAMPLE_LINES, _LONGEST_RELATION, _LONGEST_NAME = 30, 6, 300
_WORDS = re.compile(r"(?=.*[a-z]{2})[a-z\d'’ -]+")
_LABELS = ("label", "prefLabel", "name")


class Term(NamedTuple):
    """`key` tells entities apart, since two may have one name."""

    key: str
    name: str


Row = tuple[Term, str, Term]


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    with source.open_text() as file:
        for number, line in enumerate(file, 1):
            if line.strip() and not line.lstrip().startswith("#"):
                yield number, line.rstrip("\r\n")


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:
        return []
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _is_triple(cells: list[str]) -> bool:
    return len(cells) == 3 and all(0 < len(cell) <= _LONGEST_NAME for cell in cells)


class _Layout(NamedTuple):
    delimiter: str
    header_line: int = 0
    columns: tuple[int, ...] = ()
    """Where a header puts subject, relation and object."""


def _layout(source: Source) -> _Layout | None:
    """By the header, or else by the mark that cuts most of the first lines in three."""
    lines = list(islice(_lines(source), _SAMPLE_LINES))
    for delimiter in "\t|,;" if source.path.suffix.lower() in (".csv", ".tsv") else "\t|":
        rows = {number: [cell.lower() for cell in _cells(line, delimiter)] for number, line in lines}
        for number, row in rows.items():
            columns = tuple(place for names in _HEADERS for place, cell in enumerate(row) if cell in names)
            if len(columns) == 3 and all(names.intersection(row) for names in _HEADERS):
                return _Layout(delimiter, number, columns)
        triples = sum(_is_triple(row) and len(row[1].split()) <= _LONGEST_RELATION for row in rows.values())
        if rows and 2 * triples >= len(rows) and _BANK_HEADERS.isdisjoint(rows[lines[0][0]]):
            return _Layout(delimiter)
    return None


def holds_triples(path: Path) -> bool:
    try:
        if not path.is_file() or path.suffix.lower() not in _RDF + _TABLES:
            return False
        source = Source(path, str(path), path.stem, lambda _: None)
        return bool(source.head()) and (path.suffix.lower() in _RDF or _layout(source) is not None)
    except OSError, UnicodeError:  # the reader of passages will say what is wrong
        return False


def _spaced(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).replace("_", " ").replace(SLOT, "").split())


def _table_rows(source: Source) -> Iterator[Row]:
    delimiter, header_line, columns = _layout(source) or _Layout("\t")
    for number, line in _lines(source):
        cells = _cells(line, delimiter)
        if number <= header_line or not line.strip(f"{delimiter} "):
            continue
        cells = [cells[place] for place in columns if place < len(cells)] if columns else cells
        if UNDECODED.search(line):
            source.report(NOT_TEXT, f"line {number}")
        elif not _is_triple(cells) or not all(map(_spaced, cells)):
            source.report("expected a subject, a relation and an object", f"line {number}")
        else:
            subject, thing = (Term(name.casefold(), name) for name in map(_spaced, cells[::2]))
            yield subject, cells[1], thing


def _rdf_statements(source: Source) -> list[tuple[Any, Any, Any]]:
    rdflib = import_extra("rdflib", "english")
    logging.getLogger("rdflib").setLevel(logging.ERROR)
    statements: list[tuple[Any, Any, Any]] = []
    if source.path.suffix.lower() == ".ttl":
        try:
            with source.open_text() as file:
                return sorted(rdflib.Graph().parse(data=file.read(), format="turtle"), key=str)
        except Exception as error:  # rdflib's errors have no common class
            place = f"line {error.lines + 1}" if hasattr(error, "lines") else None
            raise InputError(source.name, place, "this is not valid Turtle") from error
    sink = SimpleNamespace(triple=lambda *statement: statements.append(statement))
    parser = import_extra("rdflib.plugins.parsers.ntriples", "english").W3CNTriplesParser(sink)
    for number, line in _lines(source):
        try:
            parser.parsestring(line)
        except rdflib.exceptions.Error, ValueError:
            source.report("expected an N-Triples statement: <subject> <relation> <object> .", f"line {number}")
    return statements


def _rdf_rows(source: Source) -> Iterator[Row]:
    statements = [row for row in _rdf_statements(source) if (getattr(row[2], "language", "") or "en").startswith("en")]

    def local_name(term: Any) -> str:
        return unquote(re.split("[/#:]", term.rstrip("/"))[-1])

    labels = {subject: str(value) for subject, relation, value in statements if local_name(relation) in _LABELS}

    def term(value: Any) -> Term:
        kind = type(value).__name__
        name = labels.get(value) or {"Literal": str(value), "URIRef": local_name(value)}.get(kind, "")
        return Term(str(value), _spaced(name)[: _LONGEST_NAME + 1])

    for subject, relation, value in statements:
        ends = term(subject), term(value)
        if local_name(relation) not in _LABELS and all(0 < len(end.name) <= _LONGEST_NAME for end in ends):
            yield ends[0], labels.get(relation) or local_name(relation), ends[1]


def read_triples(source: Source) -> Iterator[Row]:
    source.check_size(TEXT_BYTES)
    unworded = set[str]()
    for row in _rdf_rows(source) if source.path.suffix.lower() in _RDF else _table_rows(source):
        if _WORDS.fullmatch(relation_words(row[1])):
            yield row
        elif row[1] not in unworded:
            unworded.add(row[1])
            source.report(f"the relation {row[1]!r} is left out: name it in English words, as in directed_by")
