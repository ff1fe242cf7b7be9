"""The reading of 100 first questions and 100 two-hop questions from the kept-back OneStopEnglish texts.

python -m benchmarks.english_reading DATA_FOLDER [--show]

`--show` prints the sample. Otherwise the labels of english_labels.tsv are counted. They are model-labelled, and
matched by a digest of question and answer, so a question that has changed since it was read counts as unread.
"""

import argparse
import csv
import hashlib
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks.english import read_articles
from gaokao_mc.generation.english.asker import Asker
from gaokao_mc.generation.english.question import OpenQuestion

LABELS = Path(__file__).with_name("english_labels.tsv")
SIZE, SEED = 100, 1


def draw(articles: dict[str, str], kind: str) -> Iterator[tuple[str, OpenQuestion]]:
    """The default question of each text that has one, in a seeded order."""
    for name in random.Random(f"{kind}{SEED}").sample(list(articles), len(articles)):
        for question in Asker(kind).ask_text(articles[name]).questions:
            yield hashlib.sha256(f"{name}\n{question.question}\n{question.answer}".encode()).hexdigest()[:10], question


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    articles = read_articles(options.data, "kept")
    for kind in ("first", "chain"):
        sample = list(islice(draw(articles, kind), SIZE, 2 * SIZE))  # the first hundred served to find faults
        if options.show:
            for number, (digest, question) in enumerate(sample, 1):
                evidence = " / ".join(span.text for span in question.evidence)
                print(f"{kind} {number} {digest} {question.question} => {question.answer}\n    {evidence}")
            continue
        with LABELS.open(encoding="utf-8") as file:
            labels = {row["digest"]: row for row in csv.DictReader(file, delimiter="\t")}
        read = [labels[digest] for digest, _ in sample if digest in labels]
        right = [row for row in read if row["grammatical"] == row["has_answer"] == "1"]
        clear = sum(row["clear"] == "1" for row in right)
        print(
            f"{kind}: {len(read)} of {len(sample)} read; {len(right)} grammatical with the answer; {clear} also clear"
        )


if __name__ == "__main__":
    main()
