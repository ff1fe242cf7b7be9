"""`outline`."""

from typing import Annotated

import typer

from gaokao_mc.cli.common import Files, Output, Problems
from gaokao_mc.cli.texts import read_texts


def outline(
    files: Files,
    output: Output = None,
    form: Annotated[
        str | None, typer.Option("--format", metavar="NAME", help="table, jsonl, json, markdown or html.")
    ] = None,
) -> None:
    """Quote what a text says, how, why, and what it means."""
    from gaokao_mc.difficulty.outline import outline
    from gaokao_mc.reports.outline import WRITERS
    from gaokao_mc.reports.output import choose_format, open_output
    from gaokao_mc.reports.terminal import progress

    form = choose_format(WRITERS, form, output, files)
    with Problems() as problems:
        outlines = (outline(reading, passage.id) for passage, reading in read_texts(files, problems))
        with open_output(form, output, files) as out:
            WRITERS[form](progress(outlines, unit="texts"), out)
