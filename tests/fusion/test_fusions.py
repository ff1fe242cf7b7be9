from collections import Counter
from itertools import product
from math import prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaokao_mc.fusion.dempster_shafer import DempsterShafer, combine
from gaokao_mc.fusion.vote import Vote
from gaokao_mc.settings import LIKENESS, Settings
from gaokao_mc.text.stem import read_stem

RIGHT, WRONG = read_stem("正确的一项是"), read_stem("不正确的一项是")
FOUR = st.lists(st.floats(0, 1), min_size=4, max_size=4).map(np.array)


def test_vote_is_the_weighted_sum_times_the_degree_factor():
    scores = dict(zip(LIKENESS, np.array([[1, 0.5], [0.5, 0.5], [0.2, 0.5], [0, 0.5]]), strict=True))
    vote = Vote(Settings.weights)
    assert vote.fuse(scores, RIGHT).support == pytest.approx([0.3, 0.5])
    assert vote.fuse(scores | {"degree": np.array([1.5, 0.5])}, RIGHT).support * 1.5 == pytest.approx([0.45, 0.25])


@given(st.lists(FOUR.map(lambda m: (m + 0.01) / (m + 0.01).sum()), min_size=1, max_size=4))
def test_combination_equals_equation_7(masses):
    sets = [frozenset({0}), frozenset({1}), frozenset({2}), frozenset({0, 1, 2})]
    total = Counter()
    for choice in product(range(4), repeat=len(masses)):
        total[frozenset.intersection(*(sets[i] for i in choice))] += prod(
            m[i] for m, i in zip(masses, choice, strict=True)
        )
    assert combine(masses) == pytest.approx([total[s] / (1 - total[frozenset()]) for s in sets])


def test_total_conflict_is_total_ignorance():
    assert combine([np.array([1.0, 0, 0]), np.array([0, 1.0, 0])]).tolist() == [0, 0, 1]


@pytest.mark.parametrize("fusion", [Vote, DempsterShafer])
@given(FOUR.map(lambda values: values.round(3)))
def test_a_negative_stem_prefers_the_least_supported(fusion, values):
    fuse = fusion(Settings.weights).fuse
    assert values[fuse({"bow": values}, RIGHT).preference.argmax()] == values.max()
    assert values[fuse({"bow": values}, WRONG).preference.argmax()] == values.min()
