"""The paper's examples 1 to 6, and its formulas."""

import pytest

from benchmarks.naive import naive_scores
from gaokao_mc import Question
from gaokao_mc.dimensions.degree import degree_factor
from gaokao_mc.text.words import Jieba, Phrase


@pytest.fixture
def scores(vote_solver):
    def of(option, sentence):
        question = Question("1", sentence, "正确的一项是", (option, "别的。"))
        return vote_solver.solve(question).options[0].scores

    return of


def test_bow_is_the_share_of_the_options_content_words(scores):
    assert scores("蜜蜂在花园采蜜。", "蜜蜂飞进了花园。天亮了。")["bow"] == pytest.approx(2 / 3, abs=1e-4)


def test_example_1_hownet_sees_more_than_equal_words(scores):
    found = scores("蜉蝣有翅后即升空飞行。", "这些获得新生的小虫子并不急于飞行。")
    assert found["hownet"] > found["bow"] > 0


def test_example_2_word2vec_relates_a_play_to_its_genre(scores, vote_solver):
    genre, unrelated = vote_solver.toolkit.vectors.compare(["牡丹亭"], ["昆曲", "聚乙烯"])[0]
    assert genre > unrelated + 0.1
    found = scores("昆曲人物舞台站位互相对称。", "譬如《牡丹亭》里的《游园》一出，没有一刻不是两人互相对称的。")
    assert found["word2vec"] > found["bow"]


def test_example_3_same_frame(scores, vote_solver):
    assert vote_solver.toolkit.frames.relatedness("成熟", "起步") == 1
    assert scores("十分成熟。", "正在起步。")["cfn"] > 0


def test_example_4_related_frames(vote_solver):
    assert vote_solver.toolkit.frames.relatedness("具有", "完成") == 0.5
    assert vote_solver.toolkit.frames.relatedness("具有", "蝴蝶") == 0


@pytest.mark.parametrize(
    ("option", "factor"),
    [
        ("我国农户、村镇、县市能源供给使用体系的构建已取得了重要成果。", 0.5),
        ("未来的可降解的塑料袋的成分不大可能是聚乙烯。", 1.5),
        ("这些昆虫都可能迁徙。", 1.5),
        ("这种昆虫不可能迁徙。", 0.5),
        ("首都的单位尽可能节约用水。", 1),
    ],
)
def test_examples_5_and_6_degree_words(option, factor):
    assert degree_factor(Phrase(option, Jieba())) == factor


def test_fast_scorers_equal_the_formulas(vote_solver, sample_questions):
    for question in sample_questions[::4]:
        found = vote_solver.score(question).findings
        for name, expected in naive_scores(vote_solver.analyse(question), vote_solver.toolkit).items():
            assert found[name].scores == pytest.approx(expected, abs=1e-5), name
