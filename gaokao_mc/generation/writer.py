"""Writes multiple-choice questions on a Chinese passage."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import islice
from random import Random
from typing import Any

from gaokao_mc.errors import UsageError
from gaokao_mc.exam import ERROR_TYPES, Question, Verdict
from gaokao_mc.generation.assembly import MOST_USES, Choice, Miss, Wish, best_choice, error_types
from gaokao_mc.generation.drafts import Draft, Drafter, by_turns
from gaokao_mc.generation.readers import LEVELS, Opinion, Readers, needs_twin, passes_check
from gaokao_mc.generation.student import Student
from gaokao_mc.settings import require_choice
from gaokao_mc.solver import Solver
from gaokao_mc.text.answerable import skip_reason

LONGEST_PASSAGE = 50_000
DEFAULT_COUNT, DEFAULT_TARGET = 3, 0.7
NEAR_TARGET = 0.03
_FIRST_DRAFTS, _MORE_DRAFTS, _MOST_READS = 8, 6, 30
_MOST_DRAFTS, _MOST_ADDED = 100, 30
"""So many are proofread for the first question, and so many more for each later one."""
_FEW_FLAWS = 12
_MOST_RISK, _MORE_RISK, _LAST_RISKS = 0.2, 0.35, (0.35, 0.5, 0.7)
"""Options likelier than `_MOST_RISK` to read badly serve only where the level asked for is otherwise missed."""
_STEMS = {
    True: (
        "下列关于原文内容的理解和分析，不正确的一项是",
        "下列对原文内容的表述，不符合文意的一项是",
        "根据原文内容，下列说法不正确的一项是",
    ),
    False: (
        "下列关于原文内容的理解和分析，正确的一项是",
        "下列对原文内容的表述，符合文意的一项是",
        "根据原文内容，下列说法正确的一项是",
    ),
}


@dataclass(frozen=True)
class Written:
    """A new question. Its verdict holds the key, the evidence and the errors as they were planted."""

    verdict: Verdict
    readers: dict[str, str]
    """Each engine's answer."""
    hints: tuple[float, ...]
    chance: float | None = None
    """The student's estimated chance of a right answer."""

    @property
    def question(self) -> Question:
        return self.verdict.question

    @property
    def difficulty(self) -> str:
        return self.question.fields["difficulty"]

    def to_dict(self) -> dict[str, Any]:
        """A row of the exam format. `evidence`, `errors` and `hints` have an entry for each option."""
        options = self.verdict.to_dict()["options"]
        return {
            **self.question.to_dict(),
            "evidence": [list(option["evidence"]) for option in options],
            "errors": [option["error"] for option in options],
            "hints": [round(hint, 2) for hint in self.hints],
            "readers": self.readers,
            **({} if self.chance is None else {"chance": round(self.chance, 3)}),
        }


class QuestionWriter:
    """`QuestionWriter(difficulty="hard").write(text, count=3)`. With a `student`, the level may be left open."""

    def __init__(
        self,
        difficulty: str | None = None,
        seed: int = 0,
        student: Student | None = None,
        target: float = DEFAULT_TARGET,
        solver: Solver | None = None,
    ) -> None:
        if difficulty is not None:
            require_choice("difficulty", difficulty, LEVELS)
        if not 0 < target < 1:
            raise UsageError(f"bad target {target}: give a chance between 0 and 1, such as 0.7")
        self.difficulty = difficulty or (None if student else "medium")
        self.seed, self.student, self.target, self._solver = seed, student, target, solver

    @cached_property
    def readers(self) -> Readers:
        return Readers(self._solver or Solver())

    def write(self, passage: str, count: int = DEFAULT_COUNT, name: str = "passage") -> list[Written]:
        """Up to `count` questions, as the passage allows. With none of the level asked, one of the nearest."""
        if refusal(passage):
            return []
        return list(islice(_Sitting(self, passage).questions(name), count))


