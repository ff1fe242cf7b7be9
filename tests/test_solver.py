from dataclasses import replace

import pytest

from gaokao_mc import Question, Solver
from gaokao_mc.errors import UsageError
from gaokao_mc.exam import ERROR_TYPES
from gaokao_mc.text.stem import read_stem


@pytest.fixture(scope="module", params=["vote", "ds", "fused"])
def solver(request):
    return Solver(engine="ds") if request.param == "ds" else request.getfixturevalue(f"{request.param}_solver")


@pytest.fixture(scope="module")
def verdicts(solver, sample_questions):
    return solver.solve(sample_questions)


def chosen(verdict):
    return {option.text for option in verdict.options if option.label in verdict.answer}


def test_verdicts_are_whole(verdicts):
    for verdict in verdicts:
        stem = read_stem(verdict.question.stem)
        assert len(verdict.answer) == stem.count == len(verdict.key)
        assert sum(verdict.chances.values()) == pytest.approx(1)
        for option in verdict.options:
            assert 0 <= option.support <= 1
            assert option.evidence
            assert all(verdict.question.passage[s.start : s.end] == s.text for s in option.evidence)
            assert bool(option.error) == ((option.label in verdict.answer) == stem.negative)
            if error := option.error:
                assert error.type in ERROR_TYPES
                assert option.text[error.start : error.end] == error.text != ""


def test_order_of_options_other_questions_and_key_change_nothing(solver, verdicts):
    for verdict in verdicts[::2]:
        other = solver.solve(replace(verdict.question, options=verdict.question.options[::-1], answer=None))
        assert (chosen(other), other.confidence) == (chosen(verdict), verdict.confidence)


def test_ties_go_by_content(solver):
    options = ("甲甲", "乙乙", "丙丙", "丁丁")
    questions = [Question("1", "今天的天气很好。", "正确的一项是", options[i:] + options[:i]) for i in range(4)]
    assert len({frozenset(chosen(verdict)) for verdict in solver.solve(questions)}) == 1


def test_stray_spaces_change_nothing(solver, verdicts):
    question = verdicts[0].question
    spaced = solver.solve(replace(question, options=tuple(" ".join(option) for option in question.options)))
    assert (spaced.answer, spaced.confidence) == (verdicts[0].answer, verdicts[0].confidence)


def test_explain_follows_the_key_and_keeps_the_answer(solver, verdicts):
    verdict = next(v for v in verdicts if read_stem(v.question.stem).negative and len(v.answer) == 1)
    key = next(label for label in "AB" if label != verdict.answer)
    explained = solver.solve(replace(verdict.question, answer=key), explain=True)
    assert explained.answer == verdict.answer
    assert [option.label for option in explained.options if option.error] == [key]


def test_evidence_comes_from_the_named_material(solver):
    passage = "材料一：\n蜜蜂用舞蹈传递花蜜的方位。\n材料二：\n蜜蜂用舞蹈传递花蜜的方位。蚂蚁靠的是气味。"
    question = Question("1", passage, "根据材料二，正确的一项是", ("蜜蜂用舞蹈传递方位。", "蚂蚁靠舞蹈。"))
    assert all(span.start > passage.index("材料二") for span in solver.solve(question).options[0].evidence)


def test_the_end_of_a_long_passage_is_read(solver):
    passage = "河水静静地向东流去，两岸的村庄十分安宁。" * 600 + "蜜蜂用舞蹈传递花蜜的方位。"
    verdict = solver.solve(
        Question("1", passage, "正确的一项是", ("蚂蚁用歌声传递花蜜的重量。", "蜜蜂用舞蹈传递方位。"))
    )
    assert verdict.answer == "B"
    assert verdict.options[1].evidence[-1].end == len(passage)


def test_combination_options_stand_for_their_statements(solver):
    stem = "下列说法正确的一项是①蜜蜂用舞蹈传递方位②蚂蚁靠气味认路③鲸鱼生活在沙漠④企鹅擅长爬树"
    verdict = solver.solve(Question("1", "蜜蜂用舞蹈传递方位。蚂蚁靠气味认路。", stem, ("③④", "①②")))
    assert verdict.answer == "B"
    assert verdict.options[0].error.text in "③④"


def test_no_guess_for_other_items(solver):
    verdict = solver.solve(Question("1", "", "读音正确的一项是", ("甲", "乙")))
    assert (verdict.answer, verdict.confidence) == (None, None)
    assert verdict.skipped


def test_dropped_dimensions_leave_scores_and_signature(sample_questions):
    verdict = Solver(drop=("entailment", "hownet", "cfn")).solve(sample_questions[0])
    assert list(verdict.options[0].scores) == ["bow", "word2vec", "degree"]
    assert "entailment" not in verdict.signature


@pytest.mark.parametrize(
    "settings",
    [
        {"engine": "guess"},
        {"drop": ("bag",)},
        {"weights": (1, 2)},
        {"weights": (1, 1, 1, float("nan"))},
        {"engine": "vote", "weights": (1, 0, 0, 0), "drop": ("bow",)},
        {"engine": "vote", "drop": ("bow", "hownet", "word2vec", "cfn")},
        {"jobs": 0},
    ],
)
def test_bad_settings(settings):
    with pytest.raises(UsageError):
        Solver(**settings)
