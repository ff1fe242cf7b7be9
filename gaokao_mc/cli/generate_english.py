"""`generate --kind first` and `generate --kind chain`."""

from itertools import chain
from pathlib import Path

from gaokao_mc.cli.common import Problems


def run(
    files: list[Path],
    *,
    kind: str,
    hops: int | None,
    count: int | None,
    seed: int | None,
    difficulty: str | None,
    format: str | None,
    output: Path | None,
) -> None:
    from gaokao_mc.generation.english.asker import Asker
    from gaokao_mc.reports.open_questions import WRITERS
    from gaokao_mc.reports.output import choose_format, open_output
    from gaokao_mc.reports.terminal import progress

    asker = Asker(kind, hops, count or 1, seed or 0, difficulty)
    form = choose_format(WRITERS, format, output, files)
    with Problems() as problems:
        outcomes = progress(asker.ask_files(files, problems), unit="passages")
        if first := next(outcomes, None):  # with nothing readable, an older output file is left as it is
            with open_output(form, output, files) as out:
                WRITERS[form](chain([first], outcomes), out)
