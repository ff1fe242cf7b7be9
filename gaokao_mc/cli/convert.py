"""The `convert` command."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Annotated

import typer

from gaokao_mc.cli.common import Files, Keys, Output, Problems, tell
from gaokao_mc.exam import Question

_MOST_LISTED = 20


def _summed_up(questions: Iterable[Question]) -> Iterator[Question]:
    """The questions with their reasons for being skipped; what was read is told at the end."""
    from gaokao_mc.text.answerable import skip_reason

    counts: Counter[str] = Counter()
    notices = []
    for question in questions:
        reason = skip_reason(question)
        counts["skipped" if reason else "keyed" if question.answer else "unkeyed"] += 1
        if reason and counts["skipped"] <= _MOST_LISTED:
            notices.append(f"skipped {question.id}: {reason}")
        yield replace(question, skipped=reason) if reason else question
    if counts["skipped"] > _MOST_LISTED:
        notices.append(f"skipped {counts['skipped'] - _MOST_LISTED:,} more: see the field `skipped`")
    reading = counts["keyed"] + counts["unkeyed"]
    notices.append(f"reading questions: {reading:,}, with a key: {counts['keyed']:,}, skipped: {counts['skipped']:,}")
    tell("\n".join(notices))


def convert(
    files: Files,
    keys: Keys = None,
    format: Annotated[
        str | None, typer.Option("--format", metavar="jsonl|json|csv|xlsx", help="[default: jsonl]")
    ] = None,
    output: Output = None,
) -> None:
    """Show what is read from papers and banks, in a form that you can check, mend and use in their place."""
    from gaokao_mc.formats import iter_exam
    from gaokao_mc.reports.exams import WRITERS
    from gaokao_mc.reports.output import choose_format, open_output

    inputs = [*files, *([keys] if keys else [])]
    form = choose_format(WRITERS, format, output, inputs)
    with Problems() as problems:
        questions = iter_exam(files, keys=keys, on_problem=problems)
        if first := list(islice(questions, 1)):  # an earlier output is not replaced by an empty one
            with open_output(form, output, inputs) as out:
                WRITERS[form](_summed_up(chain(first, questions)), out)
