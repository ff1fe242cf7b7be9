import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaokao_mc.generation.english.asker import Asker
from gaokao_mc.generation.english.first import first_questions, key_sentences
from gaokao_mc.generation.english.paraphrase import RULES, means_the_same, paraphrases
from gaokao_mc.generation.english.pipeline import parse
from gaokao_mc.generation.english.relevance import as_distribution, divergence
from gaokao_mc.generation.english.triples import Reading

SUMMARY = (
    "Pythagoras proposed the concept that the Earth is a sphere. "
    "Aristotle provided the first scientific evidence for the Earth’s spherical shape by observing that the shadow "
    "cast on the moon during a lunar eclipse is round. "
    "Magellan’s fleet completed the circumnavigation, providing us with experiential evidence that the Earth is a "
    "sphere."
)
PARAPHRASE = "Magellan proved that the earth is a globe, who led the circumnavigation."


def asked(text, **options):
    return [(question.question, question.answer) for question in first_questions(Reading(text), **options)]


def test_the_papers_key_sentence_is_magellans():
    assert key_sentences(Reading(SUMMARY))[0] == 2
    assert asked(SUMMARY)[0] == ("Whose fleet finished the circumnavigation?", "Magellan")


def test_the_papers_paraphrase_gives_its_three_triples_and_its_question():
    assert [(triple.subject.text, triple.predicate.text) for triple in Reading(PARAPHRASE).all_triples] == [
        ("Magellan", "proved that the earth is a globe"),
        ("the earth", "is a globe"),
        ("Magellan", "led the circumnavigation"),
    ]
    assert asked(PARAPHRASE) == [("Who proved that the earth is a globe and led the circumnavigation?", "Magellan")]


@pytest.mark.parametrize(
    ("rule", "sentence", "expected"),
    [
        ("synonym", "He completed the task quickly.", "He finished the task rapidly."),
        ("voice", "The chef cooked a delicious meal.", "A delicious meal was cooked by the chef."),
        ("voice", "The logo was created by Rob Lane in 1977.", "Rob Lane created the logo in 1977."),
        ("voice", "Nobody cooked a meal.", None),
        (
            "simplify",
            "The book, which is very interesting, is on the table.",
            "The very interesting book is on the table.",
        ),
        ("elaborate", "He decided to buy a camera online.", "He decided that he would buy a camera online."),
        (
            "reorder",
            "When I arrived, the meeting had already started.",
            "The meeting had already started when I arrived.",
        ),
        ("reorder", "“The river is clean,” said Anna Lee.", "Anna Lee said that the river is clean."),
    ],
)
def test_rules(rule, sentence, expected):
    assert RULES[rule](parse([sentence])[0]) == expected


@pytest.mark.parametrize("changed", ["Lee sold 3 boats.", "Lee did not sell 4 boats.", "Kim did not sell 3 boats."])
def test_a_paraphrase_keeps_negations_numbers_and_names(changed):
    assert not means_the_same(*parse(["Lee did not sell 3 boats.", changed]))


def test_the_most_divergent_paraphrase_is_asked_on():
    reading = Reading("In 2016, Helen Marsh bought the old lighthouse.")
    versions = paraphrases(reading.docs[0])
    scores = {rule: divergence(reading.docs[0], versions[rule]) for rule in ("synonym", "reorder")}
    assert scores["synonym"] > scores["reorder"] > 0 == divergence(reading.docs[0], reading.docs[0])
    assert next(first_questions(reading)).question == "Who purchased the old lighthouse in 2016?"
    assert next(first_questions(reading, paraphrase=False)).question == "Who bought the old lighthouse in 2016?"


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=30))
def test_any_vector_becomes_a_distribution(vector):
    shares = as_distribution(np.array(vector))
    assert shares.min() > 0
    assert shares.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("Brazil sold coffee to forty countries.", "Which country sold coffee to forty countries?", "Brazil"),
        ("About 900 children visited the library.", "How many children visited the library?", "about 900"),
        ("30% of teachers walk to school.", "What percentage of teachers walk to school?", "30%"),
        ("Marie Curie did not patent the method.", "Who did not patent the method?", "Marie Curie"),
    ],
)
def test_wh_words(text, question, answer):
    assert asked(text, paraphrase=False) == [(question, answer)]


def test_a_passage_without_names_is_asked_about_its_topic():
    text = "Bees are busy. Bees carry pollen between distant fruit trees. We need bees."
    assert asked(text) == [("What carries pollen between distant fruit trees?", "bees")]


def test_the_more_frequent_subject_is_asked_for():
    sentence = "Anna Lee painted the old bridge, and Tom Ward repaired the stone tower."
    for name in ("Anna Lee", "Tom Ward"):
        assert asked(f"{sentence} Everyone thanked {name}.", order=[0])[0][1] == name


def test_a_pronoun_brings_its_antecedent_into_the_evidence(lighthouse):
    triple = next(triple for triple in lighthouse.all_triples if "stairs" in triple.predicate.text)
    assert triple.subject.entity.name == "Helen Marsh"
    assert [span.text[:11] for span in triple.evidence] == ["Helen Marsh", "She repaire"]


@pytest.mark.parametrize(
    "text",
    [
        "It is raining. It was very cold.",
        "Did Marie Curie discover radium in Paris?",
        "If the money arrives, Helen Marsh will open a second library.",
        "Nobody believes that Helen Marsh opened a second library.",
        "Helen Marsh gave them these books.",
        "Anna Lee painted the old bridge. Tom Ward painted the old bridge.",
        "这是一篇中文文章。",
        "",
    ],
)
def test_nothing_to_ask(text):
    outcome = Asker().ask_text(text)
    assert not outcome.questions
    assert outcome.skipped.startswith("nothing to ask")


WORDS = "Anna Lee , . “ ” ( ) who which said was built by the Paris in 1990 and he it of 30 % 's not is a teacher \n"


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=25))
def test_any_jumble_is_survived(words):
    text = " ".join(words)
    for asker in (Asker(count=3), Asker("chain", 1, count=3)):
        for question in asker.ask_text(text).questions:
            assert question.answer.lower() not in question.question.lower()
            assert all(text[span.start : span.end] == span.text for span in question.evidence)
