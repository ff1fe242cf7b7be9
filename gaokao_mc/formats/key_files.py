"""Keys that come in a second file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from gaokao_mc.exam import Question
from gaokao_mc.formats.banks.rows import Record, RowError, as_key
from gaokao_mc.formats.checks import checked, sorted_key
from gaokao_mc.formats.paper.keys import KeyReader, Proof
from gaokao_mc.formats.paper.lines import Line
from gaokao_mc.formats.sources import Source


@dataclass
class KeyFile:
    """A document's `lines`, which a paper reads as its own answer section, and its keys by id or number."""

    source: Source
    lines: list[Line] = field(default_factory=list)
    keys: dict[str, set[str]] = field(default_factory=dict)
    used: bool = False

    @classmethod
    def from_lines(cls, source: Source, lines: list[Line]) -> KeyFile:
        file = cls(source, lines)
        for key in KeyReader(in_section=True).read(lines):
            if key.proof == Proof.STATED:
                file.keys.setdefault(str(key.number), set()).add(sorted_key(key.letters))
        return file

    @classmethod
    def from_records(cls, source: Source, records: Iterable[Record]) -> KeyFile:
        file = cls(source)
        for record in records:
            try:
                if key := as_key(record.get("answer")):
                    file.keys.setdefault(record.identifier.removeprefix(f"{source.stem}-"), set()).add(key)
            except RowError as error:
                source.report(str(error), record.row.place)
        return file

    def applied_to(self, questions: Iterable[Question], source: Source) -> Iterator[Question]:
        """A key's name is a question's id, or the number that ends it."""
        for question in questions:
            given = self.keys.get(question.id) or self.keys.get(question.id.rpartition("-")[2])
            if not given:
                yield question
                continue
            self.used, place = True, f"question {question.id}"
            keys = sorted(given | ({question.answer} if question.answer else set()))
            if len(keys) > 1:
                source.report(f"the keys disagree: {' and '.join(keys)} (see {self.source.name}); key ignored", place)
            yield checked(replace(question, answer=keys[0] if len(keys) == 1 else None), source, place) or question
