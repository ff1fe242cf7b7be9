"""Choose an answer and a chain of facts, write the one-hop question, and rewrite it one step at a time.

A chain is a tree in preorder, rooted at the answer. An entity's first fact replaces its name (a bridge), and a
second one adds a restriction (an intersection).
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from gaokao_mc.errors import UsageError
from gaokao_mc.generation.english.difficulty import LEVELS, Difficulty
from gaokao_mc.generation.english.graph import SLOT, Graph, Link, Node
from gaokao_mc.generation.english.kinds import AGENT
from gaokao_mc.generation.english.question import OpenQuestion, as_question, gives_away
from gaokao_mc.text.english import content_words

Chain = tuple[Link, ...]

MOST_HOPS = 6
_STEPS_FROM_ANSWER, _STEPS_IN_ALL = 300, 60_000
"""Bounds on the search, for graphs that are large or have no chain of the length asked."""
_BRANCHES, _CHAINS_FROM_ANSWER, _LEAST_POOL = 12, 20, 60
_INTERSECTION, _IDLE_INTERSECTION, _SAME_SENTENCE, _INNER_BRIDGE, _NO_NOUN, _WORD = 1.0, 4.0, 1.0, 0.7, 2.0, 0.05
"""What makes a question less welcome."""
_GOOD_ENOUGH = 2.5


def _links_of(node: Node, chain: Chain) -> list[Link]:
    return [link for link in chain if link.source is node]


def _fill(wording: str, link: Link, chain: Chain) -> str:
    if link.target is None:
        return wording
    return wording.replace(SLOT, _describe(link.target, chain) or link.target_text or link.target.name)


def _relative_clause(link: Link, chain: Chain) -> str:
    pronoun = "" if link.clause.startswith("whose ") else f"{link.source.kind.relative} "
    return pronoun + _fill(link.clause, link, chain)


def _describe(node: Node, chain: Chain) -> str:
    """The words that stand for an entity once it has been bridged; none until then."""
    links = _links_of(node, chain)
    if len(links) == 1 and links[0].role:
        return _fill(links[0].role, links[0], chain)
    clauses = [_relative_clause(link, chain) for link in links]
    return f"the {node.kind.noun or 'one'} {' and '.join(clauses)}" if links else ""


def write_question(chain: Chain) -> str:
    first, *others = _links_of(chain[0].source, chain)
    asked = _fill(first.ask, first, chain)
    if not others:
        return as_question(f"{first.wh} {asked}")
    kind, second = first.source.kind, _fill(others[0].clause, others[0], chain)
    if others[0].role and second.startswith(("is a ", "is an ")) and first.wh == kind.wh:
        return as_question(f"which {second.split(' ', 2)[2]} {asked}")
    if first.is_predicate and others[0].is_predicate:
        return as_question(f"{kind.wh} {' and '.join(sorted((asked, second), key=len))}")
    return as_question(f"which {kind.noun} {_relative_clause(others[0], chain)} {asked}")


def _overlap(link: Link, other: Link) -> bool:
    """Whether two links from one sentence share their words."""
    if link.evidence[-1] != other.evidence[-1]:
        return False
    own, others = ({*content_words(one.clause or one.ask)} for one in (link, other))
    return 2 * len(own & others) >= min(len(own), len(others))


def _can_join(link: Link, chain: Chain) -> bool:
    """Whether a link can be worded as the next step."""
    node, earlier = link.source, _links_of(link.source, chain)
    if not link.clause or any(link.fact == other.fact or _overlap(link, other) for other in chain):
        return False
    if link.target is not None and any(link.target in (other.source, other.target) for other in chain):
        return False
    if not earlier:  # words after a relative clause would seem to belong to it
        above = next(other for other in chain if other.target is node)
        return bool(link.role) or not above.is_predicate or (above.ask or above.clause).endswith(SLOT)
    if len(earlier) > 1 or (link.relation, link.target) == (earlier[0].relation, earlier[0].target):
        return False
    both_predicates = link.is_predicate and earlier[0].is_predicate
    return node is not chain[0].source or both_predicates or (bool(node.kind.noun) and earlier[0].wh == node.kind.wh)


class _Search:
    def __init__(self, graph: Graph, hops: int, seed: int) -> None:
        self.graph, self.hops, self.random, self.steps = graph, hops, random.Random(seed), 0

    def _some_links(self, node: Node) -> list[Link]:
        links = self.graph.links.get(node, [])
        return self.random.sample(links, min(len(links), _BRANCHES))

    def _is_singled_out(self, node: Node, chain: Chain) -> bool:
        fitting = [self.graph.sources(link) for link in _links_of(node, chain)]
        return not fitting or len(fitting[0] & fitting[1] if len(fitting) > 1 else fitting[0]) == 1

    def _open_nodes(self, chain: Chain) -> Iterator[Node]:
        """The nodes that may take the next link in preorder. One that still fits several entities is not left."""
        parents = {link.target: link.source for link in chain}
        node: Node | None = chain[-1].target or chain[-1].source
        while node is not None:
            yield node
            node = parents.get(node) if self._is_singled_out(node, chain) else None

    def _grow(self, chain: Chain, last_step: int) -> Iterator[Chain]:
        self.steps += 1
        if len(chain) == self.hops:
            if all(self._is_singled_out(link.source, chain) for link in chain):
                yield chain
            return
        for node in self._open_nodes(chain):
            for link in self._some_links(node) if node.is_named else ():
                is_wordable = (
                    node is chain[0].source or node.kind != AGENT or (link.role and not _links_of(node, chain))
                )
                if self.steps < last_step and is_wordable and _can_join(link, chain):
                    yield from self._grow((*chain, link), last_step)

    def chains(self, answer: Node) -> Iterator[Chain]:
        firsts = [link for link in self._some_links(answer) if link.ask]
        for link in firsts:
            grown = self._grow((link,), self.steps + _STEPS_FROM_ANSWER // len(firsts))
            yield from islice(filter(_keeps_secrets, grown), _CHAINS_FROM_ANSWER)


def _keeps_secrets(chain: Chain) -> bool:
    """Whether the question names neither its answer nor an entity that it describes."""
    hidden = [name for link in chain for name in (link.source.name, *link.source.aliases)]
    question, answer = write_question(chain), chain[0].source
    words = content_words(answer.name) if answer.is_named else []
    unsaid = set(words) - set(content_words(question))
    is_echoed = len(words) > 1 and len(unsaid) < (2 if len(words) > 2 else 1)
    return not is_echoed and not gives_away(question, hidden)


def _rewrites(chain: Chain) -> list[str]:
    return ["intersection" if _links_of(link.source, chain[:step]) else "bridge" for step, link in enumerate(chain)][1:]


def _cost(chain: Chain, graph: Graph) -> float:
    cost = sum(link.awkwardness for link in chain) + _WORD * len(write_question(chain).split())
    for step, link in enumerate(chain):
        if earlier := _links_of(link.source, chain[:step]):
            is_idle = min(len(graph.sources(earlier[0])), len(graph.sources(link))) == 1
            cost += _IDLE_INTERSECTION if is_idle else _INTERSECTION
        if link.target is not None and _links_of(link.target, chain):
            cost += _NO_NOUN * (not link.target.kind.noun and not _links_of(link.target, chain)[0].role)
            cost += _INNER_BRIDGE * (not (link.clause if step else link.ask).endswith(SLOT))
    return cost + _SAME_SENTENCE * (len(chain) - len({link.evidence[-1] for link in chain}))


def _of_level(ranked: list[Chain], level: str, rate: Difficulty) -> list[Chain]:
    """The easiest, middle or hardest third first."""
    by_difficulty = sorted(ranked, key=rate)
    third = {chain: (place + 0.5) / len(ranked) * len(LEVELS) for place, chain in enumerate(by_difficulty)}
    wanted = LEVELS.index(level) + 0.5
    return sorted(ranked, key=lambda chain: max(abs(third[chain] - wanted), 0.5))


def _varied(ranked: Sequence[Chain]) -> list[Chain]:
    """Each answer once before any comes again, and each set of facts once."""
    turns, seen, uses = {}, set[object](), Counter[Node]()
    for chain in ranked:
        marks = {frozenset(link.fact for link in chain), write_question(chain)}
        if seen.isdisjoint(marks):
            seen |= marks
            turns[chain] = uses[chain[0].source]
            uses[chain[0].source] += 1
    return sorted(turns, key=turns.__getitem__)


def _as_result(chain: Chain, rate: Difficulty) -> OpenQuestion:
    steps = [write_question(chain[:length]) for length in range(1, len(chain) + 1)]
    evidence = tuple(dict.fromkeys(piece for link in chain for piece in link.evidence))
    working = {"difficulty": round(rate(chain), 3), "steps": steps, "rewrites": _rewrites(chain)}
    return OpenQuestion(steps[-1], chain[0].answer or chain[0].source.name, evidence, len(chain), working)


def check_hops(hops: int) -> None:
    if not 1 <= hops <= MOST_HOPS:
        raise UsageError(f"--hops must be from 1 to {MOST_HOPS}, not {hops}")


def chain_questions(
    graph: Graph, hops: int, *, count: int = 1, seed: int = 0, difficulty: str | None = None
) -> list[OpenQuestion]:
    """Up to `count` questions that rest on `hops` facts each, the plainest first."""
    check_hops(hops)
    search, costs, answered = _Search(graph, hops, seed), dict[Chain, float](), 0
    for answer in search.random.sample(list(graph.links), len(graph.links)):
        found = {chain: _cost(chain, graph) + search.random.random() / 2 for chain in search.chains(answer)}
        costs |= found
        answered += bool(found)
        if answered >= max(_LEAST_POOL, 3 * count) or search.steps > _STEPS_IN_ALL + _STEPS_FROM_ANSWER * count:
            break
    ranked, rate = sorted(costs, key=costs.__getitem__), Difficulty(graph)
    good = [chain for chain in ranked if costs[chain] <= costs[ranked[0]] + _GOOD_ENOUGH]
    chosen = _varied(_of_level(good, difficulty, rate) if difficulty else good)
    if len(chosen) < count:
        chosen = list(dict.fromkeys(chosen + _varied(chosen + ranked)))
    return [_as_result(chain, rate) for chain in chosen[:count]]
