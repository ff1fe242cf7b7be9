import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaokao_mc.difficulty.outline import outline

ENGLISH = (
    "Cities should plant far more street trees.\n"
    "First, street trees cool cities, because their leaves shade the pavement. "
    "For example, one shaded avenue stayed five degrees cooler than the next street.\n"
    "Second, trees clean the air that people in cities breathe. They remove up to 20% of its dust. "
    "Unlike filters, trees need no power to do the work.\n"
    "In conclusion, street trees repay cities many times over. I believe that every council must pay for them."
)


def quoted(result, kind):
    return " ".join(span.text for span in result.findings[kind])


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("thesis", "湿地是城市不可缺少"),
        ("points", "首先，湿地"),
        ("points", "其次，湿地"),
        ("framed", "总之"),
        ("enumeration", "其次"),
        ("example", "江州"),
        ("contrast", "污水处理厂"),
        ("quotation", "工程师"),
        ("figures", "70%"),
        ("analogy", "海绵"),
        ("purpose", "为了留住"),
        ("reasons", "由于泥炭"),
        ("conclusion", "总之"),
        ("stance", "我认为"),
    ],
)
def test_chinese_essay(essay, kind, words):
    assert words in quoted(outline(essay), kind)


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("thesis", "Cities should plant"),
        ("points", "Second, trees"),
        ("example", "shaded avenue"),
        ("contrast", "Unlike"),
        ("figures", "20%"),
        ("reasons", "because"),
        ("conclusion", "In conclusion"),
        ("stance", "I believe"),
    ],
)
def test_english_essay(kind, words):
    assert words in quoted(outline(ENGLISH), kind)


def test_title_and_source_are_not_quoted(essay):
    texts = {span.text for spans in outline(essay).findings.values() for span in spans}
    assert not texts & {"城市需要湿地", "（摘编自《城市与水》）"}


def test_a_story_without_a_stated_point_gets_none():
    row = outline(
        "他早上起来，推开了门。她正在院子里喂鸡。他挑起水桶去了河边。她回屋烧火做饭。中午他们一起下了地。"
    ).to_dict()
    assert row["what"]["thesis"] == []
    assert row["what"]["points"]
    assert row["unanswered"] == ["how", "why", "meaning"]


def test_a_long_text_is_outlined_briefly(essay):
    assert max(map(len, outline("\n".join([essay] * 60)).findings.values())) <= 10


@given(
    st.lists(
        st.sampled_from(["因此", "湿地", "总之", "例如", "我认为", "。", "？", "\n", "“", "（", "）", "。"]),
        max_size=30,
    )
)
def test_it_only_quotes(pieces):
    text = "文" + "".join(pieces)
    assert all(text[span.start : span.end] == span.text for spans in outline(text).findings.values() for span in spans)
