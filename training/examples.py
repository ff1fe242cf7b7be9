"""The training examples: real questions, their minimal edits, and options written for the project."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from gaokao_mc.exam import Question, Span
from gaokao_mc.item import Item
from gaokao_mc.text.answerable import skip_reason
from gaokao_mc.text.passage import AnalysedPassage
from gaokao_mc.text.stem import read_stem
from gaokao_mc.text.words import Jieba

OWN_DATA = Path(__file__).parent / "data"
PLAIN_STEM = "下列说法符合文意的一项是"
_TWO_WORDINGS = re.compile(r"(.*)\{(.*)\|(.*)\}(.*)")
Ranges = list[list[int]]


@dataclass
class Claim:
    """An option with what is known about it. `span` is a range of `text`; `evidence` holds ranges of the passage."""

    text: str
    true: bool
    evidence: Ranges | None = None
    type: str | None = None
    span: tuple[int, int] | None = None


@dataclass
class Example:
    """Claims on one passage that are compared with each other.

    A `question` is real, and a `focus` question is written for the project. The claims of an `edit` (real) and of a
    `written`, `subtle` or `plain` example come in twos: a true one, then its false twin.
    """

    kind: str
    group: int
    passage: str
    stem: str
    claims: list[Claim] = field(default_factory=list)
    doubtful: bool = False

    def item(self) -> tuple[Item, list[int]]:
        """The analysed example, and for each claim its row there."""
        question = Question("", self.passage, self.stem, tuple(claim.text for claim in self.claims))
        item = Item(question, _analyse(self.passage), Jieba())
        return item, [item.labels.index(label) for label in question.labels]


@lru_cache(8)
def _analyse(passage: str) -> AnalysedPassage:
    return AnalysedPassage(passage, Jieba())


def read_rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def evidence_labels(item: Item, ranges: Ranges) -> list[bool]:
    return [any(start < span.end and span.start < end for start, end in ranges) for span in item.passage.spans]


def real_example(question: Question, group: int) -> Example:
    negative = read_stem(question.stem).negative
    claims = [
        Claim(text, (label in (question.answer or "")) != negative)
        for label, text in zip(question.labels, question.options, strict=True)
    ]
    return Example("question", group, question.passage, question.stem, claims)


def is_usable(question: Question) -> bool:
    return not skip_reason(question) and len(question.answer or "") == read_stem(question.stem).count


def _twins(before: str, true: str, false: str, after: str, kind: str, evidence: Ranges | None) -> list[Claim]:
    """Where the false twin only leaves something out, its span is the characters on both sides of the gap."""
    text, start = before + false + after, len(before)
    span = (start, start + len(false)) if false else (max(start - 2, 0), min(start + 2, len(text)))
    return [Claim(before + true + after, True, evidence), Claim(text, False, evidence, kind, span)]


def _edited(real: Example, edits: list[dict[str, Any]]) -> Example:
    """The twins of a real question's options. Its own false options get their type and span on the way."""
    example = Example("edit", real.group, real.passage, real.stem, doubtful=real.doubtful)
    for edit in edits:
        claim = real.claims[ord(edit["label"]) - ord("A")]
        claim.text = "".join(claim.text.split())
        if claim.true != edit["true"]:
            continue
        if not claim.true:
            claim.type = edit["type"]
        if edit.get("old") and edit["old"] in claim.text:
            before, old, after = claim.text.partition(edit["old"])
            wordings = (old, edit["new"]) if claim.true else (edit["new"], old)
            example.claims += _twins(before, *wordings, after, edit["type"], claim.evidence)
            if not claim.true:
                claim.span = example.claims[-1].span
    return example


def _written(row: dict[str, Any], question: Question, kind: str) -> Iterator[Example]:
    common = (question.fields["passage_group"], question.passage)
    claims = []
    for option in row["options"]:
        wordings = _TWO_WORDINGS.fullmatch(option["text"])
        assert wordings, option
        before, true, false, after = wordings.groups()
        claims += _twins(before, true, false, after, option["type"], option["evidence"])
    for start in range(0, len(claims), 24):
        yield Example(kind, *common, PLAIN_STEM, claims[start : start + 24])
    for focus in row.get("questions", ()):
        claims = [
            Claim(option["text"], option["fits"], option["evidence"], None if option["fits"] else "off-question")
            for option in focus["options"]
        ]
        yield Example("focus", *common, focus["stem"], claims)


def _plain(question: Question, stranger: Question, chance: random.Random) -> Example:
    """The easy ends that no setter writes: a sentence of the passage itself, and an option on another passage."""
    own = chance.choice([span for span in _analyse(question.passage).spans if len(span.text) < 90] or [Span(0, 0, "")])
    foreign = chance.choice(stranger.options)
    claims = [Claim(own.text, True, [[own.start, own.end]]), Claim(foreign, False, None, "unsupported")]
    return Example("plain", question.fields["passage_group"], question.passage, PLAIN_STEM, claims)


def read_examples(data: Path) -> list[Example]:
    """Everything that is built on train.jsonl in the data folder."""
    questions = {
        row["id"]: Question(row["id"], row["passage"], row["stem"], tuple(row["options"]), row["answer"], row)
        for row in read_rows(data / "exams/train.jsonl")
    }
    labels = {row["id"]: row for row in read_rows(OWN_DATA / "evidence.jsonl")}
    edits: dict[str, list[dict[str, Any]]] = {}
    for row in read_rows(data / "exams/train_pairs.jsonl"):
        edits.setdefault(row["id"], []).append(row)
    examples = []
    for question in filter(is_usable, questions.values()):
        real = real_example(question, question.fields["passage_group"])
        if labelled := labels.get(question.id):
            real.doubtful = labelled["doubtful"]
            for claim, ranges in zip(real.claims, labelled["evidence"], strict=True):
                claim.evidence = ranges
        examples += [real, _edited(real, edits.get(question.id, []))]
    for kind in ("written", "subtle"):
        for row in read_rows(OWN_DATA / f"{kind}.jsonl"):
            examples += _written(row, questions[row["id"]], kind)
    chance, ordered = random.Random(0), list(questions.values())
    for question in ordered[::2]:
        if (stranger := chance.choice(ordered)).fields["passage_group"] != question.fields["passage_group"]:
            examples.append(_plain(question, stranger, chance))
    return [example for example in examples if example.claims and all(claim.text.strip() for claim in example.claims)]
