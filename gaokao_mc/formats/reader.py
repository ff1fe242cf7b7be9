import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from gaokao_mc.errors import InputError
from gaokao_mc.exam import Question
from gaokao_mc.formats.sources import OnProblem, Paths, iter_sources


@dataclass(frozen=True)
class Passage:
    id: str
    text: str
    questions: tuple[Question, ...] = ()
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)


def _raise(error: InputError) -> None:
    raise error


def iter_exam(paths: Paths, *, keys: Paths | None = None, on_problem: OnProblem | None = None) -> Iterator[Question]:
    for source in iter_sources(paths, on_problem or _raise):
        with source.open_text() as file:
            for number, line in enumerate(file, 1):
                row = json.loads(line)
                yield Question(
                    row.pop("id", f"{source.stem}-{number}"),
                    row.pop("passage"),
                    row.pop("stem"),
                    tuple(row.pop("options")),
                    row.pop("answer", None),
                    skipped=row.pop("skipped", None),
                    fields=row,
                )


def read_exam(paths: Paths, *, keys: Paths | None = None, on_problem: OnProblem | None = None) -> list[Question]:
    return list(iter_exam(paths, keys=keys, on_problem=on_problem))


def iter_passages(paths: Paths, *, on_problem: OnProblem | None = None) -> Iterator[Passage]:
    for source in iter_sources(paths, on_problem or _raise):
        if source.kind() != "json":
            with source.open_text() as file:
                yield Passage(source.stem, file.read().strip())
            continue
        groups: dict[str, list[Question]] = {}
        for question in iter_exam(source.path):
            groups.setdefault(question.passage, []).append(question)
        for text, questions in groups.items():
            yield Passage(questions[0].id, text, tuple(questions), questions[0].fields)
