"""A chain's difficulty from its entities: Dif = (1 + Sel) / (1 + Con), with the graph in place of Wikipedia.

Sel grows with the number of entities that a name could mean. Con, the confidence that a reader knows which one is
meant, grows with the entity's number of facts and with its share of the facts of its namesakes.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from gaokao_mc.generation.english.graph import Graph, Link, Node
from gaokao_mc.text.english import content_words

LEVELS = ("easy", "medium", "hard")
_LOWEST, _HIGHEST = 0.5, 2


def _scaled(count: int, most: int) -> float:
    return math.log(count) / math.log(most) if most > 1 else 0


class Difficulty:
    def __init__(self, graph: Graph) -> None:
        self._facts = Counter(
            {node: len({link.fact for link in links}) for node, links in graph.links.items() if node.is_named}
        )
        self._holders: dict[str, set[Node]] = defaultdict(set)
        for node in self._facts:
            for word in content_words(node.name):
                self._holders[word].add(node)
        self._most_facts = max(self._facts.values(), default=1)
        self._most_namesakes = max(map(len, self._holders.values()), default=1)

    def _namesakes(self, node: Node) -> set[Node]:
        """The entities whose names hold every word of this one's, itself included."""
        holders = sorted((self._holders[word] for word in content_words(node.name)), key=len) or [set()]
        return {node} | holders[0].intersection(*holders[1:])

    def _confidence(self, node: Node) -> float:
        share = self._facts[node] / sum(self._facts[other] for other in self._namesakes(node))
        return share * _scaled(self._facts[node], self._most_facts)

    def __call__(self, chain: Sequence[Link]) -> float:
        """From 0, the easiest, to 1."""
        described = {link.source for link in chain}
        entities = [node for node in described | {link.target for link in chain} if node in self._facts]
        named = [node for node in entities if node not in described]
        selectivity = fmean(
            [_scaled(len(self._namesakes(node)), self._most_namesakes) for node in entities if node] or [0]
        )
        confidence = fmean([self._confidence(node) for node in named if node] or [0])
        return ((1 + selectivity) / (1 + confidence) - _LOWEST) / (_HIGHEST - _LOWEST)
