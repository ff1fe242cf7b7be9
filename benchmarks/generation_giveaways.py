"""How often the key of a generated question can be told from its options alone. Chance is 25%.

python -m benchmarks.generation_giveaways questions.jsonl TRAIN.jsonl     (needs scikit-learn)
"""

import argparse
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.pipeline import make_pipeline

from benchmarks.generation import sample_passages
from gaokao_mc import read_exam
from gaokao_mc.dimensions.degree import degree_factor
from gaokao_mc.generation.drafts import Drafter
from gaokao_mc.text.passage import AnalysedPassage
from gaokao_mc.text.stem import read_stem
from gaokao_mc.text.words import Jieba, Phrase


def truths(questions):
    for question in questions:
        negative = read_stem(question.stem).negative
        for label, text in zip(question.labels, question.options, strict=True):
            yield text, (label in question.answer) != negative


def drafted(passages):
    for text in passages:
        drafts = Drafter(AnalysedPassage(text, Jieba()), Random(0)).drafts("medium", Counter(), {})
        yield from ((draft.text, not draft.error) for draft in islice(drafts, 12))


def trained(examples):
    """A logistic regression on character n-grams, as a function from options to their log-odds of being true."""
    grams = TfidfVectorizer(analyzer="char", ngram_range=(1, 3), min_df=2, sublinear_tf=True)
    return make_pipeline(grams, LogisticRegression(max_iter=300)).fit(*zip(*examples, strict=True)).decision_function


def credit(question, belief):
    """1 if the key is picked, shared among ties. The model is told whether the stem asks for true or false."""
    scores = np.array(belief(list(question.options)), float) * (-1 if read_stem(question.stem).negative else 1)
    best = scores == scores.max()
    return best[question.labels.index(question.answer)] / best.sum()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path)
    parser.add_argument("train", type=Path)
    arguments = parser.parse_args()
    questions = read_exam(arguments.questions)
    asked = {question.passage for question in questions}
    beliefs = {
        "longer is true": lambda options: [len(option) for option in options],
        "shorter is true": lambda options: [-len(option) for option in options],
        "the degree rule": lambda options: [degree_factor(Phrase(option, Jieba())) for option in options],
        "n-grams trained on real questions": trained(truths(read_exam(arguments.train))),
        "n-grams trained on the generator's drafts for other passages": trained(
            drafted(text for text in sample_passages(arguments.train, None) if text not in asked)
        ),
    }
    print(f"{len(questions)} questions")
    for name, belief in beliefs.items():
        print(f"{name}: {np.mean([credit(question, belief) for question in questions]):.1%}")
    credits = []
    for seen, unseen in GroupKFold(10).split(questions, groups=[question.passage for question in questions]):
        belief = trained(truths(questions[number] for number in seen))
        credits += [credit(questions[number], belief) for number in unseen]
    print(f"n-grams cross-validated on these questions: {np.mean(credits):.1%}")


if __name__ == "__main__":
    main()
