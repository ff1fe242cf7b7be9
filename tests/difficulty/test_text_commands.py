import json
import shutil

import pytest
from typer.testing import CliRunner

from gaokao_mc.cli.app import app
from gaokao_mc.difficulty import rater as rater_module
from gaokao_mc.reports import difficulty, outline

MARKUP = "<b>标记</b>也只是文字。"


@pytest.fixture(autouse=True)
def loaded_once(monkeypatch, rater):
    monkeypatch.setattr(rater_module, "Rater", lambda *_: rater)


@pytest.fixture
def texts(tmp_path, essay, easy, hard):
    path = tmp_path / "texts.jsonl"
    rows = [{"id": "essay", "passage": essay}, {"id": "mixed", "passage": easy + hard + MARKUP}]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def invoke(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    ("command", "form"),
    [
        (report.__name__.split(".")[-1], form)
        for report in (difficulty, outline)
        for form in report.WRITERS
        if form != "xlsx"
    ],
)
def test_every_format_has_every_text(texts, command, form):
    result = invoke(command, texts, "--format", form)
    assert result.exit_code == 0
    assert "essay" in result.stdout
    assert "mixed" in result.stdout


def test_workbook(texts, tmp_path):
    from openpyxl import load_workbook

    invoke("difficulty", texts, "-o", tmp_path / "out.xlsx")
    written = [row[2] for row in load_workbook(tmp_path / "out.xlsx").active.iter_rows(min_row=2, values_only=True)]
    assert written == [row["difficulty"] for row in rows(invoke("difficulty", texts, "--format", "jsonl"))]


def test_questions_are_rated_unless_declined(tmp_path, sample_questions):
    path = tmp_path / "exam.jsonl"
    path.write_text(json.dumps(sample_questions[0].to_dict()))
    (row,) = rows(invoke("difficulty", path, "--format", "jsonl"))
    assert [question["id"] for question in row["questions"]] == [sample_questions[0].id]
    assert "依据分散度" in invoke("difficulty", path).stdout
    assert rows(invoke("difficulty", path, "--format", "jsonl", "--no-questions"))[0]["questions"] == []


@pytest.mark.parametrize("command", ["difficulty", "outline"])
def test_a_text_in_another_language_costs_only_itself(tmp_path, essay, command):
    russian, chinese = tmp_path / "russian.txt", tmp_path / "chinese.txt"
    russian.write_text("Это русский текст.")
    chinese.write_text(essay, "gbk")
    result = invoke(command, russian, chinese, "--format", "jsonl")
    assert (result.exit_code, [row["id"] for row in rows(result)]) == (1, ["chinese"])
    assert "russian: found no Chinese or English text" in result.stderr
    assert invoke(command, russian, "-o", tmp_path / "out.html").exit_code == 1
    assert not (tmp_path / "out.html").exists()


def test_pages_in_a_browser(texts, tmp_path):
    sync_api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    for command in ("difficulty", "outline"):
        invoke(command, texts, "-o", tmp_path / f"{command}.html")
    with sync_api.sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto((tmp_path / "difficulty.html").as_uri())
        assert page.locator("#t2 .network circle").count() == page.locator("#t2 .text sup").count() > 5
        assert "路径依赖" in "".join(page.locator("#t2 .text .hard").all_inner_texts())
        assert MARKUP in page.locator("#t2 .text").inner_text()
        page.locator("#t2 .network circle").first.click()
        assert page.locator(":target").inner_text().startswith("小鸭子想过河")
        page.goto((tmp_path / "outline.html").as_uri())
        page.locator("dd a").first.click()
        assert page.locator("mark:target").inner_text().startswith("湿地是城市")
        assert MARKUP in page.locator(".text").last.inner_text()
