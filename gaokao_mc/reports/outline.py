"""Outlines for the terminal, as JSON, as Markdown and as a page."""

from collections.abc import Callable, Iterable, Iterator
from typing import TextIO

from gaokao_mc.difficulty.outline import KINDS, Outline
from gaokao_mc.exam import Span
from gaokao_mc.reports.output import write_json_list, write_jsonl
from gaokao_mc.reports.tables import markdown_text
from gaokao_mc.reports.terminal import Screen, pad

QUESTIONS = {"what": "写了什么", "how": "怎么写的", "why": "为什么", "meaning": "有何意义"}
NOT_FOUND = "文中未找到明确的表述。"
_ALWAYS_SHOWN = ("what", "why", "meaning")
"""Each kind of finding under these is named even when the text lacks it."""


def _answer(outline: Outline, question: str) -> list[tuple[str, list[Span]]]:
    """The names of the findings, with their sentences."""
    findings = [(name, outline.findings.get(kind, [])) for kind, name in KINDS[question].items()]
    return [finding for finding in findings if finding[1] or question in _ALWAYS_SHOWN] or [("写法", [])]


def _write_terminal(outlines: Iterable[Outline], out: TextIO) -> None:
    screen = Screen(out)
    for outline in outlines:
        screen.paragraph((outline.id, "bold"))
        for question, title in QUESTIONS.items():
            screen.line((f"【{title}】", "cyan"))
            for name, spans in _answer(outline, question):
                for number, piece in enumerate([(span.text, "") for span in spans] or [(NOT_FOUND, "dim")]):
                    screen.paragraph(piece, lead=("  " + pad("" if number else name, 11) + "· ", "bold"))
        screen.line()


def _write_markdown(outlines: Iterable[Outline], out: TextIO) -> None:
    for outline in outlines:
        out.write(f"## {markdown_text(outline.id)}\n\n")
        for question, title in QUESTIONS.items():
            out.write(f"### {title}\n\n")
            for name, spans in _answer(outline, question):
                quotes = [f"> {markdown_text(span.text)}" for span in spans] or [NOT_FOUND]
                out.write("\n\n".join([f"**{name}**", *quotes]) + "\n\n")


def _pieces(outline: Outline) -> Iterator[tuple[str, int | None, str]]:
    """The whole text. A quoted sentence comes with its start, and the first question that it answers."""
    quoted: dict[Span, str] = {}
    for question in ("what", "meaning", "why", "how"):
        for kind in KINDS[question]:
            quoted = dict.fromkeys(outline.findings.get(kind, ()), question) | quoted
    end = 0
    for span in sorted(quoted, key=lambda span: span.start):
        yield outline.text[end : span.start], None, ""
        yield span.text, span.start, quoted[span]
        end = span.end
    yield outline.text[end:], None, ""


def _write_html(outlines: Iterable[Outline], out: TextIO) -> None:
    from gaokao_mc.reports.page import write_page

    values = {"questions": QUESTIONS, "answer": _answer, "pieces": _pieces, "not_found": NOT_FOUND}
    write_page("outline.html", out, title="文章提纲", outlines=outlines, **values)


WRITERS: dict[str, Callable[[Iterable[Outline], TextIO], None]] = {
    "table": _write_terminal,
    "jsonl": lambda outlines, out: write_jsonl(map(Outline.to_dict, outlines), out),
    "json": lambda outlines, out: write_json_list(map(Outline.to_dict, outlines), out),
    "markdown": _write_markdown,
    "html": _write_html,
}
