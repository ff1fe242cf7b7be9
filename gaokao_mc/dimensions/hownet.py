"""`hownet` (eq. 3): Liu and Li's (2002) word similarity, computed for whole lists of words at once."""

import logging
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from gaokao_mc.errors import InputError
from gaokao_mc.resources.catalogue import fetch, fetch_if_reachable

log = logging.getLogger(__name__)

ALPHA, BETAS, GAMMA, DELTA = 1.6, (0.5, 0.2, 0.17, 0.13), 0.2, 0.2
UNCONNECTED = 20
"""The distance between sememes of different trees."""
_SYMBOLS = "~^#%$*+&@?!"
_PRIMARY, _OTHERS, _ROLES, _SYMBOLIC = range(4)
Slot = tuple[int, str]


@dataclass(frozen=True)
class Concept:
    """One sense. A slot is one of the four parts of a definition with, in the last two, a role or a symbol."""

    function_word: bool
    slots: dict[Slot, tuple[str, ...]]


@cache
def parse_concept(definition: str) -> Concept:
    slots: dict[Slot, tuple[str, ...]] = {}
    for term in filter(None, (term.strip("{} ") for term in definition.split(","))):
        role, equals, value = term.partition("=")
        if equals:
            slot = (_ROLES, role)
        elif term[0] in _SYMBOLS:
            slot, value = (_SYMBOLIC, term[0]), term[1:]
        else:
            slot, value = (_OTHERS if (_PRIMARY, "") in slots else _PRIMARY, ""), term
        slots[slot] = (*slots.get(slot, ()), value)
    return Concept(definition.startswith("{"), slots)


def _match_sets(pairs: np.ndarray) -> np.ndarray:
    """For a stack of similarity tables between two sets: pair off the closest members, and count δ for the rest."""
    count, rows, columns = pairs.shape
    total = np.full(count, DELTA * abs(rows - columns), np.float32)
    every = np.arange(count)
    for _ in range(min(rows, columns) - 1):
        row, column = np.divmod(pairs.reshape(count, -1).argmax(1), columns)
        total += pairs[every, row, column]
        pairs[every, row, :] = pairs[every, :, column] = -1
    return (total + pairs.reshape(count, -1).max(1)) / max(rows, columns)


class _Side:
    """The senses of a list of words, laid out by slot and by the size of the slot's set."""

    def __init__(self, senses: list[list[Concept]]) -> None:
        concepts = [concept for word in senses for concept in word]
        self.starts = np.cumsum([0, *map(len, senses)])[:-1]
        self.function_word = np.array([concept.function_word for concept in concepts])
        self.filled = np.zeros((4, len(concepts)), np.float32)
        self.terms: dict[str, int] = {}
        groups: dict[Slot, dict[int, list[list[int]]]] = defaultdict(lambda: defaultdict(list))
        for number, concept in enumerate(concepts):
            for slot, terms in concept.slots.items():
                groups[slot][len(terms)].append([number, *(self.terms.setdefault(t, len(self.terms)) for t in terms)])
        self.groups = {slot: [np.array(rows) for rows in sizes.values()] for slot, sizes in groups.items()}
        """Arrays with a row for each concept: its number, then the numbers of its terms."""
        for (part, _), arrays in self.groups.items():
            for array in arrays:
                self.filled[part, array[:, 0]] += 1


