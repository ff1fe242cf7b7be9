"""What the explanation of a verdict says, whatever document it goes into."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from gaokao_mc.evaluation.keys import is_disputed
from gaokao_mc.exam import ERROR_TYPES, OptionVerdict, Span, Verdict
from gaokao_mc.reports.differences import Difference, find_differences

DIMENSION_NAMES = {
    "bow": "词语匹配",
    "hownet": "知网相似度",
    "word2vec": "词向量",
    "cfn": "框架语义",
    "degree": "程度词",
    "entailment": "语义推断",
    "llm": "大模型",
}
SURE = 0.5
"""An answer with less confidence than this is likelier wrong than right, and is shown as unsure."""
_MOST_FACTS = 2
_MOSTLY = 0.7
"""If the facts quote this much of an error's span, the sentence does not quote it again."""
_OWN_NUMBER = re.compile(r"^\s*\d{1,3}[.．、]\s*(?=[^\d\s])")
_ONLY_NUMBERS = re.compile(r"[①-⑳\W]*")


@dataclass(frozen=True)
class Run:
    """A stretch of text with one mark throughout: added, changed, dropped or none."""

    text: str
    mark: str = ""
    in_error: bool = False


def _runs(whole: Span, marks: Iterable[tuple[Span, str]], error: range = range(0)) -> list[Run]:
    inside = [(span, mark) for span, mark in marks if whole.start <= span.start < whole.end]
    cuts = {whole.start, whole.end, *(edge for span, _ in inside for edge in (span.start, span.end))}
    return [
        Run(
            whole.text[start - whole.start : end - whole.start],
            next((mark for span, mark in inside if span.start <= start < span.end), ""),
            start in error,
        )
        for start, end in pairwise(sorted(cuts | ({error.start, error.stop} if error else set())))
    ]


def _quoted(spans: Iterable[Span | None]) -> str:
    return "".join(dict.fromkeys(f"“{span.text}”" for span in spans if span))


@dataclass(frozen=True)
class ExplainedOption:
    judged: OptionVerdict

    @cached_property
    def differences(self) -> list[Difference]:
        text = self.judged.text
        return [] if _ONLY_NUMBERS.fullmatch(text) else find_differences(text, self.judged.evidence)

    @property
    def runs(self) -> list[Run]:
        text, error = self.judged.text, self.judged.error
        marks = [(difference.new, difference.kind) for difference in self.differences if difference.new]
        return _runs(Span(0, len(text), text), marks, range(error.start, error.end) if error else range(0))

    @property
    def quotes(self) -> list[list[Run]]:
        marks = [(difference.old, difference.kind) for difference in self.differences if difference.old]
        return [_runs(sentence, marks) for sentence in self.judged.evidence]

    @property
    def joints(self) -> list[str]:
        """What stands before each sentence of the evidence: …… where the passage goes on in between."""
        evidence = self.judged.evidence
        return [""] * bool(evidence) + ["……" * (after.start - before.end > 3) for before, after in pairwise(evidence)]

    @property
    def quotation(self) -> str:
        return "".join(joint + span.text for joint, span in zip(self.joints, self.judged.evidence, strict=True))

    @property
    def error_name(self) -> str:
        return ERROR_TYPES.get(self.judged.error.type, self.judged.error.type) if self.judged.error else ""

    @property
    def sentence(self) -> str:
        """Where the error lies, and how the wording there differs from the evidence. It claims nothing else."""
        error = self.judged.error
        if not error:
            return ""
        if error.type == "off-question":
            return "请对照题干，看该项是否回答了所问。"
        near = [d for d in self.differences if d.start <= error.end and error.start <= d.end]
        near = [d for d in near if not d.new or (d.start < error.end and error.start < d.end)]
        facts = [f"原文的{_quoted([d.old])}在选项中成了{_quoted([d.new])}" for d in near if d.kind == "changed"]
        if added := [d.new for d in near if d.kind == "added"]:
            facts.append(f"{_quoted(added[:3])}不见于所引原文")
        if dropped := [d.old for d in near if d.kind == "dropped"]:
            facts.append(f"选项略去了原文的{_quoted(dropped[:3])}")
        said = "；".join(facts[:_MOST_FACTS]) or "请对照原文核对"
        is_whole = len(error.text) >= len(self.judged.text) - 1
        named = sum(min(d.end, error.end) - max(d.start, error.start) for d in near if d.new and d.new.text in said)
        words = error.text.strip("，。、；： \n")
        if is_whole or not words or named > _MOSTLY * len(words):
            return said + "。"
        return f"问题在“{words}”，{said}。"


@dataclass(frozen=True)
class Explanation:
    """With `checks_key`, the key is explained where there is one; without it, nothing here reads the key."""

    verdict: Verdict
    checks_key: bool = False

    @property
    def stem(self) -> str:
        """Without a number of its own, since a document gives it one."""
        return _OWN_NUMBER.sub("", self.verdict.question.stem)

    @property
    def key(self) -> str | None:
        return self.verdict.key if self.checks_key else None

    @property
    def answer(self) -> str | None:
        """The answer that is explained."""
        return self.key or self.verdict.answer

    @property
    def is_unsure(self) -> bool:
        """The answer shown is the solver's own, and likelier wrong than right."""
        return not self.key and self.verdict.confidence is not None and self.verdict.confidence < SURE

    @property
    def is_disputed(self) -> bool:
        return self.checks_key and is_disputed(self.verdict)

    @cached_property
    def options(self) -> Sequence[ExplainedOption]:
        question = self.verdict.question
        unjudged = (OptionVerdict(*option, 0, {}, ()) for option in zip(question.labels, question.options, strict=True))
        return [ExplainedOption(option) for option in self.verdict.options or unjudged]

    @property
    def status(self) -> str:
        """A few words for an answer sheet, if there is anything to say."""
        if not self.verdict.answer:
            return f"{'作答失败' if self.verdict.failed else '未作答'}：{self.verdict.skipped}"
        if self.key:
            return "答案存疑" if self.is_disputed else "" if self.key == self.verdict.answer else "与参考答案不同"
        return "把握不大" if self.is_unsure else ""

    @property
    def caution(self) -> str:
        """What a reader must know before trusting the explanation."""
        answer, confidence = self.verdict.answer, self.verdict.confidence
        if not answer:
            return self.status + "。"
        own = f"程序的判断是 {answer}" + ("" if confidence is None else f"（置信度 {confidence:.0%}）")
        if self.key and self.key != answer:
            return f"{'答案存疑：' if self.is_disputed else ''}{own}，与参考答案不同；解析按参考答案写出，请核对。"
        return f"把握不大：{own}，请核对。" if self.is_unsure else ""

    def lines(self) -> Iterator[str]:
        """A line for each option that is held wrong."""
        wrong = (option for option in self.options if option.judged.error)
        return (f"{option.judged.label}项，{option.error_name}。{option.sentence}" for option in wrong)
