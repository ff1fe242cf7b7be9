"""`solve` and `explain`."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gaokao_mc.cli.common import Files, Keys, Output, Problems, with_solver_options
from gaokao_mc.errors import GaokaoError, UsageError
from gaokao_mc.settings import Settings

if TYPE_CHECKING:
    from gaokao_mc.exam import Question

Format = Annotated[
    str | None,
    typer.Option("--format", metavar="NAME", help="table, jsonl, json, csv, markdown or html; with -o, docx or xlsx."),
]
Resume = Annotated[bool, typer.Option("--resume", help="Go on with an interrupted -o FILE.jsonl.")]
_COUNTED_AHEAD = 1000


def read_questions(files: list[Path], keys: Path | None, problems: Problems) -> tuple[Iterator[Question], int | None]:
    """The questions as a stream, and their number unless they are very many. With none, nothing is to be written."""
    from gaokao_mc.formats import iter_exam

    questions = iter_exam(files, keys=keys, on_problem=problems)
    ahead = list(islice(questions, _COUNTED_AHEAD))
    if not ahead:
        raise typer.Exit(1) if problems.count else GaokaoError("found no questions")
    return chain(ahead, questions), len(ahead) if len(ahead) < _COUNTED_AHEAD else None


def input_paths(files: list[Path], keys: Path | None) -> list[Path]:
    return [*files, keys] if keys else files


def _run(
    files: list[Path],
    keys: Path | None,
    output: Path | None,
    form: str | None,
    settings: Settings,
    explain: bool,
    resume: bool,
) -> None:
    from gaokao_mc.reports.output import choose_format, open_output
    from gaokao_mc.reports.paper import Paper
    from gaokao_mc.reports.resume import open_results
    from gaokao_mc.reports.terminal import progress
    from gaokao_mc.reports.verdicts import WRITERS
    from gaokao_mc.solver import Solver

    inputs = input_paths(files, keys)
    form = choose_format(WRITERS, form, output, inputs)
    results = output if output and form == "jsonl" and (output.is_file() or not output.exists()) else None
    if resume and not results:
        raise UsageError("--resume needs -o FILE.jsonl")
    name = files[0].stem if len(files) == 1 and files[0].stem not in ("-", "") else Paper.title
    with Problems() as problems:
        questions, total = read_questions(files, keys, problems)
        solver = Solver(settings)
        with (
            open_results(results, questions, solver.signature, explain, resume)
            if results
            else open_output(form, output, inputs)
        ) as out:
            scores = progress(problems.among(solver.score_all(questions)), None if resume else total)
            verdicts = (solver.engine.decide(scored, explain) for scored in scores)
            WRITERS[form](Paper(verdicts, f"{name}（解析版）", explain), out)


@with_solver_options
def solve(
    files: Files,
    settings: Settings,
    keys: Keys = None,
    output: Output = None,
    form: Format = None,
    resume: Resume = False,
) -> None:
    """Answer the questions, without looking at any key."""
    _run(files, keys, output, form, settings, explain=False, resume=resume)


@with_solver_options
def explain(
    files: Files,
    settings: Settings,
    keys: Keys = None,
    output: Output = None,
    form: Format = None,
    resume: Resume = False,
) -> None:
    """Explain each option, and list the keys that look wrong.

    The file's key is explained where there is one, and otherwise the solver's answer.
    """
    _run(files, keys, output, form, settings, explain=True, resume=resume)
