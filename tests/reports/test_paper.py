import zipfile
from dataclasses import replace

import docx
import pytest

from gaokao_mc import Question, Verdict, read_exam, write_report
from gaokao_mc.reports.output import open_output
from gaokao_mc.reports.paper import Paper
from gaokao_mc.reports.verdicts import WRITERS


def content(path, paper):
    form = path.suffix[1:]
    with open_output(form, path) as out:
        WRITERS[form](paper, out)
    if form in ("docx", "xlsx"):
        with zipfile.ZipFile(path) as archive:
            return [archive.read(name) for name in archive.namelist() if not name.startswith("docProps")]
    return path.read_bytes()


def texts(questions):
    return [("".join(question.passage.split()), question.stem, question.options) for question in questions]


@pytest.mark.parametrize("form", ["table", "csv", "markdown", "html", "docx", "xlsx"])
def test_solve_documents_do_not_depend_on_keys(tmp_path, verdicts, form):
    unkeyed = [replace(verdict, question=replace(verdict.question, answer=None)) for verdict in verdicts]
    assert content(tmp_path / f"a.{form}", Paper(verdicts)) == content(tmp_path / f"b.{form}", Paper(unkeyed))


@pytest.mark.parametrize("form", ["html", "docx"])
def test_without_answers_a_document_holds_only_the_questions(tmp_path, disputed_verdicts, form):
    bare = [Verdict(replace(verdict.question, answer=None), "") for verdict in disputed_verdicts]
    full = content(tmp_path / f"a.{form}", Paper(disputed_verdicts, checks_keys=True, with_answers=False))
    assert full == content(tmp_path / f"b.{form}", Paper(bare, with_answers=False))


def test_verdicts_without_confidence_or_scores(tmp_path, verdicts):
    options = tuple(replace(option, scores={}) for option in verdicts[0].options)
    made = Verdict(verdicts[0].question, "", verdicts[0].answer, None, options)
    page = content(tmp_path / "x.html", Paper([made])).decode()
    assert "data-evidence=" in page and not any(word in page for word in ("置信度", "把握不大", "各维度", "None"))


def test_word_reads_back_with_the_keys(tmp_path, disputed_verdicts):
    write_report(disputed_verdicts, tmp_path / "x.docx")
    back, questions = read_exam(tmp_path / "x.docx"), [verdict.question for verdict in disputed_verdicts]
    assert texts(back) == texts(questions)
    assert [question.answer for question in back] == [question.answer for question in questions]
    text = "\n".join(paragraph.text for paragraph in docx.Document(tmp_path / "x.docx").paragraphs)
    assert text.count("【答案】") == text.count("【解析】") == len(back)
    assert "原文依据" in text and text.endswith("第5题、第2题。")


def test_word_reads_back_around_a_skipped_question(tmp_path, vote_solver, sample_questions):
    other = Question("x", "", "下列词语中没有错别字的一组是", ("安详", "松弛", "寒暄", "部署"))
    solved = vote_solver.solve([sample_questions[0], other, sample_questions[3]])
    write_report(solved, tmp_path / "x.docx")
    back = read_exam(tmp_path / "x.docx")
    assert texts(back) == texts(verdict.question for verdict in solved)
    assert [(question.answer, bool(question.skipped)) for question in back] == [
        (verdict.answer, bool(verdict.skipped)) for verdict in solved
    ]


def test_a_whole_paper_reads_back(tmp_path, shared_data, vote_solver):
    questions = read_exam(shared_data / "whole_papers/2022年新高考I卷语文.docx")
    write_report(vote_solver.solve(questions), tmp_path / "x.docx")
    back = read_exam(tmp_path / "x.docx")
    assert texts(back) == texts(questions)
    assert [(q.id.split("-")[-1], q.skipped) for q in back] == [(q.id.split("-")[-1], q.skipped) for q in questions]
