"""A passage's context graph: its triples, reported statements and appositions, as links between merged entities."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gaokao_mc.generation.english import kinds
from gaokao_mc.generation.english.entities import SPEECH
from gaokao_mc.generation.english.graph import SLOT, Graph, Link, Node
from gaokao_mc.generation.english.kinds import Kind, kind_of_noun, word_set
from gaokao_mc.generation.english.mentions import Mention, Nodes, cut_out
from gaokao_mc.generation.english.pipeline import child, children
from gaokao_mc.generation.english.predicates import SUBJECTS, Predicate, cut_predicate, join
from gaokao_mc.generation.english.roles import role_links
from gaokao_mc.generation.english.triples import Reading, Subject, Triple, is_asserted
from gaokao_mc.text.english import content_words

if TYPE_CHECKING:
    from spacy.tokens import Token

_LONGEST_CLAUSE, _LONGEST_ANSWER = 13, 8
_LIGHT_VERBS = word_set("be have do take make get give put go come keep set pay see call find mean become feel think")
_DO = {"VBD": "did", "VBZ": "does", "VBP": "do"}
_STRANDED = word_set("for with to from at in into against about by on")
_MEASURES = word_set("place point time mile metre kilometre year month week day hour minute way part lot")
_LAST_DATE = re.compile(SLOT + r" (?:in|on) (?:\w+,? ){0,2}\d{4}$")
_OPINIONS = word_set("say believe think argue claim")


def _verbs_after(verb: Token, words: tuple[Token, ...]) -> int:
    return sum(word.pos_ in ("VERB", "AUX") for word in words if word.i > verb.i)


def _answer_kind(head: Token, span: list[Token], verb: Token) -> Kind | None:
    """Whether an object without a name is a date or a thing that makes a clear answer."""
    if len(span) > _LONGEST_ANSWER or any(word.is_quote or word.pos_ in ("PRON", "VERB") for word in span):
        return None
    if head.dep_ == "pobj":
        is_date = all(word.ent_type_ == "DATE" for word in span) and any(
            word.like_num or word.is_title for word in span
        )
        return kinds.TIME if is_date and verb.tag_ in ("VBD", "VBN") and verb.lemma_ != "be" else None
    is_thing = head.pos_ == "NOUN" and not head.ent_type_ and kind_of_noun(head.lemma_) != kinds.PERSON
    is_measure = head.lemma_ in _MEASURES or any(word.lower_ == "as" for word in span)
    is_plain = (
        not is_measure
        and verb.lemma_ not in _LIGHT_VERBS | SPEECH
        and not child(verb, "dative", "xcomp", "ccomp", "oprd")
    )
    return kinds.THING if is_thing and is_plain and len(span) > 1 else None


def _unnamed_objects(predicate: Predicate) -> Iterator[Mention]:
    verb, words = predicate.verb, predicate.words
    heads = [child(word, "pobj") for word in children(verb, "prep") if word.lower_ in ("in", "on")]
    for head in (*heads, child(verb, "dobj")):
        if head is not None and head in words:
            span = [word for word in words if word == head or head.is_ancestor(word)]
            if kind := _answer_kind(head, span, verb):
                yield Mention(Node(join(span), kind, is_named=False), head, span[0].i, span[-1].i + 1)


def _inverted(predicate: Predicate) -> str | None:
    """The verb group around its subject, as a question has it: "did {} found", "has {} been"."""
    verb, finite = predicate.verb, predicate.finite
    front = join([word for word in predicate.words if word.i < verb.i and word != finite])
    if finite == verb and verb.lemma_ != "be":
        return f"{_DO[verb.tag_]} {SLOT} {front} {verb.lemma_}" if verb.tag_ in _DO else None
    return (
        f"{finite.text} {SLOT} {front} {verb.text if finite != verb else ''}"
        if len(finite) > 1 and finite.is_alpha
        else None
    )


def _can_leave_gap(predicate: Predicate, mention: Mention) -> bool:
    verb, head = predicate.verb, mention.head
    after = [word for word in predicate.words if word.i >= mention.end]
    if child(verb, "neg") or (
        after and (after[0].pos_ != "ADP" or any(word.pos_ in ("VERB", "AUX", "CCONJ") for word in after))
    ):
        return False
    if head.dep_ == "dobj":
        return head.head == verb and not child(verb, "auxpass")
    is_stranded = head.dep_ == "pobj" and head.head.head == verb and head.head.lower_ in _STRANDED
    return is_stranded and not _verbs_after(verb, predicate.words)


def _object_link(triple: Triple, subject: Node, mention: Mention) -> Link | None:
    """The link from an object to its subject: "Which company did {} found?"."""
    predicate, node = triple.predicate, mention.node
    verb, words, opening = predicate.verb, predicate.words, _inverted(predicate)
    if (
        opening is None
        or node.kind == kinds.UNKNOWN
        or len(words) > _LONGEST_CLAUSE
        or not _can_leave_gap(predicate, mention)
    ):
        return None
    preposition = mention.head.head.lower_ if mention.head.dep_ == "pobj" else ""
    is_where = node.kind.family == "place" and preposition in ("in", "at")
    adverb = "when" if node.kind == kinds.TIME else "where" if is_where else ""
    rest = cut_out([word for word in words if word.i > verb.i], mention.start - bool(adverb), mention.end)
    clause = f"{SLOT} {cut_out(words, mention.start, mention.end)} {predicate.setting}".strip()
    return Link(
        node,
        subject,
        (verb.lemma_, preposition, node.kind == kinds.TIME),
        triple.evidence,
        (triple.sentence, verb.i),
        adverb or node.kind.wh,
        " ".join(f"{opening} {rest} {predicate.setting}".split()),
        clause if node.is_named and mention.end > words[-1].i else "",
        answer=mention.text,
        target_text=triple.subject.in_full,
        awkwardness=0.8 * (node.kind == kinds.THING) + 0.5 * triple.subject.is_common,
    )


def _subject_link(triple: Triple, subject: Node, mention: Mention | None) -> Link:
    predicate = triple.predicate
    words, wording = predicate.words, predicate.text
    if mention:
        wording = _LAST_DATE.sub(
            SLOT, f"{cut_out(words, mention.start, mention.end, SLOT)} {predicate.setting}".strip()
        )
    is_telling = len(content_words(wording)) >= (1 if mention else 3)
    is_short = len(words) <= _LONGEST_CLAUSE and all(word.text != "," for word in words)
    title = re.fullmatch("is (?:an?|the) (.+)", wording) if is_telling and is_short else None
    noun = child(predicate.verb, "attr")
    is_role = noun is not None and (kind_of_noun(noun.lemma_) or kinds.TIME).family == subject.kind.family
    has_pronoun = any(word.tag_ in ("PRP", "PRP$") for word in words)
    return Link(
        subject,
        mention.node if mention else None,
        wording.lower(),
        triple.evidence,
        (triple.sentence, predicate.verb.i),
        triple.subject.wh,
        wording if is_telling and subject.kind != kinds.UNKNOWN and not predicate.only_labels(subject.kind) else "",
        wording if is_telling and is_short else "",
        f"the {title[1]}" if title and is_role else "",
        answer=triple.subject.text,
        target_text=mention.text if mention else "",
        awkwardness=0.5 * _verbs_after(predicate.verb, words)
        + 0.4 * has_pronoun
        + 0.8 * triple.subject.is_common
        + (subject.kind == kinds.UNKNOWN),
        is_predicate=True,
    )


def _triple_links(triple: Triple, nodes: Nodes) -> Iterator[Link]:
    subject, predicate = triple.subject, triple.predicate
    is_named = subject.is_whole
    if not is_named and subject.wh.startswith("whose"):
        return
    node = (
        nodes.of(subject.entity) if is_named else Node(subject.text, subject.entity.kind or kinds.THING, is_named=False)
    )
    mentions = list(nodes.mentions(predicate.words, node))
    is_vague = subject.is_common and (predicate.is_plural or predicate.verb.lemma_ in SPEECH | {"be"})
    if is_named and not mentions:
        yield _subject_link(triple, node, None)
    for mention in () if is_vague else mentions:
        yield _subject_link(triple, node, mention)
    for mention in (*mentions, *_unnamed_objects(predicate)) if is_named else ():
        if link := _object_link(triple, node, mention):
            yield link


def _topic(clause: Token, reading: Reading, number: int) -> tuple[Token, Subject] | None:
    """The subject of a reported statement, if no other quotation is about it."""
    head = child(clause, *SUBJECTS)
    topic = reading.subject(head, number) if head is not None and head.pos_ != "PRON" else None
    if head is None or not topic or not (topic.is_whole or topic.is_common) or topic.text.startswith(("a ", "an ")):
        return None
    others = (doc for doc in reading.docs[max(number - 3, 0) : number + 4] if doc is not head.doc)
    is_rival = (
        any(word.lemma_ == head.lemma_ and word.dep_ in SUBJECTS for word in doc)
        for doc in others
        if any(word.is_quote or word.lemma_ in SPEECH for word in doc)
    )
    return None if any(is_rival) or len(list(head.subtree)) > 6 else (head, topic)


def _statement_link(verb: Token, reading: Reading, number: int, nodes: Nodes) -> Link | None:
    """The link from a reported statement to its speaker: "What did {} say about the mountains?"."""
    speaker_head, clauses = child(verb, "nsubj"), children(verb, "ccomp")
    if speaker_head is None or len(clauses) != 1 or child(verb, "aux", "neg") or verb.tag_ not in ("VBD", "VBZ"):
        return None
    speaker, found = reading.subject(speaker_head, number), _topic(clauses[0], reading, number)
    predicate = cut_predicate(clauses[0], kinds.THING)
    if not (speaker and speaker.is_whole and found and predicate and is_asserted(verb)):
        return None
    (head, topic), sentence = found, reading.sentences[number]
    if (
        topic.entity == speaker.entity
        or len(content_words(predicate.text)) < 2
        or head.right_edge.i + 1 != predicate.words[0].i
    ):
        return None
    statement = Node(f"{topic.in_full} {predicate.text}", kinds.THING, is_named=False)
    evidence = (speaker.named_in, sentence) if speaker.named_in else (sentence,)
    ask = f"{_DO[verb.tag_]} {SLOT} {'say' if verb.lemma_ == 'say' else 'think'} about {topic.in_full}"
    relation, fact = ("say", head.lemma_), (sentence, verb.i)
    return Link(
        statement,
        nodes.of(speaker.entity),
        relation,
        evidence,
        fact,
        "what",
        ask,
        "",
        target_text=speaker.in_full,
        awkwardness=1.2,
    )


def _links(reading: Reading) -> Iterator[Link]:
    nodes = Nodes(reading.entities)
    for triple in reading.all_triples:
        yield from _triple_links(triple, nodes)
    for number, (sentence, doc) in enumerate(zip(reading.sentences, reading.docs, strict=True)):
        for word in doc:
            if word.pos_ == "PROPN":
                yield from role_links(word, sentence, reading.entities, nodes)
            elif word.lemma_ in _OPINIONS and (link := _statement_link(word, reading, number, nodes)):
                yield link


def context_graph(reading: Reading) -> Graph:
    return Graph(_links(reading))
