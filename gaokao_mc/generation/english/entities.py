"""The named entities of a passage: their mentions merged, their kinds, and whom "he" or "she" means."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gaokao_mc.generation.english import kinds
from gaokao_mc.generation.english.kinds import Kind, kind_in_dictionary, kind_of_noun, word_set
from gaokao_mc.generation.english.pipeline import child, children
from gaokao_mc.generation.english.wordnet import load_wordnet

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

SPEECH = word_set(
    "say tell add explain argue believe think claim warn insist admit write suggest agree note report announce"
)
_DECISION = word_set("decide want plan hope promise ask refuse buy sell launch apply hire found deny publish")
_TELLING_VERBS = ("direct", "star in", "marry", "found", "bear in", "die in", "study at", "graduate from")
_LABELS = {
    "PERSON": kinds.PERSON,
    "ORG": kinds.ORGANIZATION,
    **dict.fromkeys(("GPE", "LOC", "FAC"), kinds.PLACE),
    **dict.fromkeys(("PRODUCT", "WORK_OF_ART", "EVENT", "LAW"), kinds.THING),
}
_NAME_PARTS = word_set("of for and the de van der von da al bin la del di - & on ’s 's")
_TITLE = re.compile(r"(?:Mr|Mrs|Ms|Miss|Dr|Prof|Professor|Sir|Dame|Lord|Lady|President)\.?")


@dataclass(frozen=True)
class Entity:
    """`kind` is None where it is doubtful that this is a name at all."""

    name: str
    kind: Kind | None
    aliases: frozenset[str] = frozenset()
    frequency: int = 1


def name_at(head: Token) -> Span | None:
    """The name whose head is this token, without its article or title; None if its bounds are unclear."""
    doc = head.doc
    if head.pos_ != "PROPN" or head.is_lower or head.dep_ in ("compound", "nmod", "amod"):
        return None
    found = next((entity for entity in doc.ents if entity.start <= head.i < entity.end), None)
    if found is not None and found.label_ not in _LABELS:
        return None
    start, end = (head.i, head.i + 1) if found is None else (found.start, found.end)
    if found is None or found.label_ != "PERSON":
        while start and doc[start - 1].dep_ == "compound" and doc[start - 1].text[0].isupper():
            if doc[start - 1].pos_ != "PROPN":
                break
            start -= 1
    while start < head.i and (doc[start].lower_ == "the" or _TITLE.fullmatch(doc[start].text)):
        start += 1
    name = doc[start : end - (doc[end - 1].tag_ == "POS" and head.dep_ == "poss")]
    if not len(name) or name.root != head or name[0].is_lower:
        return None
    follows_name = start > 0 and doc[start - 1].pos_ == "PROPN" and doc[start - 1].is_title and head.ent_type_ == "GPE"
    is_cut = follows_name or (start and doc[start - 1].text in "-/") or (end < len(doc) and doc[end].text in "-/")
    is_name = all((word.text[0].isalnum() and not word.is_lower) or word.lower_ in _NAME_PARTS for word in name)
    return name if is_name and not is_cut else None


def described_as(name: Span) -> Iterator[Token]:
    """The nouns that say what a name is: "singer Kate Bush", "Bush, a singer", "Bush is a singer"."""
    head = name.root
    nouns = children(head, "appos") + [word for word in children(head, "compound", "nmod") if word.i == name.start - 1]
    if head.dep_ == "appos" and not child(head, "conj"):
        nouns.append(head.head)
    if head.dep_ == "nsubj" and head.head.lemma_ == "be" and not child(head.head, "neg"):
        nouns += [noun for noun in children(head.head, "attr") if noun.lower_ not in ("centre", "center", "brand")]
    if head.dep_ == "pobj" and head.head.lower_ == "of" and head.head.head.lower_ in ("city", "town", "island"):
        nouns.append(head.head.head)
    return (noun for noun in nouns if noun.tag_ == "NN" or (noun.tag_ == "NNP" and noun.ent_type_ == ""))


def _usual_kind(head: Token) -> Kind | None:
    """The kind that a name's verb expects: what is directed is a film, and who is born is a person."""
    link = head.head if head.dep_ == "pobj" else None
    verb = head.head if link is None else link.head
    prepositions = [word.lower_ for word in children(verb, "prep") if link is None or word == link]
    is_first = head.dep_ == "nsubj" or (link is not None and link.dep_ == "agent")
    if (
        head.dep_ in ("nsubj", "nsubjpass", "pobj")
        and (key := next((f"{verb.lemma_} {word}" for word in prepositions), "")) in _TELLING_VERBS
    ):
        return kinds.USUAL_KINDS[key][link is not None]
    if verb.lemma_ in _TELLING_VERBS and (is_first or head.dep_ in ("dobj", "nsubjpass")):
        return kinds.USUAL_KINDS[verb.lemma_][not is_first]
    return None


