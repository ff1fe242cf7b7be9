"""The formats of `ablate`."""

from collections.abc import Callable
from typing import TextIO

from gaokao_mc.evaluation.ablation import Ablation, Variant, letter
from gaokao_mc.reports import charts
from gaokao_mc.reports.accuracy import (
    PAIRED_HEADER,
    ROW_HEADER,
    notes,
    paired_cells,
    row_cells,
    unanswered_columns,
    write_figures_page,
)
from gaokao_mc.reports.explanation import DIMENSION_NAMES
from gaokao_mc.reports.output import write_json, write_jsonl
from gaokao_mc.reports.tables import Table, write_csv, write_markdown, write_terminal, write_xlsx


def _label(variant: Variant) -> str:
    return f"去掉 {variant.name[1:]}" if variant.kind == "dropped" else variant.name


def _legend(ablation: Ablation) -> str:
    full = next(row.variant for row in ablation.rows if row.variant.kind == "full")
    letters = "，".join(f"{letter(name)} {DIMENSION_NAMES.get(name, name)}" for name in full.dimensions)
    return f"{letters}。差值是在同一批题上比完整系统 {full.name} 高出的准确率。"


def _table(ablation: Ablation) -> Table:
    shown = unanswered_columns([ablation.full])
    counts = [getattr(ablation.full.overall, name) for name in shown]
    rows = [[_label(row.variant), *row_cells(row.row), *paired_cells(row.paired), *counts] for row in ablation.rows]
    remarks = [_legend(ablation), *notes([ablation.full]), ablation.full.signature]
    return Table("消融实验", ["维度", *ROW_HEADER, *PAIRED_HEADER, *shown.values()], rows, remarks)


def _write_html(ablation: Ablation, out: TextIO) -> None:
    bars = [charts.Bar.of(row.row, _label(row.variant), int(row.variant.kind == "full")) for row in ablation.rows]
    losses = [
        charts.Bar(_label(row.variant), row.paired.n, row.paired.difference, row.paired.low, row.paired.high)
        for row in ablation.rows
        if row.paired and row.variant.kind == "dropped"
    ]
    write_figures_page(
        "ablation.html",
        out,
        "消融实验",
        [ablation.full],
        figures=_table(ablation),
        legend=_legend(ablation),
        chart=charts.Intervals(bars, ablation.full.overall.chance),
        losses=charts.Intervals(losses, 0.0),
    )


def _write_jsonl(ablation: Ablation, out: TextIO) -> None:
    write_jsonl(({**row.to_dict(), "signature": ablation.full.signature} for row in ablation.rows), out)


WRITERS: dict[str, Callable[[Ablation, TextIO], None]] = {
    "table": lambda result, out: write_terminal([_table(result)], out),
    "json": lambda result, out: write_json(result.to_dict(), out),
    "jsonl": _write_jsonl,
    "csv": lambda result, out: write_csv(_table(result), out),
    "markdown": lambda result, out: write_markdown([_table(result)], out),
    "html": _write_html,
    "xlsx": lambda result, out: write_xlsx([_table(result)], out),
}
