"""The nodes of a context graph, and where they stand among a sentence's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gaokao_mc.generation.english import kinds
from gaokao_mc.generation.english.entities import Entities, Entity
from gaokao_mc.generation.english.graph import Node
from gaokao_mc.generation.english.kinds import word_set
from gaokao_mc.generation.english.pipeline import child
from gaokao_mc.generation.english.predicates import join

if TYPE_CHECKING:
    from spacy.tokens import Token

_NAMING = word_set("city town village island state name know")
"""After "the city of" or "known as", a name stands for itself."""


@dataclass(frozen=True)
class Mention:
    """A node, as the tokens from `start` to `end`."""

    node: Node
    head: Token
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.head.doc[self.start : self.end].text


def cut_out(words: Sequence[Token], start: int, end: int, filler: str = "") -> str:
    before, after = [word for word in words if word.i < start], [word for word in words if word.i >= end]
    gap = "" if after and after[0].text == "," else " "
    return f"{join(before)} {filler}".strip() + (gap + join(after)).rstrip()


class Nodes:
    """One node for each entity, however it is mentioned."""

    def __init__(self, entities: Entities) -> None:
        self._entities, self._nodes = entities, dict[Entity, Node]()

    def of(self, entity: Entity) -> Node:
        return self._nodes.setdefault(entity, Node(entity.name, entity.kind or kinds.THING, entity.aliases))

    def mentions(self, words: Sequence[Token], other_than: Node | None = None) -> Iterator[Mention]:
        """The names that are whole noun phrases, so that a description can take their place."""
        for word in words:
            found = self._entities.at(word) if word.dep_ in ("dobj", "pobj", "nsubj", "nsubjpass") else None
            if not found or not found[0].kind or child(word, "conj"):
                continue
            if word.head.lower_ in ("of", "as") and word.head.head.lemma_ in _NAMING:
                continue
            node, name = self.of(found[0]), found[1]
            if node.kind == kinds.PERSON and word.head.lower_ == "of" and (len(name) == 1 or word.head.head.is_title):
                continue  # "the Earl of Carnarvon" and "the man of Stratford" name places
            start = name.start - (word.doc[name.start - 1].lower_ == "the")
            is_whole = all(start <= other.i < name.end for other in word.subtree if other in words)
            if is_whole and name[-1] in words and node is not other_than:
                yield Mention(node, word, start, name.end)