def _judge_kind(name: str, mentions: Sequence[Span]) -> Kind | None:
    """Weigh the tagger's labels, the dictionary and the words around the mentions."""
    votes: dict[Kind, float] = defaultdict(float)
    words, heads = name.split(), [mention.root for mention in mentions]
    for mention, head in zip(mentions, heads, strict=True):
        if head.ent_type_ in _LABELS:
            votes[_LABELS[head.ent_type_]] += 2 / len(mentions)
        for noun in described_as(mention):
            if kind := kind_of_noun(noun.lemma_):
                votes[kind] += 6 if kind.family == "animal" else 3  # animals bear the names of people and places
        if any(clause.left_edge.lower_ == "who" for clause in children(head, "relcl")):
            votes[kinds.PERSON] += 1.5
        pronouns = {word.lower_ for word in head.doc[mention.end :]} if head.dep_ in ("nsubj", "nsubjpass") else set()
        if pronouns & {"he", "his", "she", "her"}:
            votes[kinds.PERSON] += 0.7
        if mention.start and _TITLE.fullmatch(head.doc[mention.start - 1].text):
            votes[kinds.PERSON] += 3
    for usual in dict.fromkeys(map(_usual_kind, heads)):
        if usual:
            votes[usual] += 3 if usual.family == "thing" else 2  # the tagger seldom knows a title
    if known := kind_in_dictionary(name):
        votes[known] += 2.5
    fullest = max(mentions, key=len)
    is_written = any(head.dep_ == "dobj" and head.head.lemma_ in ("write", "read", "publish") for head in heads)
    if is_written:
        votes[kinds.THING] += 7
    if len(fullest) > 1 and (own := kind_of_noun(fullest.root.text)) and own.family in ("organization", "place"):
        votes[own] += 1.5 if fullest.root.ent_type_ == "PERSON" else 4
    verbs = {head.head.lemma_ for head in heads if head.dep_ == "nsubj"}
    acts = bool(verbs & (SPEECH | _DECISION))
    has_article = 2 * sum(bool(child(head, "det")) for head in heads) > len(heads)
    if has_article:
        votes.pop(kinds.PERSON, None)
    elif len(words) == 2 and acts and any(mention.text == words[1] for mention in mentions):
        votes[kinds.PERSON] += 2  # called by a surname
    elif 2 <= len(words) <= 3 and (verbs & SPEECH or not load_wordnet().category(words[0])):
        votes[kinds.PERSON] *= 1.5
    if acts and (has_article or name.isupper()):
        votes[kinds.ORGANIZATION] *= 1.5
    families = Counter[str]()
    for kind, weight in votes.items():
        families[kind.family] += round(10 * weight)
    (family, best), (_, second) = [*families.most_common(2), ("", 0), ("", 0)][:2]
    if best >= 25 and best > 1.2 * second:
        fitting = [kind for kind in votes if kind.family == family]
        return max(fitting, key=lambda kind: (kind.noun != family, votes[kind]))
    return kinds.AGENT if acts and best else kinds.UNKNOWN if best else None


def _full_name(name: str, longer: Sequence[str], people: set[str]) -> str:
    """The one longer name that this one shortens, or else itself."""

    def shortens(full: str) -> bool:
        words = full.split()
        if name.replace(".", "") == "".join(word[0] for word in words if word[0].isupper()):
            return True
        return full in people and (full.endswith(f" {name}") or name == words[0])

    matches = [full for full in longer if full != name and shortens(full)]
    return matches[0] if len(matches) == 1 else name


class Entities:
    def __init__(self, docs: Sequence[Doc]) -> None:
        mentions: dict[str, list[Span]] = defaultdict(list)
        for name in (name_at(token) for doc in docs for token in doc):
            if name is not None:
                mentions[name.text].append(name)
        longer = [name for name in mentions if " " in name]
        people = {name for name in longer if _judge_kind(name, mentions[name]) in (kinds.PERSON, kinds.AGENT)}
        aliases: dict[str, list[str]] = defaultdict(list)
        for text in mentions:
            aliases[_full_name(text, longer, people)].append(text)
        words = Counter(token.lower_ for doc in docs for token in doc)
        self._by_name: dict[str, Entity] = {}
        for full, texts in aliases.items():
            spans = [span for text in texts for span in mentions[text]]
            frequency = max(len(spans), words[full.lower()])
            entity = Entity(full, _judge_kind(full, spans), frozenset(texts), frequency)
            self._by_name.update(dict.fromkeys(texts, entity))

    def at(self, head: Token) -> tuple[Entity, Span] | None:
        """The entity that a token names, in the passage or in a paraphrase of it."""
        name = name_at(head)
        return (self._by_name[name.text], name) if name is not None and name.text in self._by_name else None

    def only_person(self, doc: Doc) -> tuple[Entity, Span] | None:
        """The named subject that a following "he" or "she" must mean, since the sentence has nobody else."""
        people = [
            found
            for token in doc
            if (found := self.at(token)) and found[0].kind in (kinds.PERSON, kinds.AGENT, kinds.UNKNOWN, None)
        ]
        if len({entity for entity, _ in people}) != 1 or people[0][0].kind != kinds.PERSON:
            return None
        name = people[0][1]
        described = {noun.i for noun in described_as(name)}
        others = (word for word in doc if word.tag_ == "NN" and word.i not in described and word.dep_ != "compound")
        is_alone = not any(kind_of_noun(word.lemma_) == kinds.PERSON for word in others)
        return people[0] if is_alone and name.root.dep_ in ("nsubj", "nsubjpass") else None
