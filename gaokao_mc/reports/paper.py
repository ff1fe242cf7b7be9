"""Verdicts arranged as a paper: numbered questions under their passages."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from gaokao_mc.evaluation.keys import suspicion
from gaokao_mc.exam import Verdict
from gaokao_mc.reports.explanation import SURE, Explanation
from gaokao_mc.reports.tables import Cell, Percent, Table

_PRINTED_NUMBER = re.compile(r"(?:.*\D)?(?P<number>(\d{1,3})(?:\((\d{1,2})\))?)")
_LINE = re.compile(r"\S(?:[^\n\r]*\S)?")


@dataclass(frozen=True)
class Section:
    passage: str
    questions: Sequence[tuple[int | str, Explanation]]
    """Each with its number, such as 3 or "11(1)"."""

    @property
    def lines(self) -> list[str]:
        return _LINE.findall(self.passage)

    @property
    def paragraphs(self) -> list[list[tuple[int, str]]]:
        """The passage, cut wherever some evidence begins or ends. Each piece comes with its offset."""
        spans = (span for _, one in self.questions for option in one.verdict.options for span in option.evidence)
        cuts = sorted({edge for span in spans for edge in (span.start, span.end)})
        edges = (
            [a, *(cut for cut in cuts if a < cut < b), b] for a, b in map(re.Match.span, _LINE.finditer(self.passage))
        )
        return [[(start, self.passage[start:end]) for start, end in pairwise(line)] for line in edges]


def _numbers(explanations: Sequence[Explanation]) -> Sequence[int | str]:
    """The numbers that the ids end in, if they rise as a paper's do; else 1, 2, 3."""
    found = [match for one in explanations if (match := _PRINTED_NUMBER.fullmatch(one.verdict.id))]
    order = [(int(match[2]), int(match[3] or 0)) for match in found]
    if len(found) < len(explanations) or not all(a < b for a, b in pairwise([(0, 0), *order])):
        return range(1, len(explanations) + 1)
    return [match["number"] if match[3] else int(match[2]) for match in found]


class _Dispute(NamedTuple):
    """Sorts the most suspect first."""

    trust: float
    position: int
    row: tuple[Cell, ...]


@dataclass
class Paper:
    """Verdicts on their way into a report. It reads them once, as a stream, and sums them up as they pass.

    With `checks_keys`, they must have been decided with `explain`. Without `with_answers`, a page or Word file
    holds only the passages and questions.
    """

    verdicts: Iterable[Verdict]
    title: str = "阅读理解"
    checks_keys: bool = False
    with_answers: bool = True
    signature: str = field(default="", init=False)
    _counts: Counter[str] = field(default_factory=Counter, init=False)
    _disputes: list[_Dispute] = field(default_factory=list, init=False)

    def __iter__(self) -> Iterator[Explanation]:
        self._counts, self._disputes = Counter(), []
        for position, verdict in enumerate(self.verdicts):
            one = Explanation(verdict, self.checks_keys)
            self.signature = verdict.signature
            self._counts["answered" if verdict.answer else "failed" if verdict.failed else "skipped"] += 1
            self._counts["unsure"] += one.is_unsure
            if one.key and verdict.answer:
                self._counts["agreed" if one.key == verdict.answer else "disagreed"] += 1
            if one.is_disputed:
                level = suspicion(verdict) or 0
                row = (verdict.id, one.key, verdict.answer, Percent(verdict.confidence or 0), level)
                self._disputes.append(_Dispute(1 - level, position, row))
            yield one

    def sections(self) -> list[Section]:
        explanations = list(self)
        numbered = zip(_numbers(explanations), explanations, strict=True)
        groups = groupby(numbered, lambda entry: entry[1].verdict.question.passage)
        return [Section(passage, list(entries)) for passage, entries in groups]

    def summary(self) -> Iterator[str]:
        """Sentences on the verdicts read so far."""
        counts = self._counts
        others = {"skipped": "未作答", "failed": "作答失败", "unsure": f"置信度低于 {SURE:.0%}、把握不大的"}
        total = counts["answered"] + counts["skipped"] + counts["failed"]
        yield (
            f"共 {total} 题"
            + "".join(f"，{text} {counts[name]} 题" for name, text in others.items() if counts[name])
            + "。"
        )
        if keyed := counts["agreed"] + counts["disagreed"]:
            differing = f"不同 {counts['disagreed']} 题，其中存疑 {len(self._disputes)} 题"
            yield f"核对参考答案 {keyed} 题：与程序一致 {counts['agreed']} 题，{differing}。"

    def disputed_among(self, sections: Sequence[Section]) -> list[tuple[int | str, Explanation]]:
        """The questions whose keys are disputed, most suspect first."""
        questions = [entry for section in sections for entry in section.questions]
        return [questions[dispute.position] for dispute in sorted(self._disputes)]

    def disputes(self) -> Iterator[Table]:
        """The table of the keys disputed so far, if there are any."""
        if rows := [dispute.row for dispute in sorted(self._disputes)]:
            yield Table("存疑的参考答案（最可疑的在前）", ["题号", "参考答案", "程序答案", "置信度", "可疑度"], rows)
