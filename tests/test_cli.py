import csv
import io
import json
import os
import subprocess
import sys
from itertools import repeat

import pytest
from typer.testing import CliRunner

from gaokao_mc.cli.app import app
from gaokao_mc.reports import ablation, accuracy, verdicts
from gaokao_mc.reports.paper import Paper


def invoke(command, *arguments):
    return CliRunner().invoke(app, [command, "--engine", "vote", *map(str, arguments)], catch_exceptions=False)


def run(*arguments, python=(), stdout=subprocess.PIPE, **environment):
    command = [sys.executable, *python, "-m", "gaokao_mc", *map(str, arguments), "--engine", "vote"]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment)


def write_exam(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def mixed_exam(tmp_path, sample_questions):
    """A keyed question and its repeat, one without a key, and one that is not a reading question."""
    first, second = (question.to_dict() for question in sample_questions[:2])
    other = {**second, "id": "sounds", "stem": "下列词语中加点字的读音全都正确的一组是"}
    return write_exam(tmp_path / "mixed.jsonl", [first, {**first, "id": "again"}, {**second, "answer": None}, other])


@pytest.mark.parametrize(
    ("command", "form"),
    [
        (command, form)
        for command, report in {"explain": verdicts, "evaluate": accuracy, "ablate": ablation}.items()
        for form in report.WRITERS
    ],
)
def test_every_format_shows_what_was_skipped(tmp_path, mixed_exam, command, form):
    output = tmp_path / f"out.{form}"
    assert invoke(command, mixed_exam, "-o", output).exit_code == 0
    if form in ("docx", "xlsx"):
        assert output.read_bytes().startswith(b"PK")
    else:
        assert any(word in output.read_text("utf-8") for word in ("未作答", '"skipped": 1', "字音字形题"))


def test_solve_writes_the_librarys_verdicts(sample_path, sample_questions, vote_solver):
    expected = json.loads(json.dumps([verdict.to_dict() for verdict in vote_solver.solve(sample_questions)]))
    assert list(map(json.loads, invoke("solve", sample_path, "--format", "jsonl").stdout.splitlines())) == expected
    sheet = invoke("solve", sample_path).stdout.splitlines()[1 : 1 + len(expected)]
    assert [line.split()[:2] for line in sheet] == [[row["id"], row["answer"]] for row in expected]


def test_explain_follows_the_key(sample_path):
    for row in json.loads(invoke("explain", sample_path, "--format", "json").stdout):
        wrong = "".join(option["label"] for option in row["options"] if option["error"])
        right = "".join(option["label"] for option in row["options"] if not option["error"])
        assert row["key"] in (wrong, right) and 0 <= row["suspicion"] <= 1


def test_evaluate_compares_engines(mixed_exam):
    result = json.loads(invoke("evaluate", mixed_exam, "--engine", "ds", "--format", "json").stdout)
    assert [result["overall"][name] for name in ("n", "skipped", "unkeyed")] == [2, 1, 1]
    assert [engine["engine"] for engine in result["engines"]] == ["vote", "ds"]
    assert result["comparisons"][0]["n"] == 2 and result["repeats"] == [["heat-1", "again"]]
    assert "heat-1 = again" in invoke("evaluate", mixed_exam).stdout


def test_evaluate_names_an_unknown_field(sample_path):
    assert "no question has the field 'provence'" in invoke("evaluate", sample_path, "--by", "provence").stderr


@pytest.mark.parametrize("command", ["evaluate", "ablate"])
def test_without_keys_there_is_no_accuracy(tmp_path, sample_questions, command):
    exam = write_exam(tmp_path / "x.jsonl", [{**sample_questions[0].to_dict(), "answer": None}])
    result = invoke(command, exam, "-o", tmp_path / "x.html")
    assert result.exit_code == 1 and "--keys" in result.stderr


def test_a_bad_row_costs_nothing_else(tmp_path, sample_questions):
    exam = write_exam(tmp_path / "x.jsonl", [{"stem": "残缺"}, sample_questions[0].to_dict()])
    result = invoke("solve", exam, "--format", "json")
    assert (result.exit_code, len(json.loads(result.stdout))) == (1, 1) and "line 1" in result.stderr


def test_an_unread_exam_leaves_an_old_report(tmp_path):
    (tmp_path / "old.html").write_text("old")
    assert invoke("solve", tmp_path / "missing.txt", "-o", tmp_path / "old.html").exit_code == 1
    assert (tmp_path / "old.html").read_text() == "old"


def test_wrong_usage_is_status_2_and_spares_the_input(mixed_exam):
    before = mixed_exam.read_bytes()
    result = run("solve", mixed_exam, "-o", mixed_exam)
    assert result.returncode == 2 and b"Traceback" not in result.stderr and mixed_exam.read_bytes() == before


def test_a_gbk_console(tmp_path, sample_questions):
    exam = write_exam(tmp_path / "x.jsonl", [{**sample_questions[0].to_dict(), "id": "𠀀😀"}])
    result = run("solve", exam, "--format", "jsonl", python=["-X", "importtime"], PYTHONIOENCODING="gbk")
    assert json.loads(result.stdout)["id"] == "𠀀😀" and b"pandas" not in result.stderr
    text = run("explain", exam, PYTHONIOENCODING="gbk", NO_COLOR="1", FORCE_COLOR="1").stdout.decode("gbk")
    assert "原文：" in text and "【" in text and "\x1b" not in text and text.count("?") == 2


def test_csv_redirected_to_a_file_opens_in_excel(tmp_path, sample_path):
    with (tmp_path / "x.csv").open("wb") as file:
        run("solve", sample_path, "--format", "csv", stdout=file, PYTHONIOENCODING="gbk")
    rows = list(csv.reader(io.StringIO((tmp_path / "x.csv").read_bytes().decode())))
    assert rows[0][0] == "\ufeff题号" and len(rows) == 10


@pytest.mark.parametrize("form", ["table", "jsonl", "json", "csv", "markdown"])
@pytest.mark.parametrize("checks_keys", [False, True])
def test_output_keeps_up_with_the_verdicts(vote_solver, sample_questions, form, checks_keys):
    out, verdict = io.StringIO(), vote_solver.solve(sample_questions[0])

    def stream():
        yield from repeat(verdict, 50)
        assert out.getvalue().count(verdict.id) >= 40

    verdicts.WRITERS[form](Paper(stream(), checks_keys=checks_keys), out)
    assert out.getvalue().count(verdict.id) == 50
