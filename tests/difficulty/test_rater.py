"""Ratings with the real model."""

import json

import pytest
from opencc import OpenCC
from safetensors import safe_open

from gaokao_mc.difficulty.index import WEIGHTS
from gaokao_mc.difficulty.measures import NAMES
from gaokao_mc.difficulty.reading import Reading, UnreadableText
from gaokao_mc.dimensions.word2vec import WordVectors

EASY_ENGLISH = (
    "Tom has a red ball. He likes to play with his dog. The dog runs fast and gets the ball. Tom is happy. " * 2
)
HARD_ENGLISH = (
    "The epistemic warrant of such inferences is contingent upon auxiliary hypotheses whose plausibility cannot be "
    "established independently, a circularity that has vitiated successive attempts at a formal theory of confirmation."
)


def test_the_index_was_fitted_on_the_shipped_word_vectors():
    with safe_open(WEIGHTS, "numpy") as stored:
        assert stored.metadata()["word_vectors"] == WordVectors.shipped().version, "run training.difficulty again"


def test_grades_in_both_languages(rater, easy, hard):
    ratings = [rater.rate(text) for text in (easy, hard, EASY_ENGLISH, HARD_ENGLISH)]
    assert [rating.language for rating in ratings] == ["zh", "zh", "en", "en"]
    assert [rating.difficulty < 3.5 for rating in ratings] == [True, False, True, False]
    assert [rating.difficulty > 9.5 for rating in ratings] == [False, True, False, True]
    assert ratings[0].percentiles["difficulty"] == 0 < 50 < ratings[1].percentiles["difficulty"]
    assert {name for rating in ratings for name in rating.measures} == set(NAMES)


def test_length_does_not_drive_the_index(rater, easy, hard):
    long = rater.rate(easy * 50)
    assert len(long.windows) > 8
    assert long.difficulty == pytest.approx(rater.rate(easy).difficulty, abs=1)
    assert long.measures["length"] == 50 * rater.rate(easy).measures["length"]
    assert long.difficulty < rater.rate(hard).difficulty - 5


def test_the_hard_stretch_is_found(rater, easy, hard):
    text = easy + hard + easy
    (stretch,) = rater.rate(text).hard_stretches
    assert hard in text[stretch.start : stretch.end]
    assert stretch.end - stretch.start < len(hard) + len(easy) / 2


def test_typing_makes_no_difference(rater, easy):
    clean = rater.rate(easy)
    for variant in (
        OpenCC("s2t").convert(easy).replace("揹", "背"),
        " ".join(easy).replace(" ”", "”"),
        easy.replace("，", ","),
        easy.replace("深", "深（shēn）"),
    ):
        rating = rater.rate(variant)
        assert (rating.difficulty, rating.measures) == (clean.difficulty, clean.measures)


@pytest.mark.parametrize("text", ["好", "Hi", "的。了。", "字" * 700, "a" * 900, "中文很好。\n123\n？！\nok"])
def test_odd_texts_give_valid_json(rater, text):
    rating = rater.rate(text)
    assert json.loads(json.dumps(rating.to_dict(), allow_nan=False))["difficulty"] >= 0
    assert rating.too_short == (text != "字" * 700)


@pytest.mark.parametrize("text", ["", "……", "Это русский текст."])
def test_other_texts_are_refused(text):
    with pytest.raises(UnreadableText):
        Reading(text)


def test_windows_cover_the_text_and_stay_small(easy):
    reading = Reading(easy * 30 + "无" * 2000)
    windows = reading.windows()
    assert [number for window in windows for number in window] == list(range(len(reading.spans)))
    assert max(reading.spans[window[-1]].end - reading.spans[window[0]].start for window in windows) <= 750


def test_questions(rater, sample_questions):
    question = sample_questions[0]
    (rated,) = rater.with_questions(rater.rate(question.passage), [question]).questions
    first, second = list(rater.solver.solve(question).chances.values())[:2]
    assert rated.margin == pytest.approx(first - second, abs=1e-3)
    assert 0 < rated.evidence_spread < len(question.passage) / 2
