"""The formats of `solve` and `explain`. All but the page and the Word file are written as the verdicts arrive."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, TextIO

from gaokao_mc.evaluation.keys import suspicion
from gaokao_mc.reports.explanation import DIMENSION_NAMES, Explanation, Run
from gaokao_mc.reports.output import write_json_list, write_jsonl
from gaokao_mc.reports.paper import Paper
from gaokao_mc.reports.tables import (
    Cell,
    Percent,
    Table,
    print_table,
    write_csv,
    write_markdown,
    write_terminal,
    write_xlsx,
)
from gaokao_mc.reports.terminal import Piece, Screen, one_line

_STYLES = {"added": "bold red", "changed": "bold yellow", "dropped": "bold cyan"}


def _records(paper: Paper) -> Iterator[dict[str, Any]]:
    for one in paper:
        record = one.verdict.to_dict()
        if paper.checks_keys:
            level = suspicion(one.verdict)
            record |= {"suspicion": None if level is None else round(level, 4), "disputed": one.is_disputed}
        yield record


def _sheet_row(one: Explanation) -> list[Cell]:
    verdict = one.verdict
    confidence = None if verdict.confidence is None else Percent(verdict.confidence)
    return [verdict.id, verdict.answer, confidence, *([one.key] if one.checks_key else []), one.status]


def _sheet(paper: Paper) -> Table:
    header = (
        ["题号", "程序答案", "置信度", "参考答案", "备注"] if paper.checks_keys else ["题号", "答案", "置信度", "备注"]
    )
    return Table("答案", header, map(_sheet_row, paper), paper.summary())


def _full_row(one: Explanation) -> list[Cell]:
    options = one.options
    return [
        *_sheet_row(one),
        *([suspicion(one.verdict)] if one.checks_key else []),
        one.verdict.question.stem,
        "\n".join(f"{option.judged.label}. {option.judged.text}" for option in options),
        "\n".join(one.lines()),
        "\n".join(f"{option.judged.label}项：{option.quotation}" for option in options if option.quotation),
    ]


def _full_table(paper: Paper) -> Table:
    header = [*_sheet(paper).header, *(["可疑度"] if paper.checks_keys else []), "题干", "选项", "解析", "原文依据"]
    return Table("答案与解析", header, map(_full_row, paper), paper.summary())


def _with_disputes(table: Table, paper: Paper) -> Iterator[Table]:
    yield table
    yield from paper.disputes()


def _print_explanation(one: Explanation, screen: Screen) -> None:
    def pieces(runs: list[Run]) -> Iterator[Piece]:
        for mark, alike in groupby(runs, lambda run: run.mark):
            text = "".join(run.text for run in alike)
            yield screen.mark(text, _STYLES[mark]) if mark else text

    verdict = one.verdict
    screen.paragraph((verdict.id, "bold"), "  ", (verdict.question.stem, "bold"))
    if one.answer:
        agrees = verdict.confidence is not None and one.answer == verdict.answer
        rating = f"（{'程序的判断相同，' if one.key else ''}置信度 {verdict.confidence:.0%}）" if agrees else ""
        screen.paragraph((f"{'参考答案' if one.key else '答案'}：{one.answer}", "bold green"), rating, lead="  ")
    if one.caution:
        screen.paragraph((one.caution, "yellow"), lead="  ")
    for option in one.options if verdict.answer else ():
        judged = option.judged
        sign, style = ("×", "red") if judged.error else ("√", "green")
        screen.paragraph(*pieces(option.runs), lead=(f"  {sign} {one_line(judged.label)}. ", style))
        for quote in option.quotes:
            screen.paragraph(*pieces(quote), lead=("       原文：", "dim"))
        if judged.error:
            screen.paragraph(option.sentence, lead=(f"       {option.error_name}：", "red"))
    screen.line()


def _write_screen(paper: Paper, out: TextIO) -> None:
    if not paper.checks_keys:
        return write_terminal([_sheet(paper)], out)
    screen = Screen(out)
    for one in paper:
        _print_explanation(one, screen)
    legend = "与原文不同的字词"
    coloured = ("标色的是", legend, "：", ("增添", _STYLES["added"]), "、", ("改换", _STYLES["changed"]), "、")
    screen.paragraph(
        *((*coloured, ("略去", _STYLES["dropped"]), "。") if screen.coloured else (f"【】内是选项{legend}。",))
    )
    screen.paragraph(*paper.summary())
    for table in paper.disputes():
        screen.line()
        screen.paragraph((table.title, "bold"))
        print_table(table, screen)
    return None


def _write_markdown(paper: Paper, out: TextIO) -> None:
    write_markdown(_with_disputes(_full_table(paper) if paper.checks_keys else _sheet(paper), paper), out)


def write_html(paper: Paper, out: TextIO) -> None:
    from gaokao_mc.reports.page import write_page

    sections = paper.sections()
    write_page("paper.html", out, title=paper.title, paper=paper, sections=sections, names=DIMENSION_NAMES)


def write_docx(paper: Paper, out: TextIO) -> None:
    from gaokao_mc.reports.word import build_document

    build_document(paper).save(out.buffer)


WRITERS: dict[str, Callable[[Paper, TextIO], None]] = {
    "table": _write_screen,
    "jsonl": lambda paper, out: write_jsonl(_records(paper), out),
    "json": lambda paper, out: write_json_list(_records(paper), out),
    "csv": lambda paper, out: write_csv(_full_table(paper), out),
    "markdown": _write_markdown,
    "html": write_html,
    "docx": write_docx,
    "xlsx": lambda paper, out: write_xlsx(_with_disputes(_full_table(paper), paper), out),
}
