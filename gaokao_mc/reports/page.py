"""HTML pages: one file each, which needs no network. A page is a template in templates/ that extends page.html."""

from functools import cache
from pathlib import Path
from typing import Any, TextIO

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gaokao_mc.reports.tables import shown


def _percent(value: float, digits: int = 0) -> str:
    return f"{value:.{digits}%}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(shown=shown, percent=_percent)
    return environment


def write_page(template: str, out: TextIO, *, title: str, **values: Any) -> None:
    out.writelines(_environment().get_template(template).generate(title=title, **values))
