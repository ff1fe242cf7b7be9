"""Options in the making. Their difficulty is set by how much of the evidence's wording they keep, and by how many
sentences they combine."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import log2
from random import Random

from gaokao_mc.exam import OptionError
from gaokao_mc.generation import edits
from gaokao_mc.generation.faults import Fault, find_faults
from gaokao_mc.generation.rewording import indirect_rewordings, rewordings
from gaokao_mc.generation.rivals import find_rivals
from gaokao_mc.generation.statements import Statement, find_statements
from gaokao_mc.generation.suspicion import suspicion
from gaokao_mc.generation.usage import unusual_pairs
from gaokao_mc.generation.wording import wording
from gaokao_mc.text.passage import AnalysedPassage, ngrams

_HINT_LENGTH = 4
_FRAMES = ("从文中可知，", "文章提到，", "按照文中的说法，")
_FAULTS_PER_STATEMENT = 4
_PER_DOUBT = 0.3
"""What is left of a draft's worth for each point of doubt."""


@dataclass(frozen=True)
class Recipe:
    rewordings: int
    false_rewordings: int
    """At most so many are made in a true option, and in a false one."""
    indirect: float
    """The chance that a true option is put indirectly, where it can be."""
    joined: float
    """How much likelier a statement is to be chosen if it combines sentences."""
    subtle: float
    """How strongly errors are preferred that bring in no new word."""
    length: int = 36
    """Shorter statements are less welcome. An error hides better in a long option."""


RECIPES = {
    "easy": Recipe(2, 2, 0, 0.15, 0),
    "medium": Recipe(4, 3, 0.4, 0.8, 0.5),
    "hard": Recipe(99, 3, 1, 2, 1.5, 56),
}


@dataclass(frozen=True)
class Draft:
    text: str
    statement: Statement
    hint: float
    """The share of its runs of four characters that the evidence has too."""
    error: OptionError | None = None
    twin: str | None = None
    """For a false option, the true one that it was made from."""
    fault: Fault | None = None
    last_resort: bool = False
    doubt: float = 0
    """How likely its edits are to jar, going by their kind. A point is about one reason to think so."""
    risk: float = 0
    """The proofreader's chance that it reads badly, once asked."""
    worth: float = 1
    """How promising it is, beside others."""

    @cached_property
    def suspicion(self) -> float:
        return suspicion(self.text)


def _is_subtle(fault: Fault, statement: Statement) -> bool:
    """Whether it only moves or drops words, or changes how they are related."""
    reuses = all(edit.new in statement.text for edit in fault.edits)
    return not fault.blunt and (reuses or fault.type in ("role", "cause", "condition"))


def by_turns(drafts: Sequence[Draft], used: Counter[int]) -> Iterator[Draft]:
    """True and false options by turns, the worthiest first, and spread over the sentences not yet `used`."""
    sides = [([draft for draft in drafts if bool(draft.error) == false], Counter(used)) for false in (False, True)]
    while any(waiting for waiting, _ in sides):
        for waiting, seen in sides:
            if waiting:
                worths = [draft.worth * 0.3 ** sum(seen[n] for n in draft.statement.sentences) for draft in waiting]
                draft = waiting.pop(worths.index(max(worths)))
                seen.update(draft.statement.sentences)
                yield draft


