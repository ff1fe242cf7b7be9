"""A graph of facts, each worded in both directions. A passage and a file of triples both become one."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from gaokao_mc.generation.english.kinds import Kind
from gaokao_mc.generation.english.question import Evidence

SLOT = "\0"
"""Where a wording takes the other entity's name, or a description of it."""


@dataclass(frozen=True, eq=False)
class Node:
    name: str
    kind: Kind
    aliases: frozenset[str] = frozenset()
    is_named: bool = True
    """False for a date, a number or a common noun, which may be an answer but no step on the way."""


@dataclass(frozen=True, eq=False)
class Link:
    """A fact as a way to single out `source`, given `target`. With "Scott directed Top Gun" and source Top Gun:

    `ask` is "did {} direct", which follows `wh`, and `clause` is "{} directed", which follows "the film that".
    Where the source is the subject, both are its predicate. A fact that names no second entity has no `target`.
    """

    source: Node
    target: Node | None
    relation: Hashable
    """Links with the same relation and target say the same of their sources."""
    evidence: tuple[Evidence, ...]
    fact: Hashable
    wh: str
    ask: str
    """Empty, like `clause`, where the fact cannot be worded so."""
    clause: str
    role: str = ""
    """A noun phrase for the source, such as "the director of {}"."""
    answer: str = ""
    """The source and target as this fact's evidence names them, if not by their full names."""
    target_text: str = ""
    awkwardness: float = 0
    is_predicate: bool = False


class Graph:
    def __init__(self, links: Iterable[Link]) -> None:
        self.links: dict[Node, list[Link]] = defaultdict(list)
        self._sources: dict[tuple[Hashable, object], set[Node]] = defaultdict(set)
        for link in links:
            if link.source is not link.target:
                self.links[link.source].append(link)
            self._sources[link.relation, link.target and link.target.name].add(link.source)
        self.links = dict(self.links)

    def sources(self, link: Link) -> set[Node]:
        """Everything that the link's wording fits, whichever bearer of the target's name is meant."""
        return self._sources[link.relation, link.target and link.target.name]
