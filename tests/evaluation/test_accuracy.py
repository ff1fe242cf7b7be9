from dataclasses import replace

import pytest

from gaokao_mc import Question, Solver, Verdict, ablate, evaluate
from gaokao_mc.errors import UsageError
from gaokao_mc.evaluation.ablation import variants
from gaokao_mc.evaluation.keys import is_disputed, suspicion
from gaokao_mc.settings import ENGINES

TABLE_2 = ["B", "H", "W", "CFN", "B+H", "B+W", "B+CFN", "B+H+W", "B+H+CFN", "B+H+W+CFN", "B+H+W+CFN+D"]
TABLE_3 = ["-B", "-H", "-W", "-CFN", "-D"]


def verdict(number, answer="A", key="A", confidence=0.5, **fields):
    question = Question(f"q{number}", f"第{number}篇", "正确的一项是", tuple("甲乙丙丁"), key, fields)
    return Verdict(question, "engine:test@1|", answer, confidence, skipped=None if answer else "没有阅读材料")


def test_spellings_of_a_province_are_one_group():
    names = ["全国I", "全国Ⅰ", "全国1卷", "北京", "北京卷", " ", None]
    result = evaluate([verdict(i, province=name) for i, name in enumerate(names)] + [verdict(9, "B")], by="province")
    assert [(row.name, row.n, row.correct) for row in result.groups] == [
        ("全国Ⅰ", 3, 3),
        ("北京", 2, 2),
        ("（未注明）", 3, 2),
    ]


def test_any_fields_can_group():
    verdicts = [verdict(i, year=year, kind="模拟") for i, year in enumerate([2020, "2020", 2020.0, 2009])]
    assert [(row.name, row.n) for row in evaluate(verdicts, by="year").groups] == [("2009", 1), ("2020", 3)]
    assert evaluate(verdicts, by=["kind", "year"]).groups[0].name == "模拟 / 2020"


def test_every_question_is_accounted_for():
    failed = replace(verdict(5, None), failed=True)
    result = evaluate([verdict(1), verdict(2, "B"), verdict(3, None), verdict(4, key=None), failed])
    row = result.overall
    assert (row.n, row.correct, row.skipped, row.unkeyed, row.failed) == (3, 1, 1, 1, 1)
    assert [miss.id for miss in result.misses] == ["q2", "q5"]


@pytest.mark.parametrize("verdicts", [[], [verdict(1, key=None)]])
def test_without_keys_there_is_no_accuracy(verdicts):
    result = evaluate(verdicts, by="province")
    assert result.to_dict()["overall"]["accuracy"] is None and result.coverage == []


def test_a_choice_of_two_must_be_wholly_right():
    question = Question("q", "文", "正确的两项是", tuple("甲乙丙丁戊"), "BD")
    row = evaluate([Verdict(question, "", "BC", 0.2)]).overall
    assert (row.correct, row.chance) == (0, 0.1)


def test_repeats_are_found_under_other_ids_and_orders():
    first = verdict(1)
    again = replace(first, question=replace(first.question, id="copy", passage="第 1 篇", options=tuple("丁丙乙甲")))
    assert evaluate([first, verdict(2), again]).repeats == [["q1", "copy"]]


def test_coverage_answers_the_surest_first():
    result = evaluate([verdict(i, "A" if i >= 10 else "B", confidence=i / 20) for i in range(20)])
    accuracy = {share: row.accuracy for share, row in result.coverage}
    assert (accuracy[0.5], accuracy[1.0]) == (1, 0.5)


def test_comparisons_use_the_questions_that_both_attempt():
    system = evaluate([verdict(1), verdict(2), verdict(3, "B"), verdict(4)])
    baseline = evaluate([verdict(1, "B"), verdict(2), verdict(3, "B"), verdict(4, None)])
    paired = system.against(baseline)
    assert (paired.n, paired.won, paired.lost, paired.difference) == (3, 1, 0, 1 / 3)
    with pytest.raises(UsageError, match="same questions"):
        system.against(evaluate([verdict(7)]))


@pytest.mark.parametrize(
    ("dimensions", "names"),
    [
        (ENGINES["vote"], TABLE_2 + TABLE_3),
        (ENGINES["fused"], [*TABLE_2[:4], "E", *TABLE_2[4:], "B+H+W+CFN+D+E", *TABLE_3, "-E"]),
        (("bow", "degree"), ["B", "B+D", "-D"]),
        (("bow", "rhyme"), ["B", "rhyme", "B+rhyme", "-B", "-rhyme"]),
        (("llm",), ["llm"]),
    ],
)
def test_ablation_rows(dimensions, names):
    assert [variant.name for variant in variants(dimensions)] == names


def test_ablation_equals_separate_runs(sample_questions, vote_solver):
    rows = {row["name"]: row for row in ablate(sample_questions, vote_solver).to_dict()["rows"]}
    for name, drop in [("B+H+W+CFN+D", ()), ("-D", ("degree",)), ("B+H", ("word2vec", "cfn", "degree"))]:
        row = evaluate(Solver(engine="vote", drop=drop).solve(sample_questions)).overall
        assert (rows[name]["correct"], rows[name]["low"]) == (row.correct, row.low)
        assert rows[name]["difference"] == pytest.approx(row.accuracy - rows["B+H+W+CFN+D"]["accuracy"])


@pytest.mark.parametrize(
    ("key", "level", "disputed"), [("A", 0.1 / 0.8, False), ("B", 0.25 / 0.5, False), ("C", 0.33 / 0.34, True)]
)
def test_only_an_unlikely_key_is_disputed(key, level, disputed):
    judged = replace(verdict(1, "A", key, 0.7), chances={"A": 0.7, "B": 0.25, "D": 0.04, "C": 0.01})
    assert (suspicion(judged), is_disputed(judged)) == (pytest.approx(level), disputed)