class HowNet:
    def __init__(self, glossary: Path, tree: Path | None) -> None:
        self.version = "2000" if tree else "2000-no-tree"
        self.definitions: dict[str, list[str]] = {}
        for line in glossary.read_text("utf-8-sig", "replace").splitlines():
            if len(columns := line.split("\t")) == 3:
                self.definitions.setdefault(columns[0].strip(), []).append(columns[2].strip())
        if not self.definitions:
            raise InputError(str(glossary), None, "not a HowNet glossary: delete it to have it downloaded again")
        self.nodes, self.distances = _read_tree(tree)

    @classmethod
    def installed(cls) -> HowNet:
        glossary, tree_folder = fetch("hownet") / "glossary.dat", fetch_if_reachable("hownet-tree")
        if not tree_folder:
            log.warning(
                "notice: without HowNet's sememe tree, unequal sememes count as unconnected "
                "(try: gaokao-mc resources get hownet-tree)"
            )
        return cls(glossary, tree_folder / "WHOLE.DAT" if tree_folder else None)

    def senses(self, word: str) -> list[Concept]:
        return [parse_concept(definition) for definition in dict.fromkeys(self.definitions.get(word, ()))]

    def compare_terms(self, left: list[str], right: list[str]) -> np.ndarray:
        """Similarities of sememes and of concrete words, which stand in brackets."""
        rows, columns = (np.array([self.nodes.get(term, -1) for term in terms], int) for terms in (left, right))
        table = ALPHA / (ALPHA + self.distances[rows][:, columns].astype(np.float32))
        concrete = np.add.outer(*([int(term.startswith("(")) for term in terms] for terms in (left, right)))
        table[concrete == 1], table[concrete == 2] = GAMMA, 0
        table[np.equal.outer(left, right)] = 1
        return table

    def _compare_senses(self, left: _Side, right: _Side) -> np.ndarray:
        terms = self.compare_terms(list(left.terms), list(right.terms))
        # A slot that only one side fills scores δ: start there, and correct for the slots that both fill.
        slots = left.filled[:, :, None] + right.filled[:, None, :]
        totals = DELTA * slots
        for slot in (slot for slot in left.groups if slot in right.groups):
            for ours in left.groups[slot]:
                for theirs in right.groups[slot]:
                    pairs = terms[ours[:, None, 1:, None], theirs[None, :, None, 1:]]
                    matched = _match_sets(pairs.reshape(-1, *pairs.shape[2:])).reshape(pairs.shape[:2])
                    cells = (slot[0], ours[:, :1], theirs[:, 0])
                    totals[cells] += matched - 2 * DELTA
                    slots[cells] -= 1
        parts = np.divide(totals, slots, out=np.ones_like(totals), where=slots > 0)
        similarity = np.zeros_like(parts[0])
        for beta, part in zip(BETAS[::-1], parts[::-1], strict=True):  # Σ βi Π(j ≤ i) Simj
            similarity = (similarity + beta) * part
        return similarity * np.equal.outer(left.function_word, right.function_word)

    def compare(self, left: list[str], right: list[str]) -> np.ndarray:
        """The similarity of each pair of words is that of their closest senses; 0 for an unknown word."""
        table = np.zeros((len(left), len(right)), np.float32)
        rows, columns = ([i for i, word in enumerate(words) if word in self.definitions] for words in (left, right))
        if rows and columns:
            ours, theirs = _Side([self.senses(left[i]) for i in rows]), _Side([self.senses(right[i]) for i in columns])
            by_row = np.maximum.reduceat(self._compare_senses(ours, theirs), ours.starts)
            table[np.ix_(rows, columns)] = np.maximum.reduceat(by_row, theirs.starts, axis=1)
        return table


def _read_tree(path: Path | None) -> tuple[dict[str, int], np.ndarray]:
    """Each sememe's number, and the distances between numbers. The last row and column serve unknown sememes."""
    rows = (
        [line.split() for line in path.read_text("utf-8-sig", "replace").splitlines() if line.strip()] if path else []
    )
    far = 1000
    distances = np.full((len(rows) + 1, len(rows) + 1), far, np.int16)
    nodes: dict[str, int] = {}
    for node, row in enumerate(rows):
        if len(row) < 3 or not row[-1].isdecimal() or int(row[-1]) > node:
            raise InputError(str(path), f"line {node + 1}", "expected 'number sememe parent', with parents first")
        nodes.setdefault(" ".join(row[1:-1]), node)
        if (parent := int(row[-1])) != node:
            distances[node, :node] = distances[:node, node] = distances[parent, :node] + 1
        distances[node, node] = 0
    distances[distances >= far] = UNCONNECTED
    return nodes, distances
