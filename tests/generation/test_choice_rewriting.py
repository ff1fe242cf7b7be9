from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaokao_mc.errors import InputError
from gaokao_mc.exam import ERROR_TYPES
from gaokao_mc.generation import edits, grammar, lexicon
from gaokao_mc.generation.drafts import Drafter
from gaokao_mc.generation.faults import find_faults
from gaokao_mc.generation.proofreader import Proofreader
from gaokao_mc.generation.rewording import indirect_rewordings, rewordings
from gaokao_mc.generation.rivals import find_rivals
from gaokao_mc.generation.statements import Statement, find_statements
from gaokao_mc.generation.suspicion import suspicion
from gaokao_mc.generation.usage import unusual_pairs
from gaokao_mc.generation.wording import wording
from gaokao_mc.text.passage import AnalysedPassage
from gaokao_mc.text.words import Jieba


@pytest.fixture(scope="module")
def proofreader(fused_solver):
    return Proofreader(fused_solver.toolkit.reader.tokenise)


def analysed(text):
    return AnalysedPassage(text, Jieba())


def statements(text):
    return {statement.text: statement.sentences for statement in find_statements(analysed(text))}


def falsified(sentence, more=""):
    passage = analysed(sentence + more)
    faults = find_faults(Statement(sentence, (0,)), passage, find_rivals(passage))
    return {edits.apply(sentence, fault.edits): fault.type for fault in faults}


@pytest.mark.parametrize(
    "text",
    [
        "这种做法在沿海地区的渔村里非常普遍",
        "它是候鸟迁徙途中重要的停歇地点",
        "虽然湿地的面积在近几十年不断缩小",
        "为什么湿地能够净化河流中的污水",
        "具有调节气候和涵养水源的多种功能",
        "湿地被人们称为“地球之肾，作用很大",
        "湿地是候鸟迁徙途中最高考资源网重要的停歇地点",
    ],
)
def test_fragments_do_not_stand_alone(text):
    assert not grammar.stands_alone(text)


@pytest.mark.parametrize(
    "text",
    [
        "护林员尽管没有亲赴湿地，但是作为资深的观鸟者",
        "湿地包含沼泽、滩涂以、湖泊及河流等各类水域",
        "主要原因是沿海的滩涂被人们大量围垦",
    ],
)
def test_the_proofreader_doubts_what_reads_badly(proofreader, text):
    clean = "湿地是候鸟迁徙途中十分重要的停歇地点。"
    assert proofreader.risk(f"{text}。", f"{text}。") > 0.3 > 0.2 > proofreader.risk(clean, clean)


def test_the_proofreader_tells_a_clumsy_swap_from_a_good_one(proofreader):
    evidence = "候鸟飞抵湿地之后，观鸟者的情绪十分高昂。"
    good, clumsy = (proofreader.risk(evidence.replace("高昂", word), evidence) for word in ("低落", "低廉"))
    assert good < clumsy


def test_an_edit_that_breaks_a_collocation_is_noticed():
    assert unusual_pairs("诗意的提升", "诗意的下降", "") == 1
    assert unusual_pairs("促进经济发展", "推动经济发展", "") == 0


def test_a_sentence_is_condensed():
    found = statements("但是，沼泽也是候鸟迁徙途中的停歇地点（见附录），比如沿海的滩涂。")
    assert "沼泽是候鸟迁徙途中的停歇地点。" in found


def test_a_pronoun_is_resolved_and_both_sentences_are_evidence():
    found = statements("沼泽是陆地与水域之间的过渡地带。它能够吸收河水中多余的养分。")
    assert found["沼泽能够吸收河水中多余的养分。"] == (0, 1)


def test_sentences_are_joined_by_their_link():
    found = statements("湿地植物的根系十分发达。因此，泥沙容易在岸边沉积下来。")
    assert found["湿地植物的根系十分发达，因此泥沙容易在岸边沉积下来。"] == (0, 1)


@pytest.mark.parametrize(
    "text",
    [
        "有人对此不以为然。湿地是毫无用处的荒凉土地。",
        "湿地是毫无用处的荒凉土地。其实不然。",
        "老人说：“别去。湿地是毫无用处的荒凉土地。快回来。”",
    ],
)
def test_what_the_author_only_reports_is_not_taken_for_true(text):
    assert "湿地是毫无用处的荒凉土地。" not in statements(text)