def refusal(passage: str) -> str | None:
    """Why no question can be written on a text, if that is plain at once."""
    if len(passage) > LONGEST_PASSAGE:
        return f"it has {len(passage):,} characters, over the limit of {LONGEST_PASSAGE:,}; split it"
    if skip_reason(Question("", passage, _STEMS[False][0], ("甲", "乙"))):
        return "it is not modern Chinese prose (for English, use --kind first or --kind chain)"
    return None


class _Sitting:
    """The work on one passage: what has been read, and what its questions have used up."""

    def __init__(self, writer: QuestionWriter, passage: str) -> None:
        self.writer, self.readers = writer, writer.readers
        self.random = Random(f"{writer.seed}:{writer.difficulty}:{''.join(filter(str.isalnum, passage))}")
        self.passage = self.readers.solver.analyse_passage(passage)
        self.drafter = Drafter(self.passage, self.random)
        self.opinions: dict[str, Opinion] = {}
        self.proofread: dict[str, Draft] = {}
        self.tried: set[str] = set()
        self.checked: list[Draft] = []
        self.sentences_used: Counter[int] = Counter()
        self.types_used: Counter[str] = Counter()
        self.surplus = 0.0
        """How far the student's chances so far add up to more than the target."""

    def _dealt(self, *cards: Any) -> Iterator[Any]:
        while True:
            yield from self.random.sample(cards, len(cards))

    def _aim(self) -> tuple[str, dict[str, float], Miss]:
        """The recipe's level, the error types to favour, and the measure of a miss."""
        student, asked = self.writer.student, self.writer.difficulty
        aim = self.writer.target - max(min(self.surplus, 0.1), -0.1)

        @cache
        def miss(level: str, types: tuple[str, ...]) -> float:
            off_level = abs(LEVELS.index(level) - LEVELS.index(asked)) if asked else 0
            return off_level + (2 * max(abs(student.chance(level, types) - aim) - NEAR_TARGET, 0) if student else 0)

        level = min(LEVELS, key=lambda level: miss(level, ()))
        favoured = {kind: -0.7 * self.types_used[kind] - 8 * miss(level, (kind,)) for kind in ERROR_TYPES}
        return level, favoured, miss

    def _proofread(self, drafts: Iterable[Draft], most: int) -> list[Draft]:
        """Adds to the proofread drafts, and returns them all, the best first."""
        new = list(islice((d for d in drafts if d.text not in self.proofread and not self._is_spent(d)), most))
        risks = self.readers.risks(self.passage, new)
        for draft in new:
            risk = risks[draft.text]
            self.proofread[draft.text] = replace(draft, risk=risk, worth=draft.worth * (1 - risk) ** 16)
        return list(by_turns(list(self.proofread.values()), self.sentences_used))

    def _is_spent(self, draft: Draft) -> bool:
        return any(self.sentences_used[number] >= MOST_USES for number in draft.statement.sentences)

    def _read(self, texts: Iterable[str | None]) -> None:
        unread = [text for text in dict.fromkeys(texts) if text and text not in self.opinions]
        self.opinions |= self.readers.opinions(self.passage.text, unread)

    def _check(self, drafts: list[Draft]) -> None:
        self._read(draft.text for draft in drafts)
        self._read(draft.twin for draft in drafts if needs_twin(draft, self.opinions))
        self.checked += [draft for draft in drafts if passes_check(draft, self.opinions)]

    def _untried(self, drafts: Iterable[Draft]) -> Iterator[Draft]:
        for draft in drafts:
            if draft.text not in self.tried and not self._is_spent(draft):
                self.tried.add(draft.text)
                yield draft

    def _search(self, drafts: list[Draft], wish: Wish) -> Choice | None:
        """Check more drafts until they make a good question, or enough time is spent on a passable one."""
        waiting = self._untried(draft for draft in drafts if draft.risk <= wish.most_risk)
        budget = len(self.opinions) + _MOST_READS
        choice = best_choice(self.checked, self.opinions, wish)
        while not (choice and choice.cost <= _FEW_FLAWS):
            spent = len(self.opinions) - budget
            if spent >= (_MOST_READS if not choice else 0 if choice.miss else -_MOST_READS // 2):
                break
            if not (more := list(islice(waiting, _MORE_DRAFTS if self.checked else _FIRST_DRAFTS))):
                break
            self._check(more)
            choice = best_choice(self.checked, self.opinions, wish)
        return choice

    def _at_least_one(self, drafts: list[Draft], wish: Wish) -> Choice | None:
        """Lower the standard step by step."""
        if choice := self._search(drafts, replace(wish, most_risk=_MORE_RISK)):
            return choice
        drafts = self._proofread(self.drafter.last_resorts(), _MOST_ADDED)
        return next(filter(None, (self._search(drafts, replace(wish, most_risk=risk)) for risk in _LAST_RISKS)), None)

    def _use_up(self, choice: Choice) -> None:
        """No option comes twice, and no later question shows what the key's sentences say."""
        self.types_used.update(error_types(choice.options))
        self.sentences_used.update(number for draft in choice.options for number in draft.statement.sentences)
        self.sentences_used.update(dict.fromkeys(choice.key.statement.sentences, MOST_USES))
        self.checked = [draft for draft in self.checked if draft not in choice.options and not draft.last_resort]

    def _finish(self, choice: Choice, identifier: str, key: str) -> Written:
        options = self.random.sample(choice.others, len(choice.others))
        options.insert("ABCD".index(key), choice.key)
        stem = self.random.choice(_STEMS[bool(choice.key.error)])
        question = Question(identifier, self.passage.text, stem, tuple(draft.text for draft in options), key)
        answers = self.readers.answers(question, self.opinions)
        planted = tuple(
            replace(
                self.opinions[draft.text].judged,
                label=label,
                evidence=tuple(self.passage.spans[number] for number in draft.statement.sentences),
                error=draft.error,
            )
            for label, draft in zip(question.labels, options, strict=True)
        )
        level = LEVELS[sum(answer != key for answer in answers.values())]
        student = self.writer.student
        fields = {"difficulty": level, "error_type": ",".join(error_types(options))}
        return Written(
            Verdict(replace(question, fields=fields), self.readers.engines[0].signature, key, options=planted),
            answers,
            tuple(draft.hint for draft in options),
            student.chance(level, error_types(options)) if student else None,
        )

    def questions(self, name: str) -> Iterator[Written]:
        lots = zip(
            self._dealt(*"ABCD"),
            self._dealt(True, False),
            self._dealt(0, 1, 2, 3),
            self._dealt(True, *[False] * 11),
            strict=True,
        )
        for number, (key, *drawn) in enumerate(lots, 1):
            level, favoured, miss = self._aim()
            fresh = self.drafter.drafts(level, self.sentences_used, favoured)
            drafts = self._proofread(fresh, _MOST_DRAFTS if number == 1 else _MOST_ADDED)
            negative, longer_than, may_stand_out = drawn
            wish = Wish(miss, negative, longer_than, may_stand_out, self.sentences_used, self.types_used)
            choice = self._search(drafts, replace(wish, most_risk=_MOST_RISK))
            if number == 1 and (not choice or choice.miss >= 1):
                riskier = self._at_least_one(drafts, wish)
                choice = min(filter(None, (choice, riskier)), key=lambda found: found.miss, default=None)
            if not choice:
                return
            self._use_up(choice)
            written = self._finish(choice, f"{name}-{number}", key)
            self.surplus += 0 if written.chance is None else written.chance - self.writer.target
            is_as_asked = self.writer.difficulty in (None, written.difficulty)
            if is_as_asked or number == 1:
                yield written
            if not is_as_asked:
                return
