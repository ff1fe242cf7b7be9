"""`generate --kind choice`."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from gaokao_mc.cli.common import Problems, tell
from gaokao_mc.errors import UsageError
from gaokao_mc.formats import Passage, iter_passages
from gaokao_mc.formats.student_records import read_history
from gaokao_mc.generation.student import Student
from gaokao_mc.generation.writer import DEFAULT_COUNT, DEFAULT_TARGET, QuestionWriter, Written, refusal
from gaokao_mc.reports.generated import WRITERS, NewPaper
from gaokao_mc.reports.output import choose_format, open_output
from gaokao_mc.reports.paper import Paper
from gaokao_mc.reports.terminal import progress

_FAR_FROM_TARGET = 0.1


def _notices(writer: QuestionWriter, passage: Passage, written: list[Written], count: int) -> Iterator[str]:
    level = f"{writer.difficulty} " if writer.difficulty else ""
    if written and writer.difficulty not in (None, written[0].difficulty):
        yield f"wrote 1 of {count} questions, and it is {written[0].difficulty}: found no {level}one"
    elif len(written) < count:
        reason = refusal(passage.text) or f"found no more {level}ones with exactly one defensible answer"
        yield f"wrote {len(written)} of {count} questions: {reason}"
    chances = [one.chance for one in written if one.chance is not None]
    if chances and abs((mean := sum(chances) / len(chances)) - writer.target) > _FAR_FROM_TARGET:
        yield f"the student's expected chance is {mean:.2f}, the nearest to {writer.target:g} that was found"


def _write_all(writer: QuestionWriter, passages: Iterator[Passage], count: int) -> Iterator[Written]:
    for passage in progress(passages, unit="passages"):
        written = writer.write(passage.text, count, passage.id)
        yield from written
        for notice in _notices(writer, passage, written, count):
            tell(f"{passage.id}: {notice}")


def run(
    files: list[Path],
    *,
    count: int | None,
    seed: int | None,
    difficulty: str | None,
    student: Path | None,
    target: float | None,
    with_answers: bool,
    format: str | None,
    output: Path | None,
) -> None:
    if target is not None and not student:
        raise UsageError("--target needs --student FILE")
    inputs = [*files, *([student] if student else [])]
    form = choose_format(WRITERS, format, output, inputs)
    title = files[0].stem if len(files) == 1 and files[0].stem not in ("-", "") else Paper.title
    with Problems() as problems:
        fitted = Student(read_history(student, problems)) if student else None
        writer = QuestionWriter(difficulty, seed or 0, fitted, DEFAULT_TARGET if target is None else target)
        written = _write_all(writer, iter_passages(files, on_problem=problems), count or DEFAULT_COUNT)
        if first := next(written, None):  # with nothing to write, an older output file is left as it is
            with open_output(form, output, inputs) as out:
                WRITERS[form](NewPaper(chain([first], written), title, with_answers), out)
        elif output and not problems.count:
            tell(f"there are no questions, so {output} was not written")
