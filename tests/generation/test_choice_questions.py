import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import docx
import pytest

from gaokao_mc import read_exam
from gaokao_mc.cli import generate_choice
from gaokao_mc.errors import UsageError
from gaokao_mc.exam import OptionError
from gaokao_mc.formats.student_records import Answered
from gaokao_mc.generation.assembly import Wish, best_choice
from gaokao_mc.generation.drafts import Draft
from gaokao_mc.generation.faults import Fault
from gaokao_mc.generation.readers import LEVELS, Opinion, passes_check
from gaokao_mc.generation.statements import Statement
from gaokao_mc.generation.student import Student
from gaokao_mc.generation.writer import QuestionWriter
from gaokao_mc.reports.generated import WRITERS, NewPaper
from gaokao_mc.reports.output import open_output
from gaokao_mc.text.stem import read_stem


@pytest.fixture(scope="module")
def passage(sample_questions):
    """Long enough to carry several questions."""
    return "\n".join(dict.fromkeys(question.passage for question in sample_questions))


@pytest.fixture(scope="module")
def written(passage, fused_solver):
    questions = QuestionWriter("easy", solver=fused_solver).write(passage, 2)
    assert len(questions) == 2
    return questions


def draft(text, number, false=False):
    error, fault = OptionError("detail", 0, 1, text[0]), Fault("detail", ())
    return Draft(text, Statement(text, (number,)), 0.5, *((error, "twin", fault) if false else ()))


def test_the_key_is_the_one_option_that_the_stem_asks_for(written, passage):
    for one in written:
        negative = read_stem(one.question.stem).negative
        assert [option.label for option in one.verdict.options if bool(option.error) == negative] == [
            one.question.answer
        ]
        for option in one.verdict.options:
            assert option.text[:-1] not in passage
            assert option.evidence and all(passage[span.start : span.end] == span.text for span in option.evidence)


def test_a_set_repeats_neither_key_nor_option(written):
    assert len({one.question.answer for one in written}) == 2
    assert len({option for one in written for option in one.question.options}) == 8


def test_the_label_is_what_the_engines_do(written, fused_solver, vote_solver):
    for one in written:
        failures = sum(
            solver.solve(one.question).answer != one.question.answer for solver in (fused_solver, vote_solver)
        )
        assert one.difficulty == LEVELS[failures] == "easy"


def test_a_seed_repeats_its_questions(written, passage, fused_solver):
    again, other = (QuestionWriter("easy", seed, solver=fused_solver).write(passage, 1)[0] for seed in (0, 1))
    assert again.to_dict() == written[0].to_dict()
    assert other.question.options != again.question.options


@pytest.mark.parametrize(
    ("false", "own", "twin", "kept"),
    [
        (False, 1, 0, True),
        (False, -2, 0, False),
        (True, -3, 0, True),
        (True, 0, 2, True),
        (True, 0, 0, False),
        (True, 3, 9, True),
    ],
)
def test_doubtful_options_are_dropped(false, own, twin, kept):
    assert passes_check(draft("甲", 0, false), {"甲": Opinion(own, (), None), "twin": Opinion(twin, (), None)}) == kept


@pytest.mark.parametrize(("level", "key"), [("easy", "丁"), ("medium", "戊"), ("hard", "己")])
def test_options_are_chosen_for_the_level(level, key):
    beliefs = {"甲": (1, 1), "乙": (1, 1), "丙": (1, 1), "丁": (0, 0), "戊": (0, 2), "己": (2, 2)}
    drafts = [draft(text, number, number > 2) for number, text in enumerate(beliefs)]
    wish = Wish(lambda found, _: float(found != level), True, 0, True, Counter(), Counter())
    choice = best_choice(drafts, {text: Opinion(0, pair, None) for text, pair in beliefs.items()}, wish)
    assert (choice.key.text, choice.miss) == (key, 0)


def test_an_option_that_may_read_badly_is_ranked_last_and_can_be_barred():
    drafts = [draft(text, number, number > 2) for number, text in enumerate("甲乙丙丁戊")]
    drafts[3] = replace(drafts[3], risk=0.4)
    opinions = {one.text: Opinion(0, (0, 0) if one.error else (1, 1), None) for one in drafts}
    wish = Wish(lambda *_: 0, True, 0, True, Counter(), Counter())
    assert best_choice(drafts, opinions, wish).key.text == "戊"
    assert best_choice(drafts[:4], opinions, wish).key.text == "丁"
    assert best_choice(drafts[:4], opinions, replace(wish, most_risk=0.2)) is None


def test_a_weak_student_gets_an_easy_question(passage, fused_solver):
    student = Student([Answered(number % 2 == 0, "medium", ("detail",)) for number in range(40)])
    (one,) = QuestionWriter(student=student, target=0.7, solver=fused_solver).write(passage, 1)
    assert one.difficulty == "easy"
    assert one.chance == pytest.approx(0.7, abs=0.1)


def save(written, path, with_answers=True):
    form = path.suffix[1:]
    with open_output(form, path) as out:
        WRITERS[form](NewPaper(written, "练习", with_answers), out)
    return path


@pytest.mark.parametrize("form", ["jsonl", "json", "csv", "xlsx"])
def test_what_is_written_is_read_back_as_an_exam(written, tmp_path, form):
    back = read_exam(save(written, tmp_path / f"new.{form}"))
    assert [(q.options, q.answer, q.fields["difficulty"]) for q in back] == [
        (one.question.options, one.question.answer, "easy") for one in written
    ]


@pytest.mark.parametrize("form", ["table", "jsonl", "csv", "html", "docx"])
@pytest.mark.parametrize("with_answers", [True, False])
def test_answers_appear_only_when_wanted(written, tmp_path, form, with_answers):
    path = save(written, tmp_path / f"new.{form}", with_answers)
    text = "".join(p.text for p in docx.Document(path).paragraphs) if form == "docx" else path.read_text("utf-8")
    assert written[0].question.stem in text
    assert any(word in text for word in ("答案", "error_type")) == with_answers


def test_the_command_says_when_a_passage_carries_too_few(passage, tmp_path):
    rows = [
        {"id": "full", "passage": passage},
        {"id": "thin", "passage": "今天的天气很好。"},
        {"id": "en", "passage": "It rains."},
    ]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    options = ["--count", "1", "--difficulty", "easy", "-o", tmp_path / "out.jsonl"]
    run = subprocess.run(
        [sys.executable, "-m", "gaokao_mc", "generate", tmp_path / "in.jsonl", *options], capture_output=True, text=True
    )
    assert run.returncode == 0
    assert "thin: wrote 0 of 1" in run.stderr and "--kind first" in run.stderr
    assert [question.id for question in read_exam(tmp_path / "out.jsonl")] == ["full-1"]


@pytest.mark.parametrize("wrong", [{"difficulty": "brutal"}, {"target": 0.7}, {"format": "docx"}])
def test_wrong_usage_is_refused(sample_path, wrong):
    unset = dict.fromkeys(("count", "seed", "difficulty", "student", "target", "format", "output"))
    with pytest.raises(UsageError):
        generate_choice.run([sample_path], with_answers=True, **unset | wrong)