class Drafter:
    """Writes true and false options on one passage."""

    def __init__(self, passage: AnalysedPassage, random: Random) -> None:
        self.passage, self.random = passage, random
        self.statements = find_statements(passage)
        self._rivals = find_rivals(passage)

    def _hint(self, text: str, statement: Statement) -> float:
        runs, evidence = ngrams(text, _HINT_LENGTH), statement.evidence(self.passage)
        return sum(run in evidence for run in runs) / len(runs)

    def _unusual(self, statement: Statement, made: Iterable[edits.Edit]) -> int:
        return unusual_pairs(statement.text, edits.apply(statement.text, made), self.passage.plain)

    def _fault_doubt(self, statement: Statement, fault: Fault) -> float:
        return fault.doubt + 0.8 * fault.blunt + 0.3 * min(self._unusual(statement, fault.edits), 2)

    def _faults(self, statement: Statement, recipe: Recipe, favoured: dict[str, float]) -> list[Fault]:
        """One of each type before a second of any, so that a type with many variants does not crowd out the rest."""
        faults = find_faults(statement, self.passage, self._rivals)
        faults = [f for f in faults if f.type != "unsupported" and (recipe.subtle > 1 or not f.only_as_key)]
        self.random.shuffle(faults)
        seen: Counter[str] = Counter()

        def rank(fault: Fault) -> float:
            seen[fault.type] += 1
            liking = favoured.get(fault.type, 0) + recipe.subtle * _is_subtle(fault, statement)
            return seen[fault.type] + 2 * self._fault_doubt(statement, fault) + self.random.random() - liking

        return sorted(faults, key=rank)[:_FAULTS_PER_STATEMENT]

    def _false(self, statement: Statement, fault: Fault, changes: list[edits.Edit], recipe: Recipe) -> Draft:
        kept = edits.compatible(changes, fault.edits)[: recipe.false_rewordings]
        made = [*kept, *fault.edits]
        text = edits.apply(statement.text, made)
        start, end = edits.landing(fault.mark, made)
        start += text[start] == "，"
        error = OptionError(fault.type, start, end, text[start:end])
        doubt = self._fault_doubt(statement, fault)
        twin = edits.apply(statement.text, kept)
        return Draft(text, statement, self._hint(text, statement), error, twin, fault, doubt=doubt)

    def variants(
        self, statement: Statement, recipe: Recipe, favoured: dict[str, float]
    ) -> tuple[list[Draft], list[Draft]]:
        """The statement as a true option, unless that would be a bare copy, and as false ones."""
        words = wording(statement.text)
        plain, indirect = rewordings(words, self.passage.plain), indirect_rewordings(words)
        plain.sort(key=lambda edit: self.random.random() - min(edit.end - edit.start, 3))
        self.random.shuffle(indirect)
        usual = [edit for edit in plain if not self._unusual(statement, [edit])]
        plain = usual or sorted(plain, key=lambda edit: self._unusual(statement, [edit]))[:1]
        changes = [*indirect[:2], *plain] if self.random.random() < recipe.indirect else plain or indirect
        made = edits.compatible(changes)[: recipe.rewordings]
        true = {}
        for some in (made, made[:1], made[1:2]):  # one clumsy edit should not cost the statement
            text, doubt = edits.apply(statement.text, some), 0.25 * self._unusual(statement, some)
            is_joined = len(statement.sentences) > 1 and not made
            if (text != statement.text or is_joined) and text[:-1] not in self.passage.plain:
                true[text] = Draft(text, statement, self._hint(text, statement), doubt=doubt)
        false = [self._false(statement, fault, plain, recipe) for fault in self._faults(statement, recipe, favoured)]
        return list(true.values()), [draft for draft in false if draft.text[:-1] not in self.passage.plain]

    def last_resorts(self) -> Iterator[Draft]:
        """For a passage that offers too little: stock additions, and true options that are only condensed or joined."""
        for statement in sorted(self.statements, key=lambda statement: -statement.centrality):
            additions = [f for f in find_faults(statement, self.passage, self._rivals) if f.type == "unsupported"]
            if additions:
                yield replace(
                    self._false(statement, self.random.choice(additions), [], RECIPES["easy"]), last_resort=True
                )
            is_whole = len(statement.text) >= len(statement.evidence(self.passage)) and len(statement.sentences) == 1
            if not is_whole and not self.variants(statement, RECIPES["hard"], {})[0]:
                text = self.random.choice(_FRAMES) + statement.text
                yield Draft(text, statement, self._hint(text, statement), last_resort=True)

    def drafts(self, level: str, used: Counter[int], favoured: dict[str, float]) -> Iterator[Draft]:
        """The most promising first: central, plain, of the right length, and no giveaway."""
        recipe, found = RECIPES[level], []
        for statement in self.statements:
            length = max(min(len(statement.text), recipe.length, 64 + recipe.length - len(statement.text)), 4)
            worth = statement.centrality * self.random.uniform(0.6, 1) * length
            worth *= recipe.joined if len(statement.sentences) > 1 else 1
            true, false = self.variants(statement, recipe, favoured)
            for place, draft in (*enumerate(true), *enumerate(false)):
                if draft.fault:
                    liking = favoured.get(draft.fault.type, 0) + recipe.subtle * _is_subtle(draft.fault, statement)
                    liking -= draft.suspicion
                else:
                    liking = log2(1.1 - draft.hint) / 2 + draft.suspicion
                found.append(replace(draft, worth=worth * _PER_DOUBT**draft.doubt * 2 ** (liking - place)))
        return by_turns(found, used)
