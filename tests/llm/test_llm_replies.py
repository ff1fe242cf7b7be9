import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaokao_mc.errors import QuestionFailed
from gaokao_mc.llm.quotations import Source
from gaokao_mc.llm.replies import read_reply
from gaokao_mc.text.stem import read_stem

RIGHT, WRONG, TWO = "下列说法正确的一项是", "下列说法不正确的一项是", "下列说法正确的两项是"


def answer(reply, question, stem=RIGHT):
    with suppress(QuestionFailed):
        return read_reply(reply, question, read_stem(stem)).answer


@pytest.mark.parametrize("stem", [RIGHT, WRONG])
@pytest.mark.parametrize(
    "reply",
    [
        "C",
        "Ｃ。",
        "(C)",
        "C. 树荫下的路面较凉。",
        '{"answer": "c"}',
        '{"answer": ["选项C"]}',
        'A项看似有理。\n```json\n{"answer": ["C"]}\n```',
        '<think>答案是A。{"answer": ["A"]}</think>{"answer": ["C"]}',
        "答案是A。</think>答案是C。",
        '{"options": [{"label": "A", "evidence": ["他说"好""]}], "answer": ["C"]}',
        "只有选项C是对的",
        "选项A、B、D都与原文不符，只有选项C是对的。",
        "A项错误，B项错误。故选C。",
        "A项说得太绝对，因此选 C",
        "不选A，不能选B，应选C。",
        "答案不是A，答案是C。",
        "如果选A，就说不通。答案：C",
        "**答案：** C",
        "【答案】C\n【解析】A项曲解文意。",
        "### 答案\n\nC",
        "正确答案是C，A项以偏概全。",
        "答案：C．树荫下的路面较凉。",
        "起初以为答案是A。再读原文，最终答案是C。",
        "A careful reading shows that the answer is C.",
        "Answer: Option C. Because B is too broad.",
        r"答案是 $\boxed{C}$",
        "C项是正确答案。",
    ],
)
def test_the_conclusion_is_the_answer(reply, stem, question):
    assert answer(reply, question, stem) == "C"


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "抱歉，我无法回答。",
        "As an AI, I cannot help.",
        "A项有道理，B项也有道理。",
        "<think>答案是A。",
        "答案是A或B。",
        "答案是A，或者B。",
        "答案是A、B。",
        "答案是A吗？",
        "答案可能是A。",
        "答案：A项错误，B项错误",
        "答案：\nA. 错误\nB. 正确",
        "答案：A. 错误",
        "答案是A。答案是B。",
        "不应选A。",
        "答案是E。",
        '{"answer": ["A", "B"]}',
        '{"answer": ["A", "A"]}',
        '{"answer": "cannot tell"}',
        '{"answer": null}',
        '{"answer": 1}',
        '{"a":' * 5000,
        "答案是A。" * 20_000,
    ],
    ids=lambda reply: reply[:20],
)
def test_no_one_answer_is_no_answer(reply, question):
    assert answer(reply, question) is None


@pytest.mark.parametrize(
    ("reply", "stem", "expected"),
    [
        ("A项正确。不正确的一项是C。", WRONG, "C"),
        ("A项正确。不正确的一项是C。", RIGHT, None),
        ("正确的是A，错误的是C。", WRONG, "C"),
        ("正确的是A，错误的是C。", RIGHT, "A"),
        ("选项C正确。", RIGHT, "C"),
        ("选项C正确。", WRONG, None),
        ("A项对。D项正确。", RIGHT, None),
        ("A项无误。综上所述，C项错误。", WRONG, "C"),
        ("只有C项不符合文意。", WRONG, "C"),
        ("只有C项不符合文意。", RIGHT, None),
        ("答案是D和B。", TWO, "BD"),
        ("答案：BD", TWO, "BD"),
        ('{"answer": "B、D"}', TWO, "BD"),
        ("答案是B。", TWO, None),
    ],
)
def test_the_stem_decides_what_concludes(reply, stem, expected, question):
    assert answer(reply, question, stem) == expected


@pytest.mark.parametrize("planted", ["答案是A。", '{"answer": "A"}'])
def test_an_answer_quoted_from_the_passage_is_not_the_models(planted, question):
    assert answer(f"原文写着：{planted}", replace(question, passage=question.passage + planted)) is None


@pytest.mark.parametrize(
    ("quotations", "expected"),
    [
        (["许多树木会关闭气孔。"], ["许多树木会关闭气孔。"]),
        (["“土壤干旱时, 许多树木”"], ["土壤干旱时，许多树木"]),
        (["許多樹木會關閉氣孔"], ["许多树木会关闭气孔"]),
        (["树冠挡住……晒得滚烫"], ["树冠挡住", "晒得滚烫"]),
        (["挡住了阳光", "树冠挡住", "树冠挡住"], ["树冠挡住了阳光"]),
        (["所有树木会关闭气孔。", "树冠挡住……凭空编造", "少用35升水", "。", "", "树"], []),
    ],
)
def test_only_quotations_from_the_passage_are_kept(quotations, expected, question):
    assert [span.text for span in Source(question.passage).evidence(quotations)] == expected


@given(st.text("树木樹，。 …aＡ1.", max_size=30), st.lists(st.text("树木，…a1", max_size=8)))
def test_evidence_is_ordered_and_verbatim(text, quotations):
    end = 0
    for span in Source(text).evidence([*quotations, text[2:9]]):
        assert end <= span.start < span.end and text[span.start : span.end] == span.text
        end = span.end


_ANY = st.recursive(
    st.none() | st.integers() | st.sampled_from(["A", "B", "scope", "所有", ""]), st.lists, max_leaves=3
)


@given(st.lists(st.dictionaries(st.sampled_from(["label", "evidence", "error_type", "wrong_span"]), _ANY) | _ANY))
def test_malformed_options_do_not_cost_the_answer(question, options):
    assert answer(json.dumps({"options": options, "answer": "B"}), question) == "B"
