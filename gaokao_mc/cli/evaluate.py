"""`evaluate`."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from gaokao_mc.cli.common import Files, Keys, Output, Problems, split_list, tell, with_solver_options
from gaokao_mc.cli.solve import input_paths, read_questions
from gaokao_mc.errors import GaokaoError
from gaokao_mc.settings import Settings

if TYPE_CHECKING:
    from gaokao_mc.evaluation.accuracy import Evaluation
    from gaokao_mc.exam import Question

Format = Annotated[
    str | None,
    typer.Option("--format", metavar="NAME", help="table, json, jsonl, csv, markdown or html; with -o, xlsx."),
]
By = Annotated[
    list[str] | None,
    typer.Option(metavar="FIELD", help="Group by this field of the exam; province,year crosses two."),
]


def warn_if_empty(evaluation: Evaluation, problems: Problems) -> None:
    if not evaluation.overall.n:
        remedy = "; give the keys in the file or with --keys" if evaluation.overall.unkeyed else ""
        problems(GaokaoError(f"no question has both a key and an answer, so there is no accuracy{remedy}"))


def _noting_fields(questions: Iterable[Question], seen: set[str]) -> Iterator[Question]:
    for question in questions:
        seen.update(question.fields)
        yield question


@with_solver_options
def evaluate(
    files: Files,
    engines: list[Settings],
    by: By = None,
    keys: Keys = None,
    output: Output = None,
    form: Format = None,
) -> None:
    """Measure accuracy against the keys.

    Several engines, as in --engine fused,vote, are compared on the same questions.
    """
    from dataclasses import replace

    from gaokao_mc.evaluation.accuracy import Tally
    from gaokao_mc.reports.accuracy import WRITERS
    from gaokao_mc.reports.output import choose_format, open_output
    from gaokao_mc.reports.terminal import progress
    from gaokao_mc.solver import Solver

    inputs, fields, seen = input_paths(files, keys), split_list(by), set[str]()
    form = choose_format(WRITERS, form, output, inputs)
    is_page = form == "html"
    with Problems() as problems:
        questions, total = read_questions(files, keys, problems)
        solver = Solver(engines[0])
        deciders = [solver.engine, *map(solver.add_engine, engines[1:])]
        tallies = [Tally(fields or ("province",) * is_page, keep_misses=is_page) for _ in deciders]
        for scored in progress(problems.among(solver.score_all(_noting_fields(questions, seen))), total):
            for engine, tally in zip(deciders, tallies, strict=True):
                tally.add(engine.decide(scored, explain=True))
        results = [tally.result() for tally in tallies]
        if not fields and "province" not in seen:
            results = [replace(result, by=()) for result in results]
        for name in sorted(set(fields) - seen - {"id", "passage", "stem", "answer"}):
            tell(f"no question has the field {name!r}; the fields found are: {', '.join(sorted(seen)) or 'none'}")
        with open_output(form, output, inputs) as out:
            WRITERS[form](results, out)
        warn_if_empty(results[0], problems)
