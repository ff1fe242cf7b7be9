import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaokao_mc.text.parts import Parts
from gaokao_mc.text.passage import LONGEST_SENTENCE, AnalysedPassage
from gaokao_mc.text.sentences import split_sentences
from gaokao_mc.text.words import STOP_WORDS, Jieba, Phrase

TEXTS = st.text('天地人。！？，“”"《》….1 a\n　', max_size=60)


@pytest.mark.parametrize(
    "marked",
    [
        "产量为123.23吨。|比去年多。",
        "1.水是生命之源。|2.火也是。",
        "他说：“走吧。”|我们就走了。",
        '他说："走吧。"|我们就走了。',
        '天黑了。|"走吧。"|他说。',
        "“真的吗？！”|他问……没有人回答。",
        "他写过《谁来种地？》一书。|反响很大。",
        "句号打成了点.|也照样分开",
    ],
)
def test_sentences_end_where_a_reader_would_stop(marked):
    assert [sentence.text for sentence in split_sentences(marked.replace("|", ""))] == marked.split("|")


@given(TEXTS)
def test_sentences_keep_their_offsets_and_lose_nothing(text):
    sentences = split_sentences(text)
    assert all(text[s.start : s.end] == s.text for s in sentences)
    assert "".join("".join(s.text for s in sentences).split()) == "".join(text.split())


@given(TEXTS)
def test_a_phrase_knows_where_its_characters_came_from(text):
    phrase = Phrase(text, Jieba())
    assert len(phrase.places) == len(phrase.text)
    assert all(
        text[place] == character
        for place, character in zip(phrase.places, phrase.text, strict=True)
        if character.isalnum()
    )


def test_an_endless_sentence_is_divided_and_not_cut():
    text = "河水向东流去，" * 200 + "水" * 700
    spans = AnalysedPassage(text, Jieba()).spans
    assert "".join(span.text for span in spans) == text
    assert max(len(span.text) for span in spans) <= LONGEST_SENTENCE


def test_stop_list_keeps_negations_and_degree_words():
    assert not STOP_WORDS & {"不", "没有", "未", "无", "都", "只", "最", "很", "可能", "已经"}
    assert Phrase("这是不可能的。", Jieba()).content == ["不", "可能"]


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (Parts(frozenset({2})), "材料二：丙很高。丁很低。"),
        (Parts(frozenset({1}), frozenset({2})), "乙很小。"),
        (Parts(frozenset({2}), frozenset({-1})), "丁很低。"),
        (Parts(frozenset({1}), frozenset({9})), "材料一：甲很大。也很重。乙很小。（摘自某报）"),
    ],
)
def test_named_parts_are_located(parts, expected):
    passage = AnalysedPassage(
        "材料一：\n甲很大。也很重。\n\n乙很小。\n（摘自某报）\n材料二：丙很高。\n丁很低。", Jieba()
    )
    assert "".join(s.text for s, inside in zip(passage.spans, passage.within(parts), strict=True) if inside) == expected
