"""Rebuild the model that tells the generator which options look false without the passage.

python -m training.suspicion TRAIN.jsonl
"""

import argparse
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
from safetensors.numpy import save_file
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from gaokao_mc import read_exam
from gaokao_mc.generation.drafts import RECIPES, Drafter
from gaokao_mc.generation.suspicion import BUCKETS, WEIGHTS, buckets
from gaokao_mc.text.passage import AnalysedPassage
from gaokao_mc.text.stem import read_stem
from gaokao_mc.text.words import Jieba


def examples(questions):
    """Options with whether they are false: the real setters', and the generator's own on the same passages."""
    for question in questions:
        negative = read_stem(question.stem).negative
        for label, text in zip(question.labels, question.options, strict=True):
            yield text, (label in question.answer) == negative
    for passage in dict.fromkeys(question.passage for question in questions):
        drafter = Drafter(AnalysedPassage(passage, Jieba()), Random(0))
        for statement in drafter.statements:
            true, false = drafter.variants(statement, RECIPES["medium"], {})
            if "；" not in statement.text:
                yield from ((draft.text, bool(draft.error)) for draft in (*true, *false[:1]))
        preferred = islice(drafter.drafts("medium", Counter(), {}), 16)
        yield from ((draft.text, bool(draft.error)) for draft in preferred)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    texts, is_false = zip(*examples(read_exam(parser.parse_args().train)), strict=True)
    rows = [buckets(text) for text in texts]
    values = np.concatenate([np.full(len(row), len(row) ** -0.5) for row in rows])
    table = csr_matrix((values, np.concatenate(rows), np.cumsum([0, *map(len, rows)])), (len(rows), BUCKETS))
    model = LogisticRegression(C=3, fit_intercept=False, class_weight="balanced", max_iter=300).fit(table, is_false)
    save_file({"weights": model.coef_[0].astype(np.float16)}, WEIGHTS)
    WEIGHTS.chmod(0o644)


if __name__ == "__main__":
    main()
