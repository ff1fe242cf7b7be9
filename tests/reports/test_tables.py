import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from gaokao_mc import write_report
from gaokao_mc.errors import UsageError
from gaokao_mc.reports.output import choose_format, open_output
from gaokao_mc.reports.tables import Percent, Table, write_csv, write_markdown, write_terminal, write_xlsx
from gaokao_mc.reports.terminal import Screen
from gaokao_mc.reports.verdicts import WRITERS

AWKWARD = Table("表", ["文", "数"], [["=1+1", Percent(0.25)], ["1-2", -0.5], ["甲|<b>\n乙\x1b", None], ["#N/A", 3]])


def written(writer, value):
    out = io.StringIO()
    writer(value, out)
    return out.getvalue()


def test_columns_align():
    table = Table("", ["省份", "题数", "率"], [["全国Ⅰ", 7, Percent(0.5)], ["a", 1200, Percent(1)], ["黑龙江", 3, 0.1]])
    assert len({cell_len(line) for line in written(write_terminal, [table]).splitlines()}) == 1


@given(st.text("文字a1，。“”", min_size=1, max_size=400))
def test_wrapping_fits_and_loses_nothing(text):
    lines = written(lambda value, out: Screen(out).paragraph(value, lead="甲："), text).splitlines()
    assert "".join(line.strip() for line in lines) == "甲：" + text
    assert max(map(cell_len, lines)) <= Screen(io.StringIO()).width


def test_no_line_begins_with_a_comma():
    lines = written(lambda value, out: Screen(out).paragraph(value), "文字，" * 200).splitlines()
    assert len(lines) > 5 and not any(line.startswith("，") for line in lines)


def test_text_stays_text_in_a_terminal_and_markdown():
    assert "\x1b" not in written(write_terminal, [AWKWARD])
    assert r"| 甲\|\<b\><br>乙  |" in written(write_markdown, [AWKWARD])


def test_text_stays_text_in_csv(tmp_path):
    with open_output("csv", tmp_path / "x.csv") as out:
        write_csv(AWKWARD, out)
    text = (tmp_path / "x.csv").read_bytes().decode()
    assert list(csv.reader(io.StringIO(text)))[:3] == [["\ufeff文", "数"], ["'=1+1", "0.25"], ["1-2\t", "-0.5"]]


def test_text_stays_text_in_excel(tmp_path):
    with open_output("xlsx", tmp_path / "x.xlsx") as out:
        write_xlsx([AWKWARD], out)
    sheet = openpyxl.load_workbook(tmp_path / "x.xlsx").active
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert (sheet["A2"].value, sheet["B2"].value, sheet["B2"].number_format) == ("=1+1", 0.25, "0.0%")


def test_a_workbook_has_a_row_a_question_and_the_disputes(tmp_path, disputed_verdicts):
    write_report(disputed_verdicts, tmp_path / "x.xlsx")
    questions, disputes, _ = openpyxl.load_workbook(tmp_path / "x.xlsx")
    ids = [verdict.id for verdict in disputed_verdicts]
    assert [cell.value for cell in questions["A"][1:]] == ids
    assert [cell.value for cell in disputes["A"][1:]] == [ids[4], ids[1]]


def test_disputes_reach_the_terminal_and_json(capsys, disputed_verdicts):
    write_report(disputed_verdicts)
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()[-2:]] == ["gazetteer-2", "heat-2"]
    write_report(disputed_verdicts, format="json")
    assert [row["id"] for row in json.loads(capsys.readouterr().out) if row["disputed"]] == ["heat-2", "gazetteer-2"]


@pytest.mark.parametrize(
    ("given_format", "name", "expected"),
    [(None, None, "table"), (None, "x.MD", "markdown"), ("jsonl", "x.txt", "jsonl"), ("csv", "x", "csv")],
)
def test_choosing_a_format(tmp_path, given_format, name, expected):
    assert choose_format(WRITERS, given_format, name and tmp_path / name) == expected


@pytest.mark.parametrize(("given_format", "name"), [(None, "x.pdf"), ("json", "x.docx"), ("xlsx", None), ("xml", None)])
def test_a_format_that_cannot_be_met(tmp_path, given_format, name):
    with pytest.raises(UsageError):
        choose_format(WRITERS, given_format, name and tmp_path / name)
