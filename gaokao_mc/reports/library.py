"""`write_report`: the commands' `-o`, for Python callers."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TextIO

from gaokao_mc.evaluation.ablation import Ablation
from gaokao_mc.evaluation.accuracy import Evaluation
from gaokao_mc.exam import Verdict
from gaokao_mc.reports import ablation, accuracy, verdicts
from gaokao_mc.reports.output import choose_format, open_output
from gaokao_mc.reports.paper import Paper
from gaokao_mc.text.stem import read_stem


def _explains_other_key(verdict: Verdict) -> bool:
    negative = read_stem(verdict.question.stem).negative
    explained = "".join(option.label for option in verdict.options if bool(option.error) == negative)
    return explained == verdict.key != verdict.answer


def write_report(
    result: Verdict | Iterable[Verdict] | Evaluation | Iterable[Evaluation] | Ablation,
    path: str | Path | None = None,
    format: str | None = None,
    *,
    title: str = Paper.title,
) -> None:
    """Write to `path`, in the format of its extension, or to standard output. `title` heads a paper.

    Verdicts are written as by `solve` or, if they explain keys that differ from their answers, as by `explain`.
    """
    writers: Mapping[str, Callable[[Any, TextIO], None]]
    content: Any
    if isinstance(result, Ablation):
        writers, content = ablation.WRITERS, result
    else:
        items: list[Any] = [result] if isinstance(result, Verdict | Evaluation) else list(result)
        if items and isinstance(items[0], Evaluation):
            writers, content = accuracy.WRITERS, items
        else:
            writers, content = verdicts.WRITERS, Paper(items, title, any(map(_explains_other_key, items)))
    form = choose_format(writers, format, path)
    with open_output(form, path) as out:
        writers[form](content, out)
