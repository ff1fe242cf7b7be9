"""Questions without options, for the terminal and as JSON."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TextIO

from gaokao_mc.generation.english.question import Outcome
from gaokao_mc.reports.output import write_json_list, write_jsonl
from gaokao_mc.reports.terminal import Screen, one_line


def _rows(outcomes: Iterable[Outcome]) -> Iterator[dict[str, Any]]:
    for outcome in outcomes:
        rows = [question.to_dict() for question in outcome.questions]
        for number, row in enumerate(rows or [{"question": None, "answer": None, "evidence": [], "hops": None}], 1):
            yield {
                "id": f"{outcome.id}-{number}",
                "source": outcome.id,
                "kind": outcome.kind,
                **row,
                "skipped": outcome.skipped,
            }


def _write_terminal(outcomes: Iterable[Outcome], out: TextIO) -> None:
    screen = Screen(out)
    for outcome in outcomes:
        screen.line((one_line(outcome.id), "bold"))
        if outcome.skipped:
            screen.paragraph((outcome.skipped, "yellow"), lead="   ")
            screen.line()
        for number, question in enumerate(outcome.questions, 1):
            lead = f"{number}. "
            indent = " " * len(lead)
            screen.paragraph((question.question, "bold"), lead=lead)
            screen.paragraph((question.answer, "green"), lead=f"{indent}Answer:   ")
            for place, piece in enumerate(question.evidence):
                screen.paragraph(piece.text, lead=indent + ("" if place else "Evidence:").ljust(10))
            difficulty = question.working.get("difficulty")
            rating = "" if difficulty is None else f" (difficulty {difficulty:.2f})"
            screen.line(f"{indent}Hops:     {question.hops}{rating}")
            screen.line()


WRITERS: dict[str, Callable[[Iterable[Outcome], TextIO], None]] = {
    "table": _write_terminal,
    "jsonl": lambda outcomes, out: write_jsonl(_rows(outcomes), out),
    "json": lambda outcomes, out: write_json_list(_rows(outcomes), out),
}
