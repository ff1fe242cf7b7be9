"""Questions a second, side by side: the default pipeline against stock transformers, and `vote` against naive loops.

python -m benchmarks.speed EXAM_FILE [QUESTIONS]
"""

import json
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from benchmarks.naive import naive_scores
from gaokao_mc import Question, Solver, read_exam
from gaokao_mc.dimensions.reader_input import choose_context
from gaokao_mc.resources.catalogue import BASE_MODEL

ROUNDS = 3


def stock_way(questions: list[Question]) -> Callable[[], object]:
    """transformers in float32, a question a batch, on the reader's own evidence. Finding that evidence is not timed."""
    source = {"pretrained_model_name_or_path": BASE_MODEL.repository, "revision": BASE_MODEL.revision}
    tokenizer = AutoTokenizer.from_pretrained(**source)
    model = AutoModelForSequenceClassification.from_pretrained(**source, dtype=torch.float32)
    batches = [
        (
            [
                "".join(item.passage.sentences[n].text for n in choose_context(item, i))
                for i in range(len(item.options))
            ],
            [item.focus.text + option.text for option in item.options],
        )
        for item in map(Solver(engine="vote").analyse, questions)
    ]
    return torch.inference_mode()(lambda: [model(**tokenizer(*b, padding=True, return_tensors="pt")) for b in batches])


def our_way(path: Path, **settings: object) -> Callable[[], object]:
    """From the file to verdicts, with no passage remembered from an earlier round."""
    solver = Solver(**settings)
    return lambda: (solver.analyse_passage.cache_clear(), solver.solve(read_exam(path)))


def naive_way(questions: list[Question]) -> Callable[[], object]:
    solver = Solver(engine="vote")
    return lambda: [naive_scores(solver.analyse(question), solver.toolkit) for question in questions]


def race(ways: dict[str, Callable[[], object]], count: int) -> None:
    """The ways take turns; the first is the baseline."""
    seconds: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(ROUNDS):
        for name, way in ways.items():
            start = time.perf_counter()
            way()
            seconds[name].append(time.perf_counter() - start)
    rates = {name: count / np.median(times) for name, times in seconds.items()}
    for name, rate in rates.items():
        print(f"{name:<24}{rate:8.2f} questions/s {rate / next(iter(rates.values())):7.1f}x", flush=True)


def main(exam: str, count: str = "30") -> None:
    questions = read_exam(exam)
    questions = questions[:: max(len(questions) // int(count), 1)][: int(count)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "exam.jsonl")
        path.write_text("".join(json.dumps(question.to_dict()) + "\n" for question in questions))
        ours = {f"fused, {precision}": our_way(path, precision=precision) for precision in ("int8", "float32")}
        race({"stock transformers": stock_way(questions), **ours}, len(questions))
        race({"naive loops": naive_way(questions), "vote": our_way(path, engine="vote")}, len(questions))


if __name__ == "__main__":
    main(*sys.argv[1:])
