"""English questions on OneStopEnglish: coverage, what an extractive reader recovers, the ablations, and CPU time.

python -m benchmarks.english DATA_FOLDER [--part tuning] [--no-reader]

Every third article in alphabetical order, at all its levels, is for tuning. The reader needs torch and transformers.
"""

import argparse
import gzip
import json
import random
import re
import time
from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from gaokao_mc.generation.english.chains import chain_questions
from gaokao_mc.generation.english.context_graph import context_graph
from gaokao_mc.generation.english.first import first_questions
from gaokao_mc.generation.english.question import OpenQuestion
from gaokao_mc.generation.english.triples import Reading
from gaokao_mc.text.english import content_words

READER = "distilbert/distilbert-base-cased-distilled-squad"
WINDOW, OVERLAP, LONGEST_ANSWER = 384, 96, 30


def read_articles(data: Path, part: str) -> dict[str, str]:
    """The texts, by "article/level"."""
    with gzip.open(data / "graded/onestopenglish.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    tuning = set(sorted({row["article"] for row in rows})[::3])
    return {f"{r['article']}/{r['level']}": r["text"] for r in rows if (r["article"] in tuning) == (part == "tuning")}


class Reader:
    def __init__(self) -> None:
        import torch
        from transformers import AutoModelForQuestionAnswering, AutoTokenizer

        torch.set_grad_enabled(False)
        self.tokenizer = AutoTokenizer.from_pretrained(READER)
        self.model = AutoModelForQuestionAnswering.from_pretrained(READER, dtype=torch.bfloat16).eval()

    def answer(self, question: str, text: str) -> str:
        """The best span in any window of the whole article."""
        import torch

        asked = self.tokenizer(question)["input_ids"]
        article = self.tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        ids, offsets, room = article["input_ids"], article["offset_mapping"], WINDOW - len(asked) - 1
        spans = []
        for at in range(0, max(len(ids) - OVERLAP, 1), room - OVERLAP):
            logits = self.model(torch.tensor([asked + ids[at : at + room] + [self.tokenizer.sep_token_id]]))
            starts, ends = (side[0, len(asked) : -1].float() for side in (logits.start_logits, logits.end_logits))
            scores = starts[:, None] + ends
            scores[torch.ones_like(scores).triu().tril(LONGEST_ANSWER) == 0] = -torch.inf
            start, end = divmod(int(scores.argmax()), len(ends))
            spans.append((float(scores.max()), text[offsets[at + start][0] : offsets[at + end][1]]))
        return max(spans)[1]


def word_f1(found: str, answer: str) -> float:
    one, other = (
        Counter(w for w in re.findall(r"\w+", t.lower()) if w not in ("a", "an", "the")) for t in (found, answer)
    )
    return 2 * (one & other).total() / max(one.total() + other.total(), 1)


def ask_all(name: str, text: str, seconds: dict[str, list[float]]) -> dict[str, OpenQuestion | None]:
    start = time.process_time()
    reading = Reading(text)
    parsing, asked = time.process_time() - start, {}
    shuffled = random.Random(name).sample(range(len(reading.docs)), len(reading.docs))
    methods = {
        "first": lambda fresh: first_questions(fresh),
        "first, no summary": lambda fresh: first_questions(fresh, order=shuffled),
        "first, no paraphrase": lambda fresh: first_questions(fresh, paraphrase=False),
        **{f"chain, {n} hops": lambda fresh, n=n: chain_questions(context_graph(fresh), n) for n in (1, 2, 3)},
    }
    for method, generate in methods.items():
        vars(reading).pop("all_triples", None)  # each method pays for its own triples
        start = time.process_time()
        asked[method] = next(iter(generate(reading)), None)
        seconds[method].append(parsing + time.process_time() - start)
    return asked


def centrality(question: OpenQuestion, text: str) -> float:
    """The share of the question's words that the article also has outside the evidence."""
    for span in question.evidence:
        text = text.replace(span.text, "")
    words, elsewhere = content_words(f"{question.question} {question.answer}"), set(content_words(text))
    return fmean(word in elsewhere for word in words)


def copying(question: OpenQuestion) -> float:
    """The share of the question's word pairs that stand in its evidence."""
    words, source = (
        re.findall(r"\w+", t.lower()) for t in (question.question, " ".join(s.text for s in question.evidence))
    )
    return fmean(pair in set(pairwise(source)) for pair in pairwise(words))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=("kept", "tuning"), default="kept")
    parser.add_argument("--every", type=int, default=1, help="give the reader only every Nth text")
    parser.add_argument("--no-reader", action="store_true")
    options = parser.parse_args()
    articles, seconds = read_articles(options.data, options.part), defaultdict(list)
    next(first_questions(Reading("Ada Lovelace completed the first program.")))  # loads everything
    asked = {name: ask_all(name, text, seconds) for name, text in articles.items()}
    read = None if options.no_reader else cache(Reader().answer)
    for_reader = set(list(articles)[:: options.every])
    print(f"{len(articles)} texts")
    for method, times in seconds.items():
        found = {name: questions[method] for name, questions in asked.items() if questions[method]}
        cells = [
            f"asked {len(found) / len(articles):.1%}",
            f"central {fmean(centrality(q, articles[name]) for name, q in found.items()):.1%}",
            f"copied {fmean(map(copying, found.values())):.1%}",
            f"paraphrased {fmean(bool(q.working.get('rule')) for q in found.values()):.1%}",
            f"bridged {fmean('bridge' in q.working.get('rewrites', ()) for q in found.values()):.1%}",
            f"CPU {fmean(times):.2f} s (worst {max(times):.2f})",
        ]
        if read:
            scores = [
                word_f1(read(q.question, articles[name]), q.answer) for name, q in found.items() if name in for_reader
            ]
            exact, recovered = fmean(score == 1 for score in scores), fmean(score >= 0.5 for score in scores)
            cells.append(f"reader on {len(scores)}: F1 of 0.5 or more {recovered:.1%}, exact {exact:.1%}")
        print(f"{method}: {'; '.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
