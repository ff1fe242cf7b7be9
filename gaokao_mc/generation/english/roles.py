"""Facts that a passage gives in passing: "Frampton, chief executive of Interbrand", "the French magazine Closer"."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from gaokao_mc.exam import Span
from gaokao_mc.generation.english import kinds
from gaokao_mc.generation.english.entities import Entities
from gaokao_mc.generation.english.graph import SLOT, Link
from gaokao_mc.generation.english.kinds import kind_of_noun
from gaokao_mc.generation.english.mentions import Mention, Nodes, cut_out
from gaokao_mc.generation.english.pipeline import child, children
from gaokao_mc.generation.english.predicates import is_break, is_whole, join, stands_alone, without_brackets
from gaokao_mc.text.english import content_words

if TYPE_CHECKING:
    from spacy.tokens import Span as Tokens
    from spacy.tokens import Token

_LONGEST = 11


def _up_to_break(head: Token) -> list[Token]:
    return list(takewhile(lambda word: not is_break(word), without_brackets(list(head.subtree))))


def _roles(name: Tokens) -> Iterator[tuple[Token, list[Token]]]:
    """Each noun that is set beside the name, with the words of its phrase."""
    head, doc = name.root, name.doc
    for role in children(head, "appos"):
        if [word.text for word in without_brackets(list(doc[name.end : role.left_edge.i]))] == [","]:
            words = _up_to_break(role)
            if (
                role in words
                and is_whole(words, role)
                and all(word.dep_ == "prep" for word in role.rights if word in words)
            ):
                yield role, words
    if head.dep_ == "appos" and not child(head.head, "conj"):
        words = [word for word in _up_to_break(head.head) if word.i < name.start]
        if (
            head.head in words
            and words[-1].i >= name.start - 2
            and all(word.dep_ == "prep" for word in head.head.rights if word in words)
        ):
            yield head.head, words
    elif name.start and doc[name.start - 1].head == head and doc[name.start - 1].dep_ in ("compound", "nmod"):
        yield doc[name.start - 1], list(doc[head.left_edge.i : name.start])


def _is_plain(words: list[Token]) -> bool:
    has_clause = any(word.pos_ in ("VERB", "AUX", "ADV") and word.dep_ not in ("amod", "advmod") for word in words)
    is_cut = words[-1].pos_ not in ("NOUN", "PROPN", "NUM") or words[0].pos_ in ("ADP", "CCONJ", "PUNCT", "ADV")
    return len(words) <= _LONGEST and not has_clause and not is_cut and stands_alone(words)


def _with_articles(text: str, role: Token, words: list[Token]) -> tuple[str, str]:
    """The phrase as it follows "is", and as it stands for the name."""
    first = words[0]
    if (first.pos_ != "PROPN" and first.ent_type_ in ("", "DATE")) or first.pos_ == "DET":
        text = text[0].lower() + text[1:] if first.is_title else text
    if first.lower_ in ("a", "an"):
        return text, "the " + text.split(" ", 1)[1]
    is_definite = first.pos_ == "DET" or any(word.tag_ == "POS" and word.i < role.i for word in words)
    return (text, text) if is_definite else (f"the {text}", f"the {text}")


def _affiliations(holder: Mention, sentence: Span, nodes: Nodes) -> Iterator[Link]:
    """Where somebody is from: "Chris French, of the University of London"."""
    for word in children(holder.head, "prep"):
        words = _up_to_break(word) if word.lower_ in ("of", "at", "from") and word.i <= holder.end + 1 else []
        for home in nodes.mentions(words, holder.node):
            families = ("organization", "place") if word.lower_ == "from" else ("organization",)
            if (home.start, home.end) != (word.i + 1, words[-1].i + 1) or home.node.kind.family not in families:
                continue
            link, predicate = partial(_link, sentence, word), f"is from {SLOT}"
            role = f"the person from {SLOT}"
            yield link(holder, home, ask=predicate, clause=predicate, role=role, is_predicate=True, awkwardness=0.5)
            yield link(home, holder, ask=f"is {SLOT} from", clause=f"{SLOT} is from", awkwardness=0.3)


def _link(sentence: Span, word: Token, source: Mention, target: Mention | None, **wording: Any) -> Link:
    return Link(
        source.node,
        target.node if target else None,
        relation=(wording.get("role") or wording["clause"]).lower(),
        evidence=(sentence,),
        fact=(sentence, word.i),
        answer=source.text,
        target_text=target.text if target else "",
        **{"wh": source.node.kind.wh, **wording},
    )


def _title_links(holder: Mention, role: Token, words: list[Token], sentence: Span, nodes: Nodes) -> Iterator[Link]:
    link = partial(_link, sentence, role)
    mentions: list[Mention | None] = [other for other in nodes.mentions(words, holder.node) if other.start > role.i]
    for other in mentions or [None]:
        text = cut_out(words, other.start, other.end, SLOT) if other else join(words)
        text, definite = _with_articles(text, role, words)
        is_label = holder.node.kind != kinds.PERSON and words[0].lower_ in ("a", "an")
        yield link(
            holder, other, ask="" if is_label else f"is {text}", clause=f"is {text}", role=definite, is_predicate=True
        )
        if other and text.endswith(SLOT) and other.head.head.head == role and other.node.kind.noun:
            title, preposition = text.removesuffix(f" {SLOT}").rsplit(" ", 1)
            wh = f"{preposition} {other.node.kind.wh}".replace(" who", " whom")
            yield link(
                other,
                holder,
                wh=wh,
                ask=f"is {SLOT} {title}",
                clause=f"{SLOT} is {title} {preposition}",
                awkwardness=0.6,
            )


def role_links(head: Token, sentence: Span, entities: Entities, nodes: Nodes) -> Iterator[Link]:
    found = entities.at(head)
    if not found or not (kind := found[0].kind) or child(head, "conj") or head.dep_ == "conj":
        return
    entity, name = found
    holder = Mention(nodes.of(entity), head, name.start, name.end)
    if kind == kinds.PERSON:
        yield from _affiliations(holder, sentence, nodes)
    for role, words in _roles(name):
        role_kind = kind_of_noun(role.text) if role.tag_ in ("NN", "NNP") else None
        if role_kind and role_kind.family == kind.family and _is_plain(words) and len(content_words(join(words))) > 1:
            yield from _title_links(holder, role, words, sentence, nodes)
