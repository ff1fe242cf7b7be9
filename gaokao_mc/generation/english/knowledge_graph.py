"""A file's triples as a graph of worded links."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from gaokao_mc.generation.english import kinds
from gaokao_mc.generation.english.graph import SLOT, Graph, Link, Node
from gaokao_mc.generation.english.kinds import Kind, kind_in_dictionary, kind_of_noun
from gaokao_mc.generation.english.question import Statement
from gaokao_mc.generation.english.relations import TYPE_RELATIONS, Wording, relation_words, word_relation
from gaokao_mc.generation.english.triple_files import Row, Term

_DATE = re.compile(r"[12]\d{3}(?:-\d\d-\d\d.*)?|\d\d? [A-Z][a-z]+ \d{4}|[A-Z][a-z]+ \d\d?, \d{4}")
_NUMBER = re.compile(r"[-+$£€]?[\d.,]+ ?\w{0,7}%?")


def _stated_kind(noun: str) -> Kind:
    noun = "person" if noun == "human" else noun
    known = kind_of_noun(noun.split()[-1]) or kinds.THING
    return known if known == kinds.PERSON else replace(known, noun=noun)


def _node(term: Term, stated: Kind | None, hints: Counter[Kind]) -> Node:
    """The kind is the stated one, else that of the entity's relations, made more exact by its name or WordNet."""
    hinted = max(hints, key=lambda kind: (kind.noun != kind.family, hints[kind]), default=None)
    if not stated and (hinted is None or hinted.family == "place" or hinted.noun == "") and _DATE.fullmatch(term.name):
        return Node(term.name, kinds.TIME, is_named=False)
    if not stated and not hinted and _NUMBER.fullmatch(term.name):
        return Node(term.name, kinds.THING, is_named=False)
    if not stated and (hinted is None or (hinted.noun == hinted.family != "person")):
        words = term.name.partition(" of ")[0].split()
        own = kind_of_noun(words[-1]) if " " in term.name else None
        known = own if own and own.family in ("organization", "place") else kind_in_dictionary(term.name)
        hinted = known if known and (hinted is None or known.family == hinted.family) else hinted
    return Node(term.name, stated or hinted or kinds.THING)


def _links(subject: Node, wording: Wording, thing: Node, fact: Statement) -> Iterator[Link]:
    key, evidence = (subject, wording.key, thing), (fact,)

    wh = "what" if wording.role and subject.kind.wh != "who" else subject.kind.wh
    yield Link(
        subject,
        thing,
        wording.meaning(of_subject=True),
        evidence,
        key,
        wh,
        wording.predicate,
        wording.predicate,
        wording.role,
        is_predicate=True,
    )
    wh, ask = thing.kind.wh, wording.ask_object
    if wording.role:
        wh = f"{wh}'s" if wh.startswith("which") else "whose"
    elif thing.kind == kinds.TIME and ask.endswith((" in", " on")):
        wh, ask = "when", ask[: -len(" in")]
    # "When" is not answered by a place, nor "which city" by a year.
    relation = (wording.key, "when") if thing.kind == kinds.TIME else wording.meaning(of_subject=False)
    awkwardness = 0.5 * bool(wording.role)
    yield Link(thing, subject, relation, evidence, key, wh, ask, wording.object_clause, awkwardness=awkwardness)


def knowledge_graph(rows: Iterable[Row]) -> Graph:
    stated: dict[str, Kind] = {}
    hints: dict[str, Counter[Kind]] = defaultdict(Counter)
    terms: dict[str, Term] = {}
    facts: dict[tuple[str, str, str], tuple[Wording, Statement]] = {}
    for subject, relation, thing in rows:
        if relation_words(relation) in TYPE_RELATIONS:
            stated.setdefault(subject.key, _stated_kind(relation_words(thing.name)))
            continue
        wording = word_relation(relation)
        first, second = (thing, subject) if wording.is_reversed else (subject, thing)
        text = f"{first.name} {wording.predicate.replace(SLOT, second.name)}."
        facts.setdefault(
            (first.key, wording.key, second.key), (wording, Statement(subject.name, relation, thing.name, text))
        )
        for term, kind in ((first, wording.subject_kind), (second, wording.object_kind)):
            terms.setdefault(term.key, term)
            if kind:
                hints[term.key][kind] += 1
    nodes = {key: _node(term, stated.get(key), hints.pop(key, Counter())) for key, term in terms.items()}
    return Graph(
        link
        for (first, _, second), (wording, statement) in facts.items()
        for link in _links(nodes[first], wording, nodes[second], statement)
    )
