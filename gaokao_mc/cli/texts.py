"""The input of `difficulty` and `outline`."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from gaokao_mc.cli.common import Problems
from gaokao_mc.errors import GaokaoError

if TYPE_CHECKING:
    from gaokao_mc.difficulty.reading import Reading
    from gaokao_mc.formats import Passage


def read_texts(files: list[Path], problems: Problems) -> Iterator[tuple[Passage, Reading]]:
    """The Chinese and English passages as a stream. With none, nothing is to be written."""
    from gaokao_mc.difficulty.reading import Reading, UnreadableText
    from gaokao_mc.formats import iter_passages

    def readable() -> Iterator[tuple[Passage, Reading]]:
        for passage in iter_passages(files, on_problem=problems):
            try:
                yield passage, Reading(passage.text)
            except UnreadableText as error:
                problems(GaokaoError(f"{passage.id}: {error}"))

    texts = readable()
    if not (first := next(texts, None)):
        raise typer.Exit(1) if problems.count else GaokaoError("found no text")
    return chain([first], texts)
