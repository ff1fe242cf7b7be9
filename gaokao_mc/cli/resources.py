"""`resources list` and `resources get`."""

from typing import Annotated

import typer

from gaokao_mc.cli.common import Problems, tell
from gaokao_mc.errors import ResourceError
from gaokao_mc.settings import require_choice

app = typer.Typer(help="See and download lexicons, models and benchmarks.", no_args_is_help=True)


@app.command("list")
def list_resources() -> None:
    """Show what is installed, and under which terms."""
    from gaokao_mc.resources import HOME_VARIABLE, home
    from gaokao_mc.resources.catalogue import CATALOGUE, SHIPPED_TERMS

    print(f"Folder: {home()} (set {HOME_VARIABLE} to move it)\n")
    for name, resource in CATALOGUE.items():
        files = ", ".join(f"{resource.folder}/{file}" for file in resource.files)
        print(f"{name:<14}{'missing' if resource.missing else 'installed':<11}{resource.purpose}")
        print(f"{'':<25}terms: {resource.terms}\n{'':<25}files: {files}")
    for name, (purpose, terms) in SHIPPED_TERMS.items():
        print(f"{name:<14}{'shipped':<11}{purpose}\n{'':<25}terms: {terms}")


@app.command()
def get(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help="[default: all but ltp]")] = None,
) -> None:
    """Download ahead, for use without a network."""
    from gaokao_mc.resources.catalogue import CATALOGUE, fetch

    for name in names or ():
        require_choice("resource", name, tuple(CATALOGUE))
    with Problems() as problems:
        for name in names or [name for name in CATALOGUE if name != "ltp"]:
            try:
                folder = fetch(name)
                tell(f"{name}: {', '.join(str(folder / file) for file in CATALOGUE[name].files)}")
            except ResourceError as error:
                problems(error)
