import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaokao_mc import Question
from gaokao_mc.text.answerable import skip_reason
from gaokao_mc.text.stem import read_stem

NEGATIVE = [
    "下列说法不正确的一项是",
    "下列理解有误的一项是（3分）（  ）",
    "下列不属于水土流失原因的一项是",
    "下列不能作为“候鸟靠星光导航”证据的一项是",
    "下列表述与原文意思不符的一项是",
    "下列说法，不 正 确的-项是",
    "下列說法錯誤的一項是",
    "下列各项与海水淡化无关的一项是",
    "下列不属于正确做法的一项是",
    "下列对文章的赏析，欠妥当的一项是",
    "下列说法不符合原文意思的一项是",
]
POSITIVE = [
    "下列说法正确的一项是",
    "下列理解无误的一项是",
    "下列说法没有错误的一项是",
    "对“这种看法不正确”的理解，最恰当的一项是",
    "下列对作者不赞成填湖的原因的分析，正确的一项是",
    "下列属于“不可再生资源”的一项是",
    "古人不能准确预报地震的原因是",
    "下列对错误记忆的解释，符合文意的一项是",
]


@pytest.mark.parametrize("stem", NEGATIVE + POSITIVE)
def test_polarity(stem):
    assert read_stem(stem).negative == (stem in NEGATIVE)


@given(st.text("不正确有误的一两项是，", max_size=12), st.sampled_from(["正确", "不正确"]))
def test_a_quotation_never_changes_what_is_asked(quoted, verdict):
    stem = read_stem(f"下列对“{quoted}”的理解，{verdict}的一项是")
    assert (stem.negative, stem.count) == (verdict == "不正确", 1)


@pytest.mark.parametrize(
    ("stem", "count"),
    [
        ("最恰当的两项是", 2),
        ("不正确的两项是（5分）", 2),
        ("对文中两项研究的理解，正确的一项是", 1),
        ("正确的是（双选）", 2),
    ],
)
def test_count(stem, count):
    assert read_stem(stem).count == count


@pytest.mark.parametrize(
    ("stem", "materials", "paragraphs"),
    [
        ("根据材料二，正确的是", {2}, set()),
        ("根据材料一和材料三", {1, 3}, set()),
        ("对材料一、二的理解", {1, 2}, set()),
        ("对第三段的理解", set(), {3}),
        ("对第②至④段的理解", set(), {2, 3, 4}),
        ("对第一、二两段的理解", set(), {1, 2}),
        ("对第十二段的理解", set(), {12}),
        ("对材料二最后一段的理解", {2}, {-1}),
        ("对前两段的理解", set(), {1, 2}),
    ],
)
def test_named_parts(stem, materials, paragraphs):
    parts = read_stem(stem).parts
    assert (parts.materials, parts.paragraphs) == (materials, paragraphs)


def test_focus_is_the_positive_form_of_a_particular_stem():
    assert read_stem("下列不属于水土流失原因的一项是").focus == "属于水土流失原因"
    assert read_stem("根据原文内容，下列理解和分析不正确的一项是").focus == ""


MODERN = "候鸟的迁徙是一个古老的谜。科学家发现，它们能借助星光辨别方向。"
CLASSICAL = "王某字子安，其先太原人也。少好学，乡人皆称之。或问之曰：何以自苦乃尔？对曰：不学则无以立矣。" * 3
OPTIONS = ("甲说", "乙说", "丙说", "丁说")


@pytest.mark.parametrize(
    ("passage", "stem", "options", "reason"),
    [
        (" ", "正确的一项是", OPTIONS, "没有阅读材料"),
        (MODERN, "加点字的读音全都正确的一项是", OPTIONS, "字音"),
        (MODERN, "标点符号使用正确的一项是", OPTIONS, "标点"),
        (MODERN, "图解正确的一项是", ("", "[图片]", "", ""), "图片"),
        (CLASSICAL, "概括不正确的一项是", OPTIONS, "文言"),
        ("Birds fly south in autumn.", "Which is true?", OPTIONS, "不是中文"),
    ],
)
def test_other_items_are_skipped_with_the_reason(passage, stem, options, reason):
    assert reason in skip_reason(Question("1", passage, stem, options))


def test_a_reading_question_about_pronunciation_is_answered():
    assert skip_reason(Question("1", MODERN, "对“读音的演变”的理解，正确的一项是", OPTIONS)) is None
