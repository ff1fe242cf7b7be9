"""How well the word measures agree with people's ratings, and how many words of the dev options have a vector.

python -m benchmarks.words DATA_FOLDER
"""

import sys
from pathlib import Path

import pandas as pd

from gaokao_mc import read_exam
from gaokao_mc.dimensions.hownet import HowNet
from gaokao_mc.dimensions.word2vec import WordVectors
from gaokao_mc.text.words import Jieba, Phrase

RATINGS = ("wordsim-240.txt", "wordsim-297.txt", "pku-500.csv", "COS960_all.txt")


def read_ratings(path: Path) -> list[tuple[str, str, float]]:
    rows = [line.split() for line in path.read_text("utf-8-sig").splitlines()]
    return [(row[0], row[1], float(row[2])) for row in rows if row and row[2][0].isdigit() and row[0] != "#"]


def report_vectors(vectors: WordVectors, data: Path) -> None:
    for name in RATINGS:
        pairs = read_ratings(data / "wordsim" / name)
        covered = [(one, other, rating) for one, other, rating in pairs if {one, other} <= vectors.rows.keys()]
        table = pd.DataFrame([(rating, vectors.unit_vectors([a, b]).prod(0).sum()) for a, b, rating in covered])
        print(f"{name}: Spearman {table.corr('spearman').iloc[0, 1]:.3f} on {len(covered)} of {len(pairs)} pairs")
    print(f"牡丹亭/昆曲: {vectors.compare(['牡丹亭'], ['昆曲'])[0, 0]:.2f}")


def main(data: Path) -> None:
    vectors = WordVectors.shipped()
    report_vectors(vectors, data)
    options = [option for question in read_exam(data / "exams/dev.jsonl") for option in question.options]
    known = [word in vectors.rows for option in options for word in Phrase(option, Jieba()).content]
    print(f"content words of dev options with a vector: {sum(known) / len(known):.1%}")
    hownet = HowNet(data / "hownet/glossary.dat", data / "hownet/WHOLE.DAT")
    published = read_ratings(data / "wordsim/liu_li_2002_tables3_4.tsv")
    ours = [hownet.compare([one], [other])[0, 0] for one, other, _ in published]
    equal = sum(abs(value - row[2]) < 0.001 for value, row in zip(ours, published, strict=True))
    print(f"HowNet: {equal} of Liu and Li's {len(published)} similarities match to three decimals")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
