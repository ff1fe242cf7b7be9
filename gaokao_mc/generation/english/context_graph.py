"""A passage's context graph: its triples and appositions as links between merged entities."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gaokao_mc.exam import Span
from gaokao_mc.generation.english import kinds
from gaokao_mc.generation.english.entities import SPEECH, Entity
from gaokao_mc.generation.english.graph import SLOT, Graph, Link, Node
from gaokao_mc.generation.english.kinds import kind_of_noun, word_set
from gaokao_mc.generation.english.pipeline import child, children
from gaokao_mc.generation.english.predicates import Predicate, is_break, is_whole, join, stands_alone, without_brackets
from gaokao_mc.generation.english.triples import Reading, Triple
from gaokao_mc.text.english import content_words

if TYPE_CHECKING:
    from spacy.tokens import Token

_LONGEST_CLAUSE, _LONGEST_ANSWER = 13, 7
_LIGHT_VERBS = word_set("be have do take make get give put go come keep set pay see call find mean become feel think")
_DO = {"VBD": "did", "VBZ": "does"}
_STRANDED = word_set("for with to from at in into against about by on")


@dataclass(frozen=True)
class _Mention:
    """An entity or an answer inside a predicate, as the tokens from `start` to `end`."""

    node: Node
    head: Token
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.head.doc[self.start : self.end].text


def _cut_out(words: Sequence[Token], start: int, end: int, filler: str = "") -> str:
    before, after = [word for word in words if word.i < start], [word for word in words if word.i >= end]
    return " ".join(filter(None, (join(before), filler, join(after))))


class _Builder:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.nodes: dict[Entity, Node] = {}

    def _node(self, entity: Entity) -> Node:
        return self.nodes.setdefault(entity, Node(entity.name, entity.kind or kinds.THING, entity.aliases))

    def _mentions(self, words: Sequence[Token]) -> Iterator[_Mention]:
        """The names that are whole noun phrases, so that a description can take their place."""
        for word in words:
            found = self.reading.entities.at(word) if word.dep_ in ("dobj", "pobj", "nsubj", "nsubjpass") else None
            if (
                not found
                or not found[0].kind
                or not found[0].kind.noun
                or word.head.lower_ in ("of", "as")
                and word.head.head.lemma_ in ("city", "town", "island", "state", "name", "know")
            ):
                continue
            entity, name = found
            start = name.start - (word.doc[name.start - 1].lower_ == "the")
            if (
                all(start <= other.i < name.end for other in word.subtree if other in words)
                and name[-1] in words
                and not child(word, "conj")
            ):
                yield _Mention(self._node(entity), word, start, name.end)

    def _plain_objects(self, predicate: Predicate) -> Iterator[_Mention]:
        """Dates and common nouns that can be answers."""
        verb, words = predicate.verb, predicate.words
        heads = [child(word, "pobj") for word in children(verb, "prep") if word.lower_ in ("in", "on")]
        for head in (*heads, child(verb, "dobj")):
            span = [
                word
                for word in words
                if head is not None and head in words and (word == head or head.is_ancestor(word))
            ]
            if (
                head is None
                or not 0 < len(span) <= _LONGEST_ANSWER
                or any(word.is_quote or word.pos_ == "PRON" for word in span)
            ):
                continue
            if head.dep_ == "pobj":
                is_date = all(word.ent_type_ == "DATE" for word in span) and any(
                    word.like_num or word.is_title for word in span
                )
                kind = kinds.TIME if is_date and verb.tag_ in ("VBD", "VBN") and verb.lemma_ != "be" else None
            else:
                is_thing = head.pos_ == "NOUN" and not head.ent_type_ and kind_of_noun(head.lemma_) != kinds.PERSON
                is_plain = verb.lemma_ not in _LIGHT_VERBS | SPEECH and not child(
                    verb, "dative", "xcomp", "ccomp", "oprd", "neg"
                )
                kind = (
                    kinds.THING
                    if is_thing and is_plain and len(span) > 1 and not any(word.pos_ == "VERB" for word in span)
                    else None
                )
            if kind:
                yield _Mention(Node(join(span), kind, is_named=False), head, span[0].i, span[-1].i + 1)

    def _object_link(self, triple: Triple, mention: _Mention) -> Link | None:
        """The link from an object to its subject: "Which company did {} found?"."""
        predicate, head, kind = triple.predicate, mention.head, mention.node.kind
        verb, finite = predicate.verb, predicate.finite
        preposition = head.head if head.dep_ == "pobj" else None
        if (
            (head if preposition is None else preposition).head != verb
            or head.dep_ not in ("dobj", "pobj")
            or child(verb, "neg")
        ):
            return None
        words = predicate.words
        after = [word for word in words if word.i >= mention.end]
        if any(word.pos_ in ("VERB", "AUX", "CCONJ") for word in after) or (
            after and after[0].pos_ not in ("ADP", "ADV", "ADJ")
        ):
            return None
        if preposition is not None and (
            preposition.lower_ not in _STRANDED or any(word.pos_ == "VERB" for word in words if word.i > verb.i)
        ):
            return None
        is_adverbial = preposition is not None and (
            kind == kinds.TIME or (kind.family == "place" and preposition.lower_ in ("in", "at"))
        )
        rest = [word for word in words if word.i > verb.i]
        front = join([word for word in words if word.i < verb.i and word != finite])
        if finite != verb or verb.lemma_ == "be":
            if finite != words[0] or not finite.is_alpha:
                return None
            opening = f"{finite.text} {SLOT} {front} {verb.text if finite != verb else ''}"
        elif verb.tag_ in _DO:
            opening = f"{_DO[verb.tag_]} {SLOT} {front} {verb.lemma_}"
        else:
            return None
        ask = f"{opening} {_cut_out(rest, mention.start - is_adverbial, mention.end)} {predicate.setting}"
        clause = f"{SLOT} {_cut_out(words, mention.start, mention.end)} {predicate.setting}"
        subject = triple.subject
        return Link(
            mention.node,
            self._node(subject.entity),
            (verb.lemma_, "" if preposition is None else preposition.lower_, kind == kinds.TIME),
            triple.evidence,
            (triple.sentence, verb.i),
            ("when" if kind == kinds.TIME else "where") if is_adverbial else kind.wh,
            " ".join(ask.split()),
            clause.strip() if mention.node.is_named and not after else "",
            answer=mention.text,
            target_text=f"the {subject.text}" if subject.has_article else subject.text,
            awkwardness=0 if mention.node.is_named or kind == kinds.TIME else 0.8,
        )

    def _triple_links(self, triple: Triple) -> Iterator[Link]:
        predicate, subject = triple.predicate, triple.subject
        source, words = self._node(subject.entity), predicate.words
        mentions = [mention for mention in self._mentions(words) if mention.node is not source]
        has_pronoun = any(word.tag_ in ("PRP", "PRP$") for word in words)
        wordings = {
            mention: f"{_cut_out(words, mention.start, mention.end, SLOT)} {predicate.setting}".strip()
            for mention in mentions
        }
        for mention in mentions or [None]:
            wording = wordings[mention] if mention else predicate.text
            is_short = len(words) <= _LONGEST_CLAUSE and not any(word.text == "," for word in words)
            is_telling = mention is not None or len(content_words(wording)) >= 3
            yield Link(
                source,
                mention and mention.node,
                wording.lower(),
                triple.evidence,
                (triple.sentence, predicate.verb.i),
                subject.wh,
                wording if is_telling else "",
                wording if is_short and is_telling else "",
                answer=subject.text,
                target_text=mention.text if mention else "",
                awkwardness=0.5 * sum(word.pos_ in ("VERB", "AUX") for word in words if word.i > predicate.verb.i)
                + 0.4 * has_pronoun,
            )
        for mention in (*mentions, *self._plain_objects(predicate)) if len(words) <= _LONGEST_CLAUSE else ():
            if link := self._object_link(triple, mention):
                yield link

    def _role_links(self, word: Token, sentence: Span) -> Iterator[Link]:
        """ "Frampton, chief executive of Interbrand" says who Frampton is, and names Interbrand on the way."""
        name, role = (word.head, word) if word.tag_ == "NN" else (word, word.head)
        found = self.reading.entities.at(name)
        if not found or not (kind := found[0].kind) or role.tag_ != "NN" or child(name, "conj") or name.dep_ == "conj":
            return
        role_kind = kind_of_noun(role.lemma_)
        if not role_kind or role_kind.family != kind.family or not word.doc[word.left_edge.i - 1].text == ",":
            return
        if name == word.head and not all(token.is_punct for token in word.doc[found[1].end : word.left_edge.i]):
            return
        span = without_brackets(list(role.doc[role.left_edge.i : role.right_edge.i + 1]))
        words = span[: next((place for place, token in enumerate(span) if is_break(token)), len(span))]
        if (
            role not in words
            or len(words) > _LONGEST_CLAUSE
            or not is_whole(words, role)
            or not stands_alone(words, kinds.TIME)
        ):
            return
        if (
            len(content_words(join(words))) < 2
            or any(token.pos_ in ("VERB", "AUX") and token.dep_ != "amod" for token in words)
            or child(role, "conj")
        ):
            return
        source = self._node(found[0])
        for mention in [mention for mention in self._mentions(words) if mention.node is not source] or [None]:
            text = _cut_out(words, mention.start, mention.end, SLOT) if mention else join(words)
            if words[0].pos_ == "DET":
                text = text[0].lower() + text[1:]
            elif not child(role, "poss"):
                text = f"the {text}"
            definite = "the " + text.split(" ", 1)[1] if words[0].lower_ in ("a", "an") else text
            yield Link(
                source,
                mention and mention.node,
                f"is {text}".lower(),
                (sentence,),
                (sentence, role.i),
                kind.wh,
                f"is {text}",
                f"is {text}",
                definite,
                found[1].text,
                mention.text if mention else "",
            )

    def links(self) -> Iterator[Link]:
        for triple in self.reading.all_triples:
            if triple.subject.is_whole:
                yield from self._triple_links(triple)
        for sentence, doc in zip(self.reading.sentences, self.reading.docs, strict=True):
            for word in doc:
                if word.dep_ == "appos":
                    yield from self._role_links(word, sentence)


def context_graph(reading: Reading) -> Graph:
    return Graph(_Builder(reading).links())
