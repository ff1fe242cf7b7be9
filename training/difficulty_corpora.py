"""The graded texts that the difficulty index is fitted on, and their encodings, which are kept between runs."""

import csv
import gzip
import hashlib
import json
import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from gaokao_mc.difficulty.reading import Reading
from gaokao_mc.difficulty.window import LAYERS, WindowReader, mean_measures
from gaokao_mc.encoder.text import TextEncoder

GRADED = Path(__file__).parent / "data/graded"
CUT = 200
LITERARY_GRADE = 9
GAOKAO_SAMPLE = 400


@dataclass(frozen=True)
class Graded:
    """Higher `level` is harder. Texts of one `group` stay on one side of every split."""

    text: str
    level: float
    group: str


def read_rows(path: Path) -> list[dict]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t") if path.suffix == ".tsv" else map(json.loads, file))


def clear(data: Path) -> list[Graded]:
    return [Graded(r["text"], -r["easiness"], str(r["id"])) for r in read_rows(data / "graded/clear.jsonl.gz")]


def onestop(data: Path) -> list[Graded]:
    return [Graded(r["text"], r["level"], r["article"]) for r in read_rows(data / "graded/onestopenglish.jsonl.gz")]


def written(_: Path) -> list[Graded]:
    rows = [row for path in sorted(GRADED.glob("grades-*.tsv")) for row in read_rows(path)]
    return [Graded(row["text"], int(row["grade"]), row["text"]) for row in rows]


def cuts(data: Path) -> list[Graded]:
    """Model-labelled cuts of C3's texts and of Gaokao train passages."""
    sources = [*read_rows(data / "auxiliary/c3_texts.jsonl.gz"), *read_rows(data / "exams/train.jsonl")]
    passages = {row["id"]: row["passage"] for row in sources}
    return [
        Graded(passages[row["id"]][int(row["start"]) :][:CUT], int(row["grade"]), row["id"])
        for row in read_rows(GRADED / "cuts.tsv")
    ]


def literary(data: Path) -> list[Graded]:
    """Cuts of the literary train passages. Textbooks place such writing late, however plain its words are."""
    passages = {}
    for row in read_rows(data / "exams/train.jsonl"):
        if row["genre"] == "literary":
            passages.setdefault(row["passage_group"], row)
    texts = []
    for row in passages.values():
        starts = [span.start for span in Reading(row["passage"]).spans if span.start + CUT < len(row["passage"])]
        chosen = {starts[len(starts) * part // 10] for part in (1, 4, 7)}
        texts += [Graded(row["passage"][start:][:CUT], LITERARY_GRADE, row["id"]) for start in sorted(chosen)]
    return texts


def gaokao(data: Path) -> list[Graded]:
    """Whole train passages, none of which is in `cuts`. They have no level."""
    rows = read_rows(data / "exams/train.jsonl")
    labelled = {row["id"] for row in read_rows(GRADED / "cuts.tsv")}
    used = {row["passage_group"] for row in rows if row["id"] in labelled}
    passages = {row["passage_group"]: row["passage"] for row in rows if row["passage_group"] not in used}
    sample = random.Random(0).sample(sorted(passages), GAOKAO_SAMPLE)
    return [Graded(passages[group], np.nan, str(group)) for group in sample]


@cache
def _reader(language: str) -> WindowReader:
    return WindowReader(language, TextEncoder(LAYERS))


def encode(reading: Reading, folder: Path) -> tuple[np.ndarray, dict[str, float]]:
    """A text's mean state and the measures of its windows. Empty `folder` after changing how these are computed."""
    path = folder / f"{hashlib.sha256(reading.text.encode()).hexdigest()[:16]}.npz"
    if not path.exists():
        read = _reader(reading.language)
        windows = [read([reading.sentence(number) for number in numbers]) for numbers in reading.windows()]
        state = sum(w.tokens @ w.states for w in windows) / sum(w.tokens.sum() for w in windows)
        measures = mean_measures([w.measures for w in windows], [w.tokens.sum() for w in windows])
        folder.mkdir(parents=True, exist_ok=True)
        np.savez(path, state=state, measures=json.dumps(measures))
    with np.load(path) as stored:
        return stored["state"], json.loads(str(stored["measures"]))
