"""The formats of `evaluate`. A result is one evaluation for each engine; the first is the others' baseline."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from itertools import combinations
from typing import Any, TextIO

from gaokao_mc.evaluation.accuracy import Evaluation, Paired, Row
from gaokao_mc.reports import charts
from gaokao_mc.reports.explanation import DIMENSION_NAMES, Explanation
from gaokao_mc.reports.output import write_json, write_jsonl
from gaokao_mc.reports.paper import Section
from gaokao_mc.reports.tables import Cell, Percent, Table, write_csv, write_markdown, write_terminal, write_xlsx

ROW_HEADER = ["题数", "答对", "准确率", "95%下限", "95%上限"]
PAIRED_HEADER = ["差值", "差值下限", "差值上限", "p值"]
_FIELD_NAMES = {"province": "省份", "year": "年份"}
_UNCOUNTED = {"skipped": "未作答", "unkeyed": "无答案", "failed": "失败"}
_MOST_LISTED = 5


def percents(*values: float | None) -> list[Cell]:
    return [None if value is None else Percent(value) for value in values]


def row_cells(row: Row) -> list[Cell]:
    return [row.n, row.correct, *percents(row.accuracy, row.low, row.high)]


def paired_cells(paired: Paired | None) -> list[Cell]:
    return [*percents(paired.difference, paired.low, paired.high), paired.p] if paired else [None] * len(PAIRED_HEADER)


def unanswered_columns(evaluations: Sequence[Evaluation]) -> dict[str, str]:
    """The headers, by field of `Row`, of those counts that are not all 0."""
    return {name: text for name, text in _UNCOUNTED.items() if any(getattr(one.overall, name) for one in evaluations)}


def _account(evaluation: Evaluation) -> str:
    row, reasons = evaluation.overall, evaluation.outcomes.reason.dropna().value_counts()
    failed = f"（其中作答失败 {row.failed} 题，算作答错）" if row.failed else ""
    listed = "；".join(f"{reason}（{count} 题）" for reason, count in reasons.head(_MOST_LISTED).items())
    return (
        f"读入 {len(evaluation.outcomes)} 题，计入准确率 {row.n} 题{failed}；"
        f"未作答 {row.skipped} 题、没有参考答案 {row.unkeyed} 题，不计入。"
    ) + (f"未能作答的原因：{listed}{'等' * (len(reasons) > _MOST_LISTED)}。" if listed else "")


def notes(evaluations: Sequence[Evaluation]) -> Iterator[str]:
    """Everything that the accuracy leaves out or counts twice."""
    accounts = [_account(evaluation) for evaluation in evaluations]
    if len(set(accounts)) == 1:
        yield accounts[0]
    else:
        yield from (f"{one.engine}：{account}" for one, account in zip(evaluations, accounts, strict=True))
    if repeats := evaluations[0].repeats:
        listed = "；".join(" = ".join(ids[:3]) for ids in repeats[:_MOST_LISTED])
        extra = sum(len(ids) - 1 for ids in repeats)
        yield f"有 {extra} 题与前面的题重复，均已计入：{listed}{' 等' if len(repeats) > _MOST_LISTED else ''}。"
    yield "区间按文章聚类计算。"


def signatures(evaluations: Sequence[Evaluation]) -> list[str]:
    return [evaluation.signature for evaluation in evaluations]


def _field_name(evaluation: Evaluation) -> str:
    return " / ".join(_FIELD_NAMES.get(name, name) for name in evaluation.by) or "分组"


def _rows_by_group(evaluations: Sequence[Evaluation]) -> Iterator[tuple[str, int, Row]]:
    """Each row with its label and the number of its evaluation."""
    for place, rows in enumerate(zip(*([one.overall, *one.groups] for one in evaluations), strict=True)):
        yield from ((row.name if place else "总体", number, row) for number, row in enumerate(rows))


def _accuracy_table(evaluations: Sequence[Evaluation]) -> Table:
    several = len(evaluations) > 1
    shown = unanswered_columns(evaluations)
    header = [
        _field_name(evaluations[0]),
        *(["引擎"] * several),
        *ROW_HEADER,
        "随机水平",
        *shown.values(),
    ]
    rows = [
        [
            label,
            *([evaluations[number].engine] * several),
            *row_cells(row),
            *percents(row.chance),
            *(getattr(row, name) for name in shown),
        ]
        for label, number, row in _rows_by_group(evaluations)
    ]
    return Table("准确率", header, rows, [*notes(evaluations), *signatures(evaluations)])


def _comparisons(evaluations: Sequence[Evaluation]) -> list[tuple[str, str, Paired]]:
    return [(later.engine, first.engine, later.against(first)) for first, later in combinations(evaluations, 2)]


def _tables(evaluations: Sequence[Evaluation]) -> list[Table]:
    rows = [
        [a, b, paired.n, paired.won, paired.lost, *paired_cells(paired)] for a, b, paired in _comparisons(evaluations)
    ]
    header = ["引擎", "对照", "题数", "多对", "多错", *PAIRED_HEADER]
    note = "差值是在同一批题上比对照高出的准确率；p 值来自以文章为单位的配对检验。"
    return [_accuracy_table(evaluations), *([Table("引擎对比", header, rows, [note])] if rows else [])]


def _document(evaluations: Sequence[Evaluation]) -> dict[str, Any]:
    if len(evaluations) == 1:
        return evaluations[0].to_dict()
    engines = [{"engine": evaluation.engine, **evaluation.to_dict()} for evaluation in evaluations]
    comparisons = [{"engine": a, "baseline": b, **asdict(paired)} for a, b, paired in _comparisons(evaluations)]
    return {**evaluations[0].to_dict(), "engines": engines, "comparisons": comparisons}


def _records(evaluations: Sequence[Evaluation]) -> Iterator[dict[str, Any]]:
    for evaluation in evaluations:
        for row in (evaluation.overall, *evaluation.groups):
            yield {**asdict(row), "engine": evaluation.engine, "signature": evaluation.signature}


def write_figures_page(
    template: str, out: TextIO, title: str, evaluations: Sequence[Evaluation], **values: Any
) -> None:
    """A page that ends with the accuracy by share answered and the misses, whose passages are each held once."""
    from gaokao_mc.reports.page import write_page

    passages: dict[str, list[tuple[int, Explanation]]] = {}
    misses = []
    for evaluation in evaluations:
        surest_first = sorted(evaluation.misses, key=lambda verdict: -(verdict.confidence or 0))
        misses.append([(number, Explanation(verdict, True)) for number, verdict in enumerate(surest_first, 1)])
        for entry in misses[-1]:
            passages.setdefault(entry[1].verdict.question.passage, []).append(entry)
    write_page(
        template,
        out,
        title=title,
        evaluations=evaluations,
        notes=list(notes(evaluations)),
        curves=[charts.Curve.of(evaluation.engine, evaluation.coverage) for evaluation in evaluations],
        misses=misses,
        passages={text: (i, Section(text, entries)) for i, (text, entries) in enumerate(passages.items())},
        names=DIMENSION_NAMES,
        **values,
    )


def _write_html(evaluations: Sequence[Evaluation], out: TextIO) -> None:
    bars = [charts.Bar.of(row, label, number) for label, number, row in _rows_by_group(evaluations)]
    chart = charts.Intervals(bars, evaluations[0].overall.chance)
    field = _field_name(evaluations[0])
    write_figures_page(
        "evaluation.html", out, "评测报告", evaluations, tables=_tables(evaluations), chart=chart, field=field
    )


WRITERS: dict[str, Callable[[Sequence[Evaluation], TextIO], None]] = {
    "table": lambda result, out: write_terminal(_tables(result), out),
    "json": lambda result, out: write_json(_document(result), out),
    "jsonl": lambda result, out: write_jsonl(_records(result), out),
    "csv": lambda result, out: write_csv(_accuracy_table(result), out),
    "markdown": lambda result, out: write_markdown(_tables(result), out),
    "html": _write_html,
    "xlsx": lambda result, out: write_xlsx(_tables(result), out),
}
