from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaokao_mc.generation.english.chains import chain_questions
from gaokao_mc.generation.english.context_graph import context_graph
from gaokao_mc.generation.english.difficulty import Difficulty
from gaokao_mc.generation.english.graph import SLOT
from gaokao_mc.generation.english.knowledge_graph import knowledge_graph
from gaokao_mc.generation.english.relations import word_relation
from gaokao_mc.generation.english.triple_files import Term
from gaokao_mc.generation.english.triples import Reading


def graph_of(*facts):
    rows = (fact.split("|") for fact in facts)
    return knowledge_graph((Term(a, a), relation, Term(b, b)) for a, relation, b in rows)


def asked(graph, hops, **options):
    return {question.question: question for question in chain_questions(graph, hops, count=100, **options)}


def test_the_papers_bridge():
    graph = context_graph(Reading("Tom Cruise starred in Top Gun. Top Gun was directed by Tony Scott."))
    question = asked(graph, 2)["Who starred in the film that was directed by Tony Scott?"]
    assert (question.answer, question.hops, len(question.evidence)) == ("Tom Cruise", 2, 2)
    assert question.working["steps"][0] == "Who starred in Top Gun?"
    assert question.working["rewrites"] == ["bridge"]


def test_mentions_are_merged(lighthouse):
    questions = asked(context_graph(lighthouse), 2)
    assert questions["Which university did the director of Beacon Books study at?"].answer == "Westhaven University"


@pytest.mark.parametrize("hops", [1, 2, 3, 4])
def test_a_passages_chains(lighthouse, hops):
    questions = asked(context_graph(lighthouse), hops)
    assert len(questions) >= 3
    for text, question in questions.items():
        assert question.answer.lower() not in text.lower()
        assert any(question.answer.lower() in span.text.lower() for span in question.evidence)
        assert question.hops == len(question.working["steps"]) == hops


def test_an_intersection_settles_what_one_fact_leaves_open():
    graph = graph_of("Ann|starred_in|Dune Road", "Bob|starred_in|Dune Road", "Ann|born_in|Calder", "Cy|born_in|Calder")
    assert "Who starred in Dune Road?" not in asked(graph, 1)
    (question,) = (q for q in asked(graph, 2).values() if q.answer == "Ann")
    assert question.question == "Who was born in Calder and starred in Dune Road?"
    assert question.working["rewrites"] == ["intersection"]


@pytest.mark.parametrize(
    "facts",
    [
        ("Ann|directed|Hub", "Hub|directed_by|Bob"),
        ("Ann|borders|Hub", "Hub|borders|Bob"),
        ("Hub|children|Ann", "Bob|parents|Hub"),
    ],
)
def test_a_relation_is_the_same_however_it_is_written(facts):
    assert {question.answer for question in asked(graph_of(*facts), 1).values()} == {"Hub"}


NAMES = st.sampled_from(["Ann", "Bob", "Cyd", "Dov", "Eli", "Fay"])


@given(st.lists(st.tuples(NAMES, st.sampled_from(["taught", "hired"]), NAMES), max_size=12), st.integers(1, 3))
def test_the_answer_is_the_only_one_that_fits(facts, hops):
    for text, question in asked(graph_of(*map("|".join, facts)), hops).items():
        pattern = [(fact.subject, fact.relation, fact.object) for fact in question.evidence]
        hidden = sorted({name for a, _, b in pattern for name in (a, b) if name not in text})
        names, answers = {name for a, _, b in facts for name in (a, b)}, set()
        for values in product(names, repeat=len(hidden)):
            guess = dict(zip(hidden, values, strict=True))
            if all((guess.get(a, a), relation, guess.get(b, b)) in facts for a, relation, b in pattern):
                answers.add(guess[question.answer])
        assert len(pattern) == hops
        assert answers == {question.answer}


@pytest.mark.parametrize(
    ("relation", "expected"),
    [
        ("directed_by", "B directed A"),
        ("/film/film/writtenBy", "B wrote A"),
        ("birthPlace", "A was born in B"),
        ("capital", "B is the capital of A"),
        ("has_capital", "B is the capital of A"),
        ("is capital of", "A is the capital of B"),
        ("parents", "B is the parent of A"),
        ("works_for", "A works for B"),
        ("studied_at", "A studied at B"),
        ("located_in", "A is located in B"),
        ("member_of", "A is a member of B"),
        ("north_of", "A is north of B"),
        ("starring", "A stars B"),
    ],
)
def test_relations_in_english(relation, expected):
    wording = word_relation(relation)
    subject, thing = "BA" if wording.is_reversed else "AB"
    assert f"{subject} {wording.predicate.replace(SLOT, thing)}" == expected


PEOPLE = [
    *(f"Mira Holt|directed|Film {number}" for number in range(5)),
    *("Mira Holt|born_in|Calder", "Ada Quill|born_in|Estmark", "Pike|born_in|Norland"),
    *("Jonah Pike|wrote|Tides", "Lena Pike|wrote|Bells"),
]


def test_obscure_and_ambiguous_names_are_harder():
    graph = graph_of(*PEOPLE)
    rate = Difficulty(graph)
    places = {node.name: rate(links[:1]) for node, links in graph.links.items()}
    assert [places["Calder"], places["Estmark"]] == pytest.approx([0, 1 / 3])
    assert places["Norland"] > places["Estmark"]


def test_difficulty_can_be_chosen():
    graph = graph_of(*PEOPLE)
    easy, hard = (chain_questions(graph, 1, difficulty=level)[0].working["difficulty"] for level in ("easy", "hard"))
    assert easy < hard
