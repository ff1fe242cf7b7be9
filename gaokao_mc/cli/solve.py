"""`solve` and `explain`."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gaokao_mc.cli.common import Files, Keys, Output, Problems, with_solver_options
from gaokao_mc.errors import GaokaoError
from gaokao_mc.settings import Settings

if TYPE_CHECKING:
    from gaokao_mc.exam import Question, Verdict

Format = Annotated[
    str | None,
    typer.Option("--format", metavar="NAME", help="table, jsonl, json, csv, markdown or html; with -o, docx or xlsx."),
]
_COUNTED_AHEAD = 1000


def read_questions(files: list[Path], keys: Path | None, problems: Problems) -> tuple[Iterator["Question"], int | None]:
    """The questions as a stream, and their number unless they are very many. With none, nothing is to be written."""
    from gaokao_mc.formats import iter_exam

    questions = iter_exam(files, keys=keys, on_problem=problems)
    ahead = list(islice(questions, _COUNTED_AHEAD))
    if not ahead:
        raise typer.Exit(1) if problems.count else GaokaoError("found no questions")
    return chain(ahead, questions), len(ahead) if len(ahead) < _COUNTED_AHEAD else None


def input_paths(files: list[Path], keys: Path | None) -> list[Path]:
    return [*files, keys] if keys else files


def _verdicts(
    questions: Iterable["Question"], settings: Settings, explain: bool, problems: Problems
) -> Iterator["Verdict"]:
    from gaokao_mc.solver import Solver

    solver = Solver(settings)
    return (solver.engine.decide(scored, explain) for scored in problems.among(solver.score_all(questions)))


def _run(
    files: list[Path], keys: Path | None, output: Path | None, form: str | None, settings: Settings, explain: bool
) -> None:
    from gaokao_mc.reports.output import choose_format, open_output
    from gaokao_mc.reports.paper import Paper
    from gaokao_mc.reports.terminal import progress
    from gaokao_mc.reports.verdicts import WRITERS

    inputs = input_paths(files, keys)
    form = choose_format(WRITERS, form, output, inputs)
    name = files[0].stem if len(files) == 1 and files[0].stem not in ("-", "") else Paper.title
    with Problems() as problems:
        questions, total = read_questions(files, keys, problems)
        verdicts = progress(_verdicts(questions, settings, explain, problems), total)
        with open_output(form, output, inputs) as out:
            WRITERS[form](Paper(verdicts, f"{name}（解析版）", explain), out)


@with_solver_options
def solve(files: Files, settings: Settings, keys: Keys = None, output: Output = None, form: Format = None) -> None:
    """Answer the questions, without looking at any key."""
    _run(files, keys, output, form, settings, explain=False)


@with_solver_options
def explain(files: Files, settings: Settings, keys: Keys = None, output: Output = None, form: Format = None) -> None:
    """Explain each option, and list the keys that look wrong.

    The file's key is explained where there is one, and otherwise the solver's answer.
    """
    _run(files, keys, output, form, settings, explain=True)
