"""The formats of `generate`: the exam format, and the page and Word file of `explain`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TextIO

from gaokao_mc.exam import Question
from gaokao_mc.generation.writer import Written
from gaokao_mc.reports import exams, verdicts
from gaokao_mc.reports.explanation import Explanation
from gaokao_mc.reports.output import write_json_list, write_jsonl
from gaokao_mc.reports.paper import Paper
from gaokao_mc.reports.terminal import Piece, Screen

_LEVEL_NAMES = {"easy": "易", "medium": "中", "hard": "难"}


@dataclass(frozen=True)
class NewPaper:
    written: Iterable[Written]
    title: str
    with_answers: bool = True

    def questions(self) -> Iterator[Question]:
        return (
            one.question if self.with_answers else replace(one.question, answer=None, fields={}) for one in self.written
        )

    def rows(self) -> Iterator[dict[str, Any]]:
        return (one.to_dict() for one in (self.written if self.with_answers else self.questions()))

    def paper(self) -> Paper:
        title = self.title + "（解析版）" * self.with_answers
        return Paper((one.verdict for one in self.written), title, with_answers=self.with_answers)


def _print_notes(one: Written, screen: Screen) -> None:
    chance = "" if one.chance is None else f"，预计答对率 {one.chance:.0%}"
    screen.paragraph(
        (f"答案：{one.question.answer}", "bold green"), f"（难度：{_LEVEL_NAMES[one.difficulty]}{chance}）", lead="  "
    )
    for option in Explanation(one.verdict).options:
        fault: list[Piece] = [(f"{option.error_name}。", "red"), option.sentence] if option.judged.error else []
        screen.paragraph(*fault, (f"原文：{option.quotation}", "dim"), lead=f"  {option.judged.label}项 ")


def _write_screen(new: NewPaper, out: TextIO) -> None:
    screen = Screen(out)
    for one in new.written:
        question = one.question
        screen.paragraph((question.id, "bold"), "  ", (question.stem, "bold"))
        for label, text in zip(question.labels, question.options, strict=True):
            screen.paragraph(text, lead=f"  {label}. ")
        if new.with_answers:
            _print_notes(one, screen)
        screen.line()


WRITERS: dict[str, Callable[[NewPaper, TextIO], None]] = {
    "table": _write_screen,
    "jsonl": lambda new, out: write_jsonl(new.rows(), out),
    "json": lambda new, out: write_json_list(new.rows(), out),
    "csv": lambda new, out: exams.WRITERS["csv"](new.questions(), out),
    "xlsx": lambda new, out: exams.WRITERS["xlsx"](new.questions(), out),
    "html": lambda new, out: verdicts.write_html(new.paper(), out),
    "docx": lambda new, out: verdicts.write_docx(new.paper(), out),
}
