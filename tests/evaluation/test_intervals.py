import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaokao_mc.evaluation.intervals import accuracy_interval, difference_interval, paired_p_value


def outcomes(right, n):
    return np.array([1.0] * right + [0.0] * (n - right))


@pytest.mark.parametrize(
    ("right", "n", "expected"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718)), (1, 1, (0.2065, 1))],
)
def test_independent_questions_get_wilsons_interval(right, n, expected):
    assert accuracy_interval(outcomes(right, n), np.arange(n)) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("right", [0, 12, 40])
def test_copies_of_a_question_add_no_certainty(right):
    once = accuracy_interval(outcomes(right, 40), np.arange(40))
    thrice = accuracy_interval(np.tile(outcomes(right, 40), 3), np.tile(np.arange(40), 3))
    assert thrice == pytest.approx(once, abs=0.003)


@pytest.mark.parametrize("count", [3, 12, 80])
def test_intervals_cover_the_truth_when_passages_differ(count):
    generator, passages = np.random.default_rng(0), np.repeat(np.arange(count), 3)
    draws = (generator.random(len(passages)) < generator.beta(1.2, 0.8, count)[passages] for _ in range(600))
    intervals = [accuracy_interval(draw.astype(float), passages) for draw in draws]
    assert np.mean([low <= 0.6 <= high for low, high in intervals]) > 0.92


@given(st.lists(st.tuples(st.sampled_from([-1.0, 0.0, 1.0]), st.integers(0, 15)), min_size=1, max_size=60))
def test_intervals_hold_their_estimates(rows):
    gains, passages = map(np.array, zip(*rows, strict=True))
    low, high = accuracy_interval(abs(gains), passages)
    assert 0 <= low <= abs(gains).mean() <= high <= 1 and low < high
    low, high = difference_interval(gains, passages)
    assert -1 <= low <= gains.mean() <= high <= 1
    assert difference_interval(-gains, passages) == pytest.approx((-high, -low))
    assert 0 < paired_p_value(gains, passages) <= 1


@pytest.mark.parametrize(("won", "lost", "p"), [(0, 0, 1), (5, 5, 1), (6, 0, 2 / 64), (9, 1, 22 / 1024)])
def test_the_paired_test_is_mcnemars_for_single_questions(won, lost, p):
    gains = np.array([1.0] * won + [-1.0] * lost + [0.0] * 7)
    assert paired_p_value(gains, np.arange(len(gains))) == pytest.approx(p)


def test_the_paired_test_counts_passages():
    assert paired_p_value(np.ones(6), np.array([1, 1, 1, 2, 2, 2])) == 0.5


def test_the_paired_test_on_many_passages():
    gains = np.array([1.0] * 1300 + [-1.0] * 1200)
    assert paired_p_value(gains, np.arange(2500)) == pytest.approx(0.0455, abs=1e-4)
