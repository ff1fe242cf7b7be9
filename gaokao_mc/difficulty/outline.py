"""What a text says, how, why, and what it means, answered only with its own sentences."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from gaokao_mc.difficulty import cues
from gaokao_mc.difficulty.blas import one_blas_thread
from gaokao_mc.difficulty.reading import Reading
from gaokao_mc.exam import Span
from gaokao_mc.text.english import Language
from gaokao_mc.text.ranking import pick_covering, rank_sentences, word_similarity

STRUCTURES = {
    "framed": "总—分—总",
    "thesis-first": "总—分",
    "thesis-last": "分—总",
    "enumeration": "分点论述",
    "question": "提出问题",
    "time": "时间顺序",
}
MEANS = {"example": "举例", "contrast": "对比", "quotation": "引用", "figures": "列数字", "analogy": "打比方"}
KINDS = {
    "what": {"thesis": "主旨", "points": "要点"},
    "how": STRUCTURES | MEANS,
    "why": {"purpose": "目的", "reasons": "理由"},
    "meaning": {"conclusion": "结论", "stance": "态度"},
}
"""The kinds of finding that answer each question, with their names in reports."""

_BLOCK = 300
"""Sentences ranked together, which keeps the time for a book linear."""
_FULL_SENTENCE = {"zh": 12, "en": 10}


@dataclass(frozen=True)
class Outline:
    """`findings` has the sentences for each of the `KINDS` that the text shows, in the text's order."""

    id: str
    text: str
    language: Language
    findings: Mapping[str, list[Span]]

    def to_dict(self) -> dict[str, Any]:
        """The outline as a line of `--format jsonl`."""
        answers = {
            question: {kind: [asdict(span) for span in self.findings.get(kind, ())] for kind in kinds}
            for question, kinds in KINDS.items()
        }
        unanswered = [question for question, found in answers.items() if not any(found.values())]
        return {"id": self.id, "language": self.language, **answers, "unanswered": unanswered}


