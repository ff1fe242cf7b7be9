"""Subject-predicate-object triples, with relative and personal pronouns resolved. Both generators read them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from gaokao_mc.exam import Span
from gaokao_mc.generation.english import kinds
from gaokao_mc.generation.english.entities import Entities, Entity
from gaokao_mc.generation.english.kinds import Kind, is_group, kind_of_noun, word_set
from gaokao_mc.generation.english.pipeline import child, children, parse
from gaokao_mc.generation.english.predicates import SUBJECTS, Predicate, cut_predicate, is_break, join, stands_alone
from gaokao_mc.text.english import split_sentences

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_LONGEST_SENTENCE = 500
_STATEMENT_END = re.compile(r"""[.!]["'”’)]*$|\w$""")
_ASSERTING = word_set("say prove show find confirm discover reveal report explain announce note")
_FACTUAL_LINKS = word_set("because although though since after")
_COUNT = Kind("count")


@dataclass(frozen=True)
class Subject:
    """`text` is the entity as the passage names it here, and `wh` the words that ask for it.

    `is_whole` is false where the entity is only a part of the subject: "Magellan's fleet", "18 million people".
    """

    entity: Entity
    text: str
    wh: str
    is_whole: bool = True
    named_in: Span | None = None
    """The earlier sentence that names the entity, where this one has a pronoun."""
    has_article: bool = False
    is_common: bool = False

    @property
    def in_full(self) -> str:
        return f"the {self.text}" if self.has_article else self.text


@dataclass(frozen=True)
class Triple:
    subject: Subject
    predicate: Predicate
    sentence: Span

    @property
    def evidence(self) -> tuple[Span, ...]:
        return (self.subject.named_in, self.sentence) if self.subject.named_in else (self.sentence,)


def is_asserted(verb: Token) -> bool:
    """Whether the sentence states the clause, rather than supposing, denying or wishing it."""
    if verb.dep_ in ("ROOT", "relcl"):
        return True
    if verb.dep_ == "ccomp":
        plain = not child(verb.head, "neg") and all(word.tag_ != "MD" for word in verb.head.lefts)
        opener = verb.left_edge
        return (
            verb.head.lemma_ in _ASSERTING
            and plain
            and opener.lower_ not in ("if", "whether")
            and opener.tag_[0] != "W"
            and is_asserted(verb.head)
        )
    is_linked = verb.dep_ == "advcl" and verb.left_edge.lower_ in _FACTUAL_LINKS
    return (verb.dep_ == "conj" or is_linked) and is_asserted(verb.head)


def _subject_head(verb: Token) -> Token | None:
    """The noun that is the verb's subject: its own, that of the verb it is joined to, or a relative pronoun's."""
    subjects = children(verb, *SUBJECTS)
    if not subjects:
        shares = verb.dep_ == "conj" and verb.head.pos_ in ("VERB", "AUX") and not child(verb.head, "ccomp")
        if not shares or (child(verb.head, "aux", "auxpass") and not child(verb, "aux", "auxpass")):
            return None
        before = verb.doc[: verb.left_edge.i]
        follows_link = len(before) > 0 and before[-1].text in ("and", "but")
        return _subject_head(verb.head) if follows_link else None
    subject = subjects[0]
    if len(subjects) > 1 or subject.i > verb.i:
        return None
    if verb.dep_ != "relcl":  # one comma before the verb shows a participle that was taken for the main verb
        commas = [word.i for word in verb.doc[subject.i : verb.i] if word.text == ","]
        return None if commas == [verb.i - 1] else subject
    noun = verb.head
    if subject.lower_ not in ("who", "which"):
        return None
    if subject.lower_ == "who" and noun.tag_ == "NN" and noun.dep_ == "attr" and not kind_of_noun(noun.lemma_):
        # "who" cannot be a thing, so the clause has strayed from the sentence's subject.
        return child(verb.sent.root, *SUBJECTS) if noun.head.dep_ == "ccomp" else None
    is_adjacent = all(word.is_punct for word in verb.doc[noun.i + 1 : subject.i])
    is_comment = verb.lemma_ in ("be", "mean", "make")  # as in "…, which is a pity"
    is_unrivalled = noun.dep_ != "pobj" or (noun.head.head.pos_ in ("VERB", "AUX") and not is_comment)
    return noun if is_adjacent and (is_unrivalled or subject.lower_ == "who") else None


def _quantity(head: Token) -> Subject | None:
    """A subject that is an amount: "18 million people", "40% of teachers", "$3 million", "2014"."""
    doc, edge = head.doc, head.left_edge.i
    words = list(doc[edge : head.right_edge.i + 1])
    number = next((entity for entity in doc.ents if entity.start <= edge + 2 and entity.end > edge), None)
    if number is None and (digits := child(head, "nummod")) is not None and digits.is_digit and len(digits) < 4:
        number = doc.char_span(doc[edge].idx, digits.idx + len(digits), "CARDINAL")
    if number is None or any(map(is_break, words)) or len(words) > 10 or child(head, "det", "conj", "poss"):
        return None
    if not doc[number.end - 1].whitespace_:
        return None
    amount, rest = doc[edge : number.end].text, [word for word in words if word.i >= number.end]
    if number.label_ == "CARDINAL" and head.tag_ == "NNS" and head in rest and number.root.dep_ == "nummod":
        wh = "how many"
    elif number.label_ == "PERCENT" and len(rest) > 1 and rest[0].lower_ == "of":
        wh = "what percentage"
    elif number.label_ == "MONEY" and not rest:
        wh = "how much money"
    elif number.label_ == "DATE" and re.fullmatch(r"\d{4}", amount) and not rest:
        wh = "when" if head.head.lemma_ == "be" and child(head.head, "attr") else "which year"
    else:
        return None
    if rest and (not stands_alone(rest) or rest[0].lower_ in ("more", "other") or not rest[0].is_alpha):
        return None
    amount = amount[0].lower() + amount[1:]
    return Subject(Entity(amount, _COUNT, frozenset([number.text]), 0), amount, f"{wh} {join(rest)}".strip(), False)


