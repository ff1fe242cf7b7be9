import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaokao_mc.exam import OptionError, OptionVerdict, Span
from gaokao_mc.reports.differences import find_differences
from gaokao_mc.reports.explanation import ExplainedOption
from gaokao_mc.text.sentences import split_sentences


def explained(option, evidence, wrong, kind="detail"):
    start = option.index(wrong)
    error = OptionError(kind, start, start + len(wrong), wrong)
    return ExplainedOption(OptionVerdict("A", option, 0, {}, (Span(7, 7 + len(evidence), evidence),), error))


@pytest.mark.parametrize(
    ("option", "evidence", "wrong", "sentence"),
    [
        ("所有作物的休眠减弱。", "多数作物的休眠减弱。", "所有", "原文的“多数”在选项中成了“所有”。"),
        ("种子永远保持活力。", "种子保持活力。", "永远", "“永远”不见于所引原文。"),
        ("幼苗在严冬里冻死。", "幼苗可能在严冬里冻死。", "在严冬里", "问题在“在严冬里”，选项略去了原文的“可能”。"),
        ("休眠导致干旱。", "干旱导致休眠。", "休眠导致", "问题在“休眠导致”，请对照原文核对。"),
        ("產量提高了３０％。", "产量 提高了20%。", "３０％", "原文的“20%”在选项中成了“３０％”。"),
        ("①③", "种子保持活力。", "①③", "请对照原文核对。"),
    ],
)
def test_the_sentence_states_the_facts(option, evidence, wrong, sentence):
    assert explained(option, evidence, wrong).sentence == sentence


def test_moving_clauses_is_no_difference():
    assert find_differences("水分难以进入，种皮坚硬。", split_sentences("种皮坚硬，水分难以进入。")) == []


WORDS = ["种子", "休眠", "可能", "所有", "不", "都", "的", "发芽", "，", "。", "2020年", "DNA", "“", "\n", "𠀀", "😀"]
texts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=25).map("".join)


@given(texts, texts)
def test_differences_hold_and_marking_loses_no_text(option, passage):
    evidence = tuple(split_sentences(passage))
    for difference in find_differences(option, evidence):
        new, old = difference.new, difference.old
        assert not new or (option[new.start : new.end] == new.text and new.text not in passage)
        assert not old or (passage[old.start : old.end] == old.text and old.text not in option)
    marked = ExplainedOption(OptionVerdict("A", option, 0, {}, evidence, OptionError("detail", 0, 1, option[0])))
    assert "".join(run.text for run in marked.runs) == option
    assert ["".join(run.text for run in quote) for quote in marked.quotes] == [span.text for span in evidence]
