"""Ratings for the terminal, as JSON, as tables and as a page."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TextIO

from gaokao_mc.difficulty.measures import GROUPS, NAMES
from gaokao_mc.difficulty.rating import Rating, Stretch
from gaokao_mc.reports import difficulty_drawing
from gaokao_mc.reports.output import write_json_list, write_jsonl
from gaokao_mc.reports.tables import Cell, Table, print_table, write_csv, write_markdown, write_xlsx
from gaokao_mc.reports.terminal import Screen

SCALE = "难度指数即适读年级：1–6 为小学，7–9 为初中，10–12 为高中；英文按母语读者计。"
_REFERENCES = {"zh": "高考选文", "en": "英语分级选文（CLEAR）"}
_UNITS = {"zh": "字", "en": "词"}
_HARDEST_SHOWN, _QUOTED_CHARACTERS, _STEM_CHARACTERS = 3, 120, 30


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "……"


def _headline(rating: Rating) -> str:
    size = f"全文 {rating.measures['length']:.0f} {_UNITS[rating.language]}"
    place = f"难于 {rating.percentiles['difficulty']}% 的{_REFERENCES[rating.language]}"
    return f"{size}，{place}。" + "文本太短，结果不可靠。" * rating.too_short


def _measures(rating: Rating) -> Table:
    rows = [
        [group, label, int(value) if value and name in ("length", "senses") else value, rating.percentiles[name]]
        for group, labels in GROUPS.items()
        for name, label in labels.items()
        if (value := rating.measures.get(name)) is not None
    ]
    return Table(f"{rating.id}：各项指标", ["类别", "指标", "数值", "百分位"], rows)


def _questions(ratings: Iterable[Rating]) -> Table:
    rows: list[list[Cell]] = [
        [
            question.id,
            question.difficulty,
            question.margin,
            None if question.evidence_spread is None else round(question.evidence_spread),
            question.evidence_sentences,
            question.skipped or _shortened(question.stem, _STEM_CHARACTERS),
        ]
        for rating in ratings
        for question in rating.questions
    ]
    return Table("题目", ["题目", "难度（0–1）", "领先幅度", "依据分散度（字）", "依据句数", "题干"], rows)


def _comparison(ratings: Iterable[Rating], measures: Sequence[str] = ()) -> Table:
    rows = (
        [
            rating.id,
            rating.language,
            rating.difficulty,
            rating.level + "（文本太短）" * rating.too_short,
            rating.percentiles["difficulty"],
            *(rating.measures.get(name) for name in measures),
        ]
        for rating in ratings
    )
    return Table("难度一览", ["文本", "语言", "难度指数", "学段", "百分位", *measures], rows, [SCALE])


def _hardest(rating: Rating) -> list[tuple[Stretch, str]]:
    stretches = sorted(rating.hard_stretches, key=lambda stretch: -stretch.difficulty)[:_HARDEST_SHOWN]
    return [(s, _shortened(rating.text[s.start : s.end], _QUOTED_CHARACTERS)) for s in stretches]


def _write_terminal(ratings: Iterable[Rating], out: TextIO) -> None:
    screen, overview = Screen(out), list[Sequence[Cell]]()
    for rating in ratings:
        overview += _comparison([rating]).rows
        screen.paragraph((f"{rating.id}  难度指数 {rating.difficulty:.1f}（{rating.level}）", "bold"))
        screen.paragraph(_headline(rating))
        screen.line()
        print_table(_measures(rating), screen)
        screen.line()
        for stretch, text in _hardest(rating):
            screen.paragraph(text, lead=(f"难点 {stretch.difficulty:4.1f}  ", "yellow"))
        if rating.questions:
            screen.line()
            print_table(_questions([rating]), screen)
        screen.line()
    if len(overview) > 1:
        print_table(Table("", _comparison([]).header, overview), screen)
    screen.paragraph((SCALE, "dim"))


def _tables(ratings: Sequence[Rating], measures: Sequence[str] = ()) -> Iterator[Table]:
    yield _comparison(ratings, measures)
    if any(rating.questions for rating in ratings):
        yield _questions(ratings)
    if not measures:
        yield from map(_measures, ratings)


def _write_html(ratings: Iterable[Rating], out: TextIO) -> None:
    from gaokao_mc.reports.page import write_page

    parts = {"headline": _headline, "measures": _measures, "questions": _questions}
    write_page(
        "difficulty.html", out, title="难度报告", ratings=list(ratings), scale=SCALE, draw=difficulty_drawing, **parts
    )


WRITERS: dict[str, Callable[[Iterable[Rating], TextIO], None]] = {
    "table": _write_terminal,
    "jsonl": lambda ratings, out: write_jsonl(map(Rating.to_dict, ratings), out),
    "json": lambda ratings, out: write_json_list(map(Rating.to_dict, ratings), out),
    "csv": lambda ratings, out: write_csv(_comparison(ratings, NAMES), out),
    "markdown": lambda ratings, out: write_markdown(_tables(list(ratings)), out),
    "html": _write_html,
    "xlsx": lambda ratings, out: write_xlsx(_tables(list(ratings), NAMES), out),
}