@pytest.mark.parametrize(
    ("true", "false", "kind"),
    [
        ("围垦使湿地的面积逐年缩小。", "围垦使湿地的面积逐年扩大。", "detail"),
        ("湿地不是荒地，而是宝库。", "湿地不是宝库，而是荒地。", "detail"),
        ("大多数候鸟在沿海的滩涂停歇。", "所有候鸟在沿海的滩涂停歇。", "scope"),
        ("气候变暖可能改变候鸟的路线。", "气候变暖一定改变候鸟的路线。", "certainty"),
        ("沿海各省尚未建立监测网络。", "沿海各省已经建立监测网络。", "tense"),
        ("围垦是湿地消失的主要原因。", "围垦是湿地消失的主要结果。", "cause"),
        ("只有恢复水源，湿地才能重现生机。", "只要恢复水源，湿地就能重现生机。", "condition"),
        ("荷兰很早就开始修复湿地。", "日本很早就开始修复湿地。", "role"),
    ],
)
def test_the_setters_tricks(true, false, kind):
    assert falsified(true, "日本的做法不同。")[false] == kind


def test_nouns_that_the_passage_lists_together_are_rivals():
    assert falsified("水稻需要充足的光照。", "水稻与小麦都是粮食。小麦产于北方。")["小麦需要充足的光照。"] == "role"


@pytest.mark.parametrize("text", ["如果湿地的面积逐年缩小，候鸟就会离开。", "书名是《湿地缩小了》。"])
def test_no_error_is_planted_in_a_supposition_or_a_title(text):
    assert not any("扩大" in false for false in falsified(text))


def test_rewording_keeps_quotations_and_terms():
    text = "“逐渐消失”的湿地逐渐受到人们的重视。"
    reworded = {edits.apply(text, [edit]) for edit in rewordings(wording(text), text)}
    assert "“逐渐消失”的湿地逐步受到人们的重视。" in reworded
    assert all(option.startswith("“逐渐消失”") for option in reworded)


def test_an_indirect_option_draws_an_inference():
    text = "水源是湿地存在的前提。"
    assert edits.apply(text, indirect_rewordings(wording(text))) == "没有水源，就谈不上湿地存在。"


def test_absolute_wording_looks_suspicious():
    assert suspicion("气候变暖必定改变候鸟的路线。") > suspicion("气候变暖常常改变候鸟的路线。")


def test_the_shipped_errors_have_known_types():
    assert {rule.section for rule in lexicon.read_rules(lexicon.FOLDER / "errors.txt")} <= set(ERROR_TYPES)


@pytest.mark.parametrize("line", ["增加 减少", "增加 > 减少 then=[", "增加 > 减少 than=了"])
def test_a_broken_rule_is_named(tmp_path, line):
    path = tmp_path / "rules.txt"
    path.write_text(f"[detail]\n{line}\n", "utf-8")
    with pytest.raises(InputError, match="line 2"):
        lexicon.read_rules(path)


@given(
    st.lists(
        st.builds(lambda a, n, new: edits.Edit(a, a + n, new), st.integers(0, 16), st.integers(0, 4), st.text("甲乙"))
    )
)
def test_each_edit_lands_where_it_is_said_to(wanted):
    made = edits.compatible(wanted)
    text = edits.apply("0123456789" * 2, made)
    assert [text[slice(*edits.landing(edit, made))] for edit in made] == [edit.new for edit in made]


PIECES = [
    *"，，。。；：“”《》（）\n的了是它也",
    "湿地",
    "候鸟",
    "因此",
    "虽然",
    "但是",
    "可能",
    "不是",
    "而是",
    "增加",
    "具有",
    "1990年",
    "美国",
    "日本",
]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=150).map("".join))
def test_drafts_of_any_text_are_well_formed(text):
    passage = analysed("湿地可能具有调节气候的功能。" + text)
    drafts = list(islice(Drafter(passage, Random(0)).drafts("hard", Counter(), {}), 30))
    for draft in drafts:
        assert draft.text[:-1] not in passage.plain
        assert not draft.error or draft.text[draft.error.start : draft.error.end] == draft.error.text != ""
