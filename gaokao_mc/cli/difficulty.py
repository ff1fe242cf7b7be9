"""`difficulty`."""

from typing import Annotated

import typer

from gaokao_mc.cli.common import Files, Output, Problems, with_solver_options
from gaokao_mc.cli.texts import read_texts
from gaokao_mc.settings import Settings


@with_solver_options
def difficulty(
    files: Files,
    settings: Settings,
    output: Output = None,
    form: Annotated[
        str | None,
        typer.Option("--format", metavar="NAME", help="table, jsonl, json, csv, markdown or html; with -o, xlsx."),
    ] = None,
    questions: Annotated[bool, typer.Option(help="Also rate a passage's questions, with the solver.")] = True,
) -> None:
    """Rate how hard Chinese or English texts are, as a school grade."""
    from gaokao_mc.difficulty.rater import Rater
    from gaokao_mc.parallel import ordered_map
    from gaokao_mc.reports.difficulty import WRITERS
    from gaokao_mc.reports.output import choose_format, open_output
    from gaokao_mc.reports.terminal import progress

    form = choose_format(WRITERS, form, output, files)
    rater = Rater(settings, lambda windows, total: progress(windows, total, "windows"))
    with Problems() as problems:
        texts = read_texts(files, problems)
        rated = ordered_map(lambda text: (text[0], rater.rate(text[1], text[0].id)), texts, rater.threads)
        ratings = (rater.with_questions(rating, passage.questions if questions else ()) for passage, rating in rated)
        with open_output(form, output, files) as out:
            WRITERS[form](progress(ratings, unit="texts"), out)
