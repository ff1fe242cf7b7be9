"""The table of commands, and what happens to their errors."""

import io
import logging
import sys

import typer

from gaokao_mc.cli import ablate, convert, difficulty, evaluate, generate, outline, resources, solve
from gaokao_mc.cli.common import tell
from gaokao_mc.errors import GaokaoError, UsageError

app = typer.Typer(
    help="Answer and explain the multiple-choice reading questions of the Gaokao, offline.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(solve.solve)
app.command()(solve.explain)
app.command()(evaluate.evaluate)
app.command()(ablate.ablate)
app.command()(convert.convert)
app.command()(difficulty.difficulty)
app.command()(outline.outline)
app.command()(generate.generate)
app.add_typer(resources.app, name="resources")


def _show_version(wanted: bool) -> None:
    if wanted:
        from gaokao_mc import __version__

        print(f"gaokao-mc {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(False, "--version", callback=_show_version, is_eager=True, help="Show the version."),
) -> None:
    log = logging.getLogger("gaokao_mc")
    log.setLevel(logging.INFO)
    log.handlers = [logging.StreamHandler()]
    log.propagate = False


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="gaokao-mc")
    except (GaokaoError, OSError) as error:
        tell(f"error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