class _Sentences:
    """What is known of the sentences of a text's body, as an array for each property."""

    def __init__(self, reading: Reading) -> None:
        spans, self.content, found, lengths, opens = [], [], [], [], []
        for number, span in enumerate(reading.spans):
            sentence = reading.sentence(number)
            shown = cues.find_cues(sentence.text, reading.language)
            starts_line = number == 0 or "\n" in reading.text[reading.spans[number - 1].end : span.start]
            is_heading = starts_line and len(sentence.words) < 15 and sentence.text.rstrip('”"》')[-1:].isalnum()
            if not (shown[cues.NAMES.index("aside")] or (is_heading and number + 1 < len(reading.spans))):
                spans.append(span)
                self.content.append(sentence.content)
                found.append(shown)
                lengths.append(len(sentence.words))
                opens.append(starts_line)
        self.spans, self.size = spans, len(spans)
        self.has = dict(zip(cues.NAMES, np.array(found, bool).reshape(self.size, len(cues.NAMES)).T, strict=True))
        self.opens = np.array(opens, bool)
        self.closes = np.roll(self.opens, -1)
        self.number = np.arange(self.size)
        self.place = self.number / max(self.size - 1, 1)
        self.fullness = np.minimum(np.array(lengths) / _FULL_SENTENCE[reading.language], 1) * ~self.has["question"]
        """0 for a question, and low for a sentence too short to state much."""
        blocks = np.array_split(self.number, self.size // _BLOCK + 1)
        ranked = [rank_sentences([self.content[number] for number in block]) for block in blocks]
        self.central = np.concatenate([ranks / ranks.max(initial=1e-9) for ranks in ranked])

    @property
    def is_story(self) -> bool:
        """Mostly about people and what they say, with few claims."""
        return bool((self.has["person"] | self.has["speech"]).mean() > 0.45 and self.has["claim"].mean() < 0.15)

    def pick(self, scores: np.ndarray, count: int, chosen: list[int] | None = None) -> list[int]:
        """The best sentences that do not repeat each other or those `chosen`, among those that score above 0."""
        chosen = chosen or []
        pool = sorted({*np.argsort(-scores, kind="stable")[:_BLOCK].tolist(), *chosen})
        similarity = word_similarity([self.content[number] for number in pool])
        picks = pick_covering(np.maximum(scores[pool], 0), similarity, count, [pool.index(n) for n in chosen])
        return [pool[pick] for pick in picks]


def _thesis(text: _Sentences) -> list[int]:
    """Early or last, central and worded as a claim. A story has one only where it states it."""
    has = text.has
    stated = has["summary"] | has["opinion"]
    is_last = text.number == text.size - 1
    position = np.exp(-text.number / 4) + 0.15 * (text.opens.cumsum() == 1) + 0.4 * is_last
    position -= 0.4 * np.roll(has["turn"], -1)  # what "but" follows only sets the scene
    detail = has["example"] | has["figures"] | has["quotation"] | has["dependent"] | has["time"]
    wording = 0.2 * has["claim"] + 0.3 * stated + 0.1 * has["turn"] - 0.3 * detail
    scores = (text.central + position + wording) * text.fullness
    return text.pick(scores * (stated & ~has["speech"]) if text.is_story else scores, 1)


def _points(text: _Sentences, thesis: list[int]) -> list[int]:
    has = text.has
    detail = has["example"] | has["quotation"] | has["speech"] | has["summary"]
    leads = (text.opens & (text.number > 0)) | np.roll(text.opens & has["question"], 1)
    scores = 0.4 * text.central + 0.7 * leads + 0.5 * has["enumeration"] + 0.1 * has["claim"] - 0.3 * detail
    count = min(max(text.size // 5, min(3, text.size // 2)), 5 if text.size < _BLOCK else 10)
    return text.pick(scores * np.sqrt(text.fullness), count, thesis)


def _why(text: _Sentences) -> Iterator[tuple[str, list[int]]]:
    has, weight = text.has, (0.5 + text.central) * text.fullness
    yield "purpose", text.pick(has["purpose"] * weight, 2)
    reasons = text.pick(np.maximum(has["reason"], 0.5 * has["result"]) * weight, 3)
    # A sentence that opens with "therefore" has its reason in the one before.
    yield "reasons", reasons + [number - 1 for number in reasons if number and has["follows"][number]]


def _meaning(text: _Sentences) -> Iterator[tuple[str, list[int]]]:
    has, lateness = text.has, np.exp((text.number + 1 - text.size) / 3)
    own_voice = text.fullness * ~has["speech"]
    judges = has["opinion"] | has["judgement"]
    closes_text = (text.number == text.size - 1) & (text.size > 2) & ~(has["example"] | has["figures"])
    sums_up = closes_text & (judges | has["result"] | has["claim"] | ((text.central > 0.5) & (not text.is_story)))
    concludes = sums_up | ((has["summary"] | has["follows"]) & (text.place > 0.5))
    scores = concludes * (lateness + 0.4 * has["summary"] + 0.3 * text.central + 0.1 * text.closes) * own_voice
    yield "conclusion", text.pick(scores * (scores > 0.6 * scores.max()), 2)
    scores = judges * (0.5 * text.place + lateness + has["opinion"] + 0.3 * text.central) * own_voice
    scores *= has["opinion"] | (text.place > 0.5)
    yield "stance", text.pick(scores * (scores > 0.6 * scores.max()), 2)


def _how(text: _Sentences, thesis: list[int], conclusion: list[int]) -> Iterator[tuple[str, list[int]]]:
    has = text.has
    if thesis and text.size >= 5:
        ending = [number for number in conclusion if text.place[number] > 0.8][:1]
        if text.place[thesis[0]] < 0.3:
            yield "framed" if ending else "thesis-first", thesis + ending
        elif text.place[thesis[0]] > 0.7:
            yield "thesis-last", thesis
    marks = {
        "enumeration": (has["enumeration"], 2),
        "question": (has["question"] & ~has["speech"] & (text.place < 0.8), 1),
        "time": (has["time"] & text.opens, 3),
    }
    for kind, (marked, fewest) in marks.items():
        if marked.sum() >= fewest:
            yield kind, np.flatnonzero(marked)[: fewest + 2].tolist()
    for kind in MEANS:
        yield kind, text.pick(has[kind] * (0.5 + text.central), 2)


@one_blas_thread()
def outline(text: str | Reading, id: str = "text") -> Outline:
    """Raises `UnreadableText` if the text is neither Chinese nor English."""
    reading = Reading(text) if isinstance(text, str) else text
    sentences, found = _Sentences(reading), {}
    if sentences.size:
        found["thesis"] = _thesis(sentences)
        found["points"] = _points(sentences, found["thesis"])
        found |= dict(_why(sentences)) | dict(_meaning(sentences))
        found |= dict(_how(sentences, found["thesis"], found["conclusion"]))
    findings = {kind: [sentences.spans[n] for n in sorted(set(numbers))] for kind, numbers in found.items() if numbers}
    return Outline(id, reading.text, reading.language, findings)
