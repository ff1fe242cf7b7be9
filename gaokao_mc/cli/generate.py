"""The `generate` command."""

from pathlib import Path
from typing import Annotated

import typer

from gaokao_mc.cli.common import Files, Output
from gaokao_mc.errors import UsageError
from gaokao_mc.settings import require_choice

_KINDS = ("choice", "first", "chain")


def generate(
    files: Files,
    kind: Annotated[
        str,
        typer.Option(
            metavar="|".join(_KINDS),
            help="choice: multiple choice on a Chinese text. first, chain: short answers on an English text.",
        ),
    ] = "choice",
    count: Annotated[int | None, typer.Option(metavar="N", min=1, help="Questions for each passage.")] = None,
    difficulty: Annotated[str | None, typer.Option(metavar="easy|medium|hard", help="[default: medium]")] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Another seed gives other questions.")] = None,
    student: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A student's past answers, to fit the questions to.")
    ] = None,
    target: Annotated[
        float | None, typer.Option(metavar="P", help="The student's chance of a right answer.  [default: 0.7]")
    ] = None,
    hops: Annotated[int | None, typer.Option(metavar="N", help="Steps of reasoning, for --kind chain.")] = None,
    format: Annotated[str | None, typer.Option(metavar="FORMAT", help="table, jsonl, json, html or docx.")] = None,
    output: Output = None,
) -> None:
    """Write questions on a passage."""
    require_choice("kind", kind, _KINDS)
    if kind != "choice":
        if student or target is not None:
            raise UsageError("--student and --target are for --kind choice")
        from gaokao_mc.cli import generate_english

        return generate_english.run(
            files, kind=kind, hops=hops, count=count, seed=seed, difficulty=difficulty, format=format, output=output
        )
    raise UsageError("--kind choice is not available yet")
