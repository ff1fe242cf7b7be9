import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaokao_mc.text.english import content_words, detect_language, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. J. Smith paid $3.50, e.g. in the U.S. Army.", "He left the U.S.", "It rained."],
        ['"Really?" she asked.', '"Yes."', "So did I.", "See No. 5 now."],
        ["1. A line that\nwraps goes on.", "Wait... what?"],
    ],
)
def test_sentences(sentences):
    assert [span.text for span in split_sentences(" ".join(sentences))] == sentences


@given(st.text('aB1 .!?"\n。'))
def test_sentences_keep_every_character_and_its_place(text):
    spans = split_sentences(text)
    assert all(text[span.start : span.end] == span.text for span in spans)
    assert "".join("".join(span.text for span in spans).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("科学家用 DNA sequencing 研究古人类。", "zh"),
        ("這是一篇繁體字的文章。", "zh"),
        ("The river was frozen (结冰) and we walked across it.", "en"),
        ("Le chat est dans la maison et il dort.", None),
        ("これは日本語の文章です。", None),
        ("Это русский текст.", None),
        ("123 456!", None),
    ],
)
def test_language(text, language):
    assert detect_language(text) == language


def test_content_words():
    assert content_words("It’s the Bees’ honey, and the bees keep it.") == ["bees", "honey", "keep"]
