"""Each measure on made-up input whose value is known."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from gaokao_mc.difficulty import index, networks, sequences, surface
from gaokao_mc.difficulty.questions import rate_question, spread
from gaokao_mc.difficulty.rater import hard_stretches
from gaokao_mc.difficulty.rating import Stretch
from gaokao_mc.difficulty.reading import Reading
from gaokao_mc.difficulty.window import mean_measures
from gaokao_mc.exam import OptionVerdict, Question, Span, Verdict
from gaokao_mc.text.ranking import pick_covering, rank_sentences, textrank, word_similarity

WEIGHTS = st.integers(1, 8).flatmap(lambda n: arrays(float, (n, n), elements=st.integers(0, 5)))


def cliques(count, size):
    return np.kron(np.eye(count), np.ones((size, size)))


def chain(size, step=1):
    return np.eye(size, k=step) + np.eye(size, k=-step)


def topics(*order):
    """Inner products of a sequence in which each topic has a direction of its own."""
    return np.equal.outer(order, order).astype(float)


def surface_measures(text):
    reading = Reading(text)
    sentences = [reading.sentence(number) for number in range(len(reading.spans))]
    senses = surface.distinct_senses((word for sentence in sentences for word in sentence.content), reading.language)
    counts = sum(surface.count(sentence, reading.language) for sentence in sentences)
    return surface.from_counts(counts, reading.language) | senses


@pytest.mark.parametrize(("count", "modularity"), [(1, 0), (2, 1 / 2), (4, 3 / 4)])
def test_modularity_of_separate_cliques(count, modularity):
    groups, found = networks.communities(cliques(count, 3))
    assert found == pytest.approx(modularity)
    assert (np.equal.outer(groups, groups) == cliques(count, 3)).all()


def test_modularity_of_two_triangles_with_a_bridge():
    network = cliques(2, 3)
    network[2, 3] = network[3, 2] = 1
    assert networks.communities(network)[1] == pytest.approx(5 / 14)


@given(WEIGHTS)
def test_modularity_is_that_of_the_groups_found(weights):
    groups, found = networks.communities(weights)
    links = networks.without_loops(weights + weights.T)
    total = links.sum() or 1
    expected = ((links - np.outer(links.sum(1), links.sum(1)) / total) * np.equal.outer(groups, groups)).sum() / total
    assert found == pytest.approx(expected, abs=1e-9)


def test_strongest_links_keep_each_nodes_best():
    assert (networks.strongest_links(cliques(2, 2) + 0.1, 1) > 0).tolist() == (cliques(2, 2) > np.eye(4)).tolist()


def test_centre_agreement():
    def star(centre):
        network = np.zeros((5, 5))
        network[centre] = network[:, centre] = 1
        return network

    assert networks.centre_agreement(star(0), 3 * star(0)) == pytest.approx(1)
    assert networks.centre_agreement(star(0), star(1)) == pytest.approx(-1 / 4)
    assert np.isnan(networks.centre_agreement(star(0), cliques(1, 5)))


@pytest.mark.parametrize(
    ("weights", "length"),
    [(chain(9), 1), (chain(9, 3), 3), (np.ones((8, 8)), (8 + 1) / 3), (topics(0, 1, 2, 3, 0, 1, 2, 3), 4)],
)
def test_attention_and_correlation_length(weights, length):
    assert networks.mean_link_length(weights) == pytest.approx(length)


@pytest.mark.parametrize("period", [2, 3, 7])
def test_autocorrelation_finds_the_period(period):
    correlation = sequences.autocorrelation(topics(*list(range(period)) * 5))
    assert correlation[[0, 1, period]] == pytest.approx([1, 0, 4 / 5])
    assert sequences.typical_length(correlation) == period


def test_a_constant_sequence_has_no_typical_length():
    assert np.isnan(sequences.typical_length(sequences.autocorrelation(np.ones((10, 10)))))


@pytest.mark.parametrize(("order", "gap"), [((0, 0, 0), 1), ((0, 1, 0, 1), 0), ((0, 0, 1, 0), 2 / 3)])
def test_spectral_gap(order, gap):
    assert sequences.spectral_gap(topics(*order)) == pytest.approx(gap)


def test_volume():
    assert sequences.volume(sequences.cosines(5 * np.eye(7))) == pytest.approx(1)
    assert sequences.volume(sequences.cosines(np.ones((7, 3)))) == pytest.approx(3 / 7)


def test_windows_are_averaged_where_a_measure_is_defined():
    means = mean_measures([{"a": 1, "b": np.nan, "c": np.nan}, {"a": 5, "b": 2, "c": np.nan}], [3, 1])
    assert means == pytest.approx({"a": 2, "b": 2, "c": np.nan}, nan_ok=True)


def test_chinese_counts():
    measures = surface_measures("我们学习，他们工作。太阳出来！")
    assert [measures[name] for name in ("length", "sentence_length", "clause_length", "word_length")] == [12, 6, 4, 2]
    assert (measures["rare_words"], measures["rare_characters"]) == (0, 0)
    rare = surface_measures("魑魅魍魉。")
    assert (rare["rare_words"], rare["rare_characters"], rare["basic_words"]) == (1, 1, 0)
    assert rare["word_level"] > 6 > 3 > measures["word_level"]
    assert rare["character_frequency"] < 4 < 6 < measures["character_frequency"]


def test_english_counts_and_formulas():
    measures = surface_measures("The cat sat on the mat. The dog ran to the man.")
    assert (measures["length"], measures["sentence_length"]) == (12, 6)
    assert measures["flesch_reading_ease"] == pytest.approx(206.835 - 1.015 * 6 - 84.6)
    assert measures["flesch_kincaid_grade"] == pytest.approx(0.39 * 6 + 11.8 - 15.59)
    assert measures["gunning_fog"] == pytest.approx(0.4 * 6)
    assert (measures["smog"], measures["dale_chall"]) == pytest.approx((3, 0.0496 * 6))
    longer = surface_measures("Little babies were making hypothetical plans.")  # 13 syllables, one word unfamiliar
    assert longer["flesch_kincaid_grade"] == pytest.approx(0.39 * 6 + 11.8 * 13 / 6 - 15.59)
    assert longer["gunning_fog"] == pytest.approx(0.4 * (6 + 100 / 6))
    assert longer["dale_chall"] == pytest.approx(0.1579 * 100 / 6 + 0.0496 * 6 + 3.6365)
    assert surface_measures("The the the.")["word_frequency"] == pytest.approx(7.7)


def test_senses_count_each_distinct_word_once():
    measures = surface_measures("The bank, the banks and the bank.")  # WordNet: 10 as a noun, 8 as a verb
    assert (measures["senses"], measures["senses_per_word"]) == (36, 18)
    assert surface_measures("打，打。")["senses"] == surface_measures("打。")["senses_per_word"] > 20


def test_evidence_spread_and_margin():
    near, far = Span(0, 20, "近"), Span(200, 220, "远")
    options = (OptionVerdict("A", "", 1, {}, (near,)), OptionVerdict("B", "", 0, {}, (near, far)))
    question = Question("q", "", "", ("", ""))
    rated = rate_question(Verdict(question, "", "A", options=options, chances={"B": 0.3, "A": 0.7}))
    assert (rated.margin, rated.difficulty, rated.evidence_sentences) == (0.4, 0.6, 2)
    assert (rated.evidence_spread, rated.option_spread, spread([])) == (100, 50, 0)
    assert rate_question(Verdict(question, "", skipped="没有阅读材料")).difficulty is None


def test_hard_stretches_join_neighbours():
    sentences = [Stretch(10 * n, 10 * n + 9, grade) for n, grade in enumerate([5, 8, 9, 5, 8])]
    assert hard_stretches(sentences, 8) == [Stretch(10, 29, 8.5), Stretch(40, 49, 8)]


@pytest.mark.parametrize(
    ("grade", "level"), [(0, "小学低年级"), (6.4, "小学高年级"), (6.5, "初中"), (20, "大学及以上")]
)
def test_levels(grade, level):
    assert index.level(grade) == level


@given(WEIGHTS)
def test_textrank_is_a_distribution(weights):
    ranks = textrank(weights)
    assert ranks.sum() == pytest.approx(1)
    assert (ranks > 0).all()


def test_central_sentences_that_do_not_repeat_each_other():
    assert rank_sentences([["a"], ["b"], ["a", "b", "c"], ["c"]]).argmax() == 2
    assert pick_covering(np.array([1, 0.9, 0.5, 0]), word_similarity([["a"], ["a"], ["b"], ["c"]]), 4) == [0, 2]
