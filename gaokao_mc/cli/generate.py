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
    count: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Questions for each passage.  [default: 3; English: 1]")
    ] = None,
    difficulty: Annotated[
        str | None, typer.Option(metavar="easy|medium|hard", help="[default for choice: medium]")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Another seed gives other questions.")] = None,
    student: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A student's past answers, to fit the questions to.")
    ] = None,
    target: Annotated[
        float | None, typer.Option(metavar="P", help="The student's chance of a right answer.  [default: 0.7]")
    ] = None,
    hops: Annotated[int | None, typer.Option(metavar="N", help="Steps of reasoning, for --kind chain.")] = None,
    answers: Annotated[bool, typer.Option(help="Without answers, only the students' paper is written.")] = True,
    format: Annotated[
        str | None, typer.Option(metavar="NAME", help="table, jsonl, json, csv or html; with -o, docx or xlsx.")
    ] = None,
    output: Output = None,
) -> None:
    """Write questions on a passage."""
    require_choice("kind", kind, _KINDS)
    if kind != "choice":
        if student or target is not None or not answers:
            raise UsageError("--student, --target and --no-answers are for --kind choice")
        from gaokao_mc.cli import generate_english

        return generate_english.run(
            files, kind=kind, hops=hops, count=count, seed=seed, difficulty=difficulty, format=format, output=output
        )
    if hops is not None:
        raise UsageError("--hops is for --kind chain")
    from gaokao_mc.cli import generate_choice

    return generate_choice.run(
        files,
        count=count,
        seed=seed,
        difficulty=difficulty,
        student=student,
        target=target,
        with_answers=answers,
        format=format,
        output=output,
    )