class Reading:
    """A passage, parsed once. `docs` are the trees of its `sentences`."""

    def __init__(self, text: str) -> None:
        self.sentences = [sentence for sentence in split_sentences(text) if len(sentence.text) <= _LONGEST_SENTENCE]
        self.docs = parse(sentence.text for sentence in self.sentences)
        self.entities = Entities(self.docs)
        inner = (word for doc in self.docs for word in doc[1:] if word.nbor(-1).is_alpha and not word.is_stop)
        self._capitalised = {word.text for word in inner} | {
            w.text for doc in self.docs for w in doc if w.pos_ == "PROPN"
        }
        self._nouns = Counter(word.lemma_ for doc in self.docs for word in doc if word.pos_ == "NOUN")

    def is_statement(self, number: int) -> bool:
        return bool(_STATEMENT_END.search(self.sentences[number].text))

    @cached_property
    def _antecedents(self) -> list[Subject | None]:
        """For each sentence, whom "he" or "she" means at its start."""
        found: list[Subject | None] = [None]
        for sentence, doc in zip(self.sentences, self.docs, strict=True):
            if person := self.entities.only_person(doc):
                found.append(Subject(person[0], person[1].text, "who", named_in=sentence))
            else:
                continues = doc[0].lower_ in ("he", "she") and not any(
                    word.ent_type_ == "PERSON" or (word.tag_ == "NN" and kind_of_noun(word.lemma_) == kinds.PERSON)
                    for word in doc
                )
                found.append(found[-1] if continues else None)
        return found

    def _named(self, head: Token) -> Subject | None:
        if head.pos_ == "NOUN" and head.tag_ == "NN" and len(names := children(head, "appos")) == 1:
            is_title = kind_of_noun(head.lemma_) and not child(head, "conj") and not child(names[0], "conj")
            found = self.entities.at(names[0]) if is_title else None
            if (
                found
                and found[0].kind
                and (title := kind_of_noun(head.lemma_))
                and title.family != found[0].kind.family
            ):
                return None
        else:
            found = self.entities.at(head)
        if not found or not (kind := found[0].kind):
            return None
        entity, name = found
        outside = [word for word in name.root.children if not name.start <= word.i < name.end]
        if any(
            word.dep_ in ("conj", "nummod", "cc") or (word.dep_ == "det" and word.lower_ != "the") for word in outside
        ):
            return None
        if kind != kinds.PERSON and any(word.dep_ in ("prep", "poss", "amod") for word in outside):
            return None
        return Subject(
            entity, name.text, kind.wh, has_article=name.start > 0 and head.doc[name.start - 1].lower_ == "the"
        )

    def common_noun(self, head: Token) -> Subject | None:
        """A short phrase around a common noun."""
        words, frequency = list(head.subtree), self._nouns[head.lemma_]
        if head.pos_ != "NOUN" or head.ent_type_ or len(words) > 5:
            return None
        is_plain = all(
            word.lower_ in ("the", "a", "an", "of") or word.tag_ in ("NN", "NNS", "NNP", "JJ") for word in words
        )
        if not is_plain or not stands_alone(words) or words[0].lower_ in ("many", "few", "other", "several"):
            return None
        kind = kinds.PERSON if kind_of_noun(head.lemma_) == kinds.PERSON else kinds.THING
        if kind == kinds.THING and is_group(head.lemma_):
            kind = kinds.AGENT
        text = words[0].text if words[0].text in self._capitalised else words[0].lower_
        text += join(words)[len(text) :]
        return Subject(Entity(text, kind, frozenset([head.lemma_]), frequency), text, kind.wh, False, is_common=True)

    def subject(self, head: Token, number: int) -> Subject | None:
        if head.lower_ in ("he", "she"):
            is_first = not any(
                (word.pos_ in ("PROPN", "NOUN") and word.ent_type_ != "DATE") or word.is_quote
                for word in head.doc[: head.i]
            )
            return self._antecedents[number] if is_first else None
        if named := self._named(head):
            return named
        owner = child(head, "poss")
        if owner is not None and head.pos_ == "NOUN" and not list(head.rights) and head.i - owner.i <= 3:
            named = self._named(owner)
            if named and named.entity.kind == kinds.PERSON:
                owned = head.doc[owner.right_edge.i + 1 : head.i + 1].text
                return Subject(named.entity, named.text, f"whose {owned}", False)
        return _quantity(head) or self.common_noun(head)

    def triples(self, number: int, paraphrase: Doc | None = None) -> Iterator[Triple]:
        """The triples of a sentence, or of a paraphrase of it, whose subjects can be asked for."""
        doc = self.docs[number] if paraphrase is None else paraphrase
        for verb in doc if self.is_statement(number) else ():
            if verb.pos_ not in ("VERB", "AUX") or not is_asserted(verb):
                continue
            head = _subject_head(verb)
            subject = None if head is None else self.subject(head, number)
            if not (subject and subject.entity.kind and (predicate := cut_predicate(verb, subject.entity.kind))):
                continue

            relative = child(verb, *SUBJECTS)
            is_misread = (
                relative is not None and relative.tag_[0] == "W" and (relative.lower_ == "who") != (subject.wh == "who")
            )
            if not (predicate.is_plural and subject.is_whole) and not is_misread:
                yield Triple(subject, predicate, self.sentences[number])

    @cached_property
    def all_triples(self) -> list[Triple]:
        return [triple for number in range(len(self.docs)) for triple in self.triples(number)]
