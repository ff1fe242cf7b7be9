"""The first question on a passage: summary, key sentence, paraphrase, triples, entity, wh-word (SumQG)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gaokao_mc.generation.english.paraphrase import paraphrases
from gaokao_mc.generation.english.predicates import LONGEST
from gaokao_mc.generation.english.question import OpenQuestion, as_question, gives_away
from gaokao_mc.generation.english.relevance import content_lemmas, divergence, relevance
from gaokao_mc.generation.english.triples import Reading, Triple
from gaokao_mc.text.english import content_words
from gaokao_mc.text.ranking import rank_sentences

SUMMARY_SENTENCES = 3
_LEAST_CONTENT_WORDS = 3


def key_sentences(reading: Reading) -> list[int]:
    """The summary's sentences by relevance; then, in case they hold no question, the next three likewise."""
    centrality, relevant = rank_sentences([content_lemmas(doc) for doc in reading.docs]), relevance(reading.docs)
    ranked = sorted(range(len(reading.docs)), key=lambda number: -centrality[number])
    tier = {number: place // SUMMARY_SENTENCES for place, number in enumerate(ranked)}
    return sorted(ranked, key=lambda number: (tier[number], -relevant[number]))


def _merged(triples: Sequence[Triple]) -> str:
    """One subject's predicates as a list, as many as fit."""
    texts = [triples[0].predicate.text]
    for triple in triples[1:]:
        if len(" ".join([*texts, triple.predicate.text]).split()) <= LONGEST and triple.predicate.text not in texts[0]:
            texts.append(triple.predicate.text)
    return " and ".join(filter(None, [", ".join(texts[:-1]), texts[-1]]))


def ask_subject(triples: Iterable[Triple], least_words: int = _LEAST_CONTENT_WORDS) -> OpenQuestion | None:
    """Ask for the subject that the passage names most often."""
    usable = [t for t in triples if not gives_away(t.predicate.text, [t.subject.text, *t.subject.entity.aliases])]
    for triple in sorted(usable, key=lambda triple: -triple.subject.entity.frequency):
        subject = triple.subject
        own = [t for t in usable if (t.subject.entity, t.subject.wh) == (subject.entity, subject.wh)]
        predicates = _merged(own)
        question = as_question(f"{subject.wh} {predicates}")
        asked = content_words(predicates if subject.is_whole else question)
        if len(asked) >= least_words and not gives_away(question, [subject.text]):
            evidence = tuple(dict.fromkeys(span for t in own for span in t.evidence))
            return OpenQuestion(question, subject.text, tuple(sorted(evidence, key=lambda span: span.start)), 1)
    return None


def _ask_sentence(reading: Reading, number: int, paraphrase: bool, least_words: int) -> OpenQuestion | None:
    """Ask on the most divergent paraphrase that keeps the sentence's answer, or else on the sentence itself."""
    sentence = reading.docs[number]
    plain = ask_subject(reading.triples(number), least_words)
    has_entity = plain or any(word.pos_ in ("PROPN", "NUM") for word in sentence)
    versions = paraphrases(sentence) if paraphrase and has_entity else {}
    for rule, version in sorted(versions.items(), key=lambda item: -divergence(sentence, item[1])):
        asked = ask_subject(reading.triples(number, version), least_words)
        if asked and (not plain or asked.answer == plain.answer):
            return replace(asked, working={"paraphrase": version.text, "rule": rule})
    return plain and replace(plain, working={"paraphrase": None, "rule": None})


def _has_rival(question: OpenQuestion, reading: Reading) -> bool:
    """Whether the passage says the same of somebody else."""
    return any(
        triple.subject.entity.aliases.isdisjoint([question.answer])
        and triple.subject.text != question.answer
        and question.question == as_question(f"{triple.subject.wh} {triple.predicate.text}")
        for triple in reading.all_triples
    )


def first_questions(
    reading: Reading, *, order: Sequence[int] | None = None, paraphrase: bool = True
) -> Iterator[OpenQuestion]:
    """The first question, then those of the next key sentences. `order` and `paraphrase` serve the ablations."""
    order = key_sentences(reading) if order is None else order
    seen = set[str]()
    for least_words in (_LEAST_CONTENT_WORDS, _LEAST_CONTENT_WORDS - 1):  # a terse question only if there is no other
        for number in order:
            asked = _ask_sentence(reading, number, paraphrase, least_words)
            if asked and asked.question not in seen and not _has_rival(asked, reading):
                seen.add(asked.question)
                yield asked
        if seen:
            return
