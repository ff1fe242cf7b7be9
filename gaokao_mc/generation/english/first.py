"""The first question on a passage: summary, key sentence, paraphrase, triples, entity, wh-word (SumQG)."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from gaokao_mc.generation.english.entities import SPEECH
from gaokao_mc.generation.english.kinds import UNKNOWN, word_set
from gaokao_mc.generation.english.paraphrase import paraphrases
from gaokao_mc.generation.english.predicates import LONGEST
from gaokao_mc.generation.english.question import OpenQuestion, as_question, gives_away
from gaokao_mc.generation.english.relevance import content_lemmas, divergence, relevance
from gaokao_mc.generation.english.triples import Reading, Triple
from gaokao_mc.text.english import content_words
from gaokao_mc.text.ranking import rank_sentences

SUMMARY_SENTENCES = 3
_LEAST_CONTENT_WORDS, _TOPIC_MENTIONS = 3, 3
_SMALL_NUMBERS = word_set("two three four five six seven eight nine ten")


def key_sentences(reading: Reading) -> list[int]:
    """The summary's sentences by relevance; then, in case they hold no question, the next three likewise."""
    centrality, relevant = rank_sentences([content_lemmas(doc) for doc in reading.docs]), relevance(reading.docs)
    ranked = sorted(range(len(reading.docs)), key=lambda number: -centrality[number])
    tier = {number: place // SUMMARY_SENTENCES for place, number in enumerate(ranked)}
    return sorted(ranked, key=lambda number: (tier[number], -relevant[number]))


def _wording(triple: Triple) -> str:
    return triple.predicate.singular if triple.subject.is_common else triple.predicate.text


def _merged(triples: Sequence[Triple]) -> str:
    """One subject's predicates as a list, as many as fit."""
    first, *others = map(_wording, triples)
    texts = [first]
    for text in others:
        if len(" ".join([*texts, text]).split()) <= LONGEST and text not in first:
            texts.append(text)
    return " and ".join(filter(None, [", ".join(texts[:-1]), texts[-1]]))


def _is_usable(triple: Triple) -> bool:
    subject, predicate = triple.subject, triple.predicate
    if subject.is_common and (predicate.verb.lemma_ == "be" or not predicate.finite.is_alpha):
        return False
    is_given_away = gives_away(predicate.text, [subject.text, *subject.entity.aliases])
    return not is_given_away and not predicate.only_labels(subject.entity.kind or UNKNOWN)


def _is_telling(triple: Triple) -> bool:
    """Whether a triple says enough, and of a name or a real amount, to open a test with."""
    subject, text = triple.subject, triple.predicate.text
    is_label = text.startswith(("is a ", "is an ", "was a ", "was an ")) and len(text.split()) < 9
    is_slight = subject.is_common or subject.entity.kind == UNKNOWN or subject.text in _SMALL_NUMBERS or is_label
    return (
        not is_slight
        and len(content_words(text if subject.is_whole else f"{subject.wh} {text}")) >= _LEAST_CONTENT_WORDS
    )


def _is_passable(triple: Triple) -> bool:
    return triple.subject.entity.kind != UNKNOWN and _has_name(triple)


def _has_name(triple: Triple) -> bool:
    return not triple.subject.is_common and len(content_words(triple.predicate.text)) >= _LEAST_CONTENT_WORDS - 1


def _is_on_topic(triple: Triple) -> bool:
    """For a passage without names: whether the subject is a noun that it keeps coming back to."""
    predicate = triple.predicate
    is_vague = (
        predicate.verb.lemma_ in SPEECH
        or predicate.verb.dep_ != "ROOT"
        or any(w.pos_ == "PRON" for w in predicate.words)
    )
    return (
        triple.subject.entity.frequency >= _TOPIC_MENTIONS
        and not is_vague
        and len(content_words(predicate.text)) > _LEAST_CONTENT_WORDS
    )


Standard = Callable[[Triple], bool]
_STANDARDS = (_is_telling, _is_passable, _is_on_topic, _has_name)
"""A lower standard is tried only when no more sentences meet the higher."""


def ask_subject(triples: Iterable[Triple], standard: Standard = _is_passable) -> OpenQuestion | None:
    """Ask for the subject that the passage names most often."""
    usable = list(filter(_is_usable, triples))
    for triple in sorted(filter(standard, usable), key=lambda triple: -triple.subject.entity.frequency):
        subject = triple.subject
        own = [t for t in usable if (t.subject.entity, t.subject.wh) == (subject.entity, subject.wh)]
        predicates = _merged(own)
        predicates = predicates if _wording(triple) in predicates else _wording(triple)
        question = as_question(f"{subject.wh} {predicates}")
        if not gives_away(question, [subject.text]):
            evidence = {span for t in own for span in t.evidence}
            return OpenQuestion(question, subject.text, tuple(sorted(evidence, key=lambda span: span.start)), 1)
    return None


class _Sentence:
    """A sentence's triples, and those of its paraphrases from the most divergent to the least."""

    def __init__(self, reading: Reading, number: int, paraphrase: bool) -> None:
        doc = reading.docs[number]
        self.triples = list(reading.triples(number))
        has_entity = bool(self.triples) or any(word.pos_ in ("PROPN", "NUM") for word in doc)
        versions = paraphrases(doc) if paraphrase and has_entity else {}
        self.versions = [
            (rule, version.text, list(reading.triples(number, version)))
            for rule, version in sorted(versions.items(), key=lambda item: -divergence(doc, item[1]))
        ]

    def ask(self, standard: Standard) -> OpenQuestion | None:
        """Ask on the most divergent paraphrase that keeps the sentence's answer, or else on the sentence itself."""
        plain = ask_subject(self.triples, standard)
        for rule, text, triples in self.versions:
            asked = ask_subject(triples, standard)
            is_aside = rule == "elaborate" and standard is _is_telling  # alone, it asks only for somebody's title
            if asked and (asked.answer == plain.answer if plain else not is_aside):
                return replace(asked, working={"paraphrase": text, "rule": rule})
        return replace(plain, working={"paraphrase": None, "rule": None}) if plain else None


def first_questions(
    reading: Reading, *, order: Sequence[int] | None = None, paraphrase: bool = True
) -> Iterator[OpenQuestion]:
    """The first question, then those of the next key sentences. `order` and `paraphrase` serve the ablations."""
    answers: dict[str, set[str]] = defaultdict(set)
    for triple in reading.all_triples:
        answers[as_question(f"{triple.subject.wh} {_wording(triple)}")].add(triple.subject.entity.name)
    barred = {question for question, names in answers.items() if len(names) > 1}
    waiting = list(key_sentences(reading) if order is None else order)
    sentence = cache(lambda number: _Sentence(reading, number, paraphrase))
    for standard in _STANDARDS:
        for number in waiting.copy():
            if (asked := sentence(number).ask(standard)) and asked.question not in barred:
                barred.add(asked.question)
                waiting.remove(number)
                yield asked
