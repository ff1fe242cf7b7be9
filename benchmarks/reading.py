"""How well and how fast exams are read.

python benchmarks/reading.py accuracy DATA/exams/dev.jsonl    prints real questions as papers and reads them back
python benchmarks/reading.py speed DATA/whole_papers          CPU time and memory, from one paper to 100,000 rows
"""

import argparse
import csv
import json
import random
import re
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from gaokao_mc.exam import Question
from gaokao_mc.formats import iter_exam, read_exam

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/formats"))
from papers import CHOICES, OPTIONS, PASSAGE, STEM, Layout, write_paper

_RESIDUE = re.compile(r"^\W*(?:小题)?\d|\d ?分[）)]|来源[:：]|阅读下[面文]")
"""Numbers, scores, watermarks and instructions that the data set itself left in, and that a reader should drop."""


def _wording(question: Question, with_key: bool) -> list[str]:
    texts = (question.passage, question.stem, *question.options, question.answer if with_key else "")
    return [re.sub(r"[\W_]", "", text or "") for text in texts]


def accuracy(exam: Path, folder: Path, rounds: int = 5) -> None:
    by_passage: dict[str, dict[tuple[str, ...], Question]] = {}
    for question in read_exam(exam):
        if not any(map(_RESIDUE.search, (question.stem, " ".join(["", "选项", *question.options])))):
            by_passage.setdefault(question.passage, {})[question.options] = question
    groups = [list(group.values()) for passage, group in by_passage.items() if "阅读下" not in passage[:30]]
    chance, path, right, total, extra = random.Random(0), folder / "paper.txt", 0, 0, 0
    for _ in range(rounds):
        chance.shuffle(groups)
        for at in range(0, len(groups), 3):
            layout = Layout(**{name: chance.choice(values) for name, values in CHOICES.items()})
            path.write_text(write_paper(groups[at : at + 3], layout), encoding="utf-8")
            found = [_wording(question, True) for question in read_exam(path, on_problem=lambda _: None)]
            wanted = [_wording(question, layout.keys != "none") for group in groups[at : at + 3] for question in group]
            right += sum(found.count(question) == 1 for question in wanted)
            total, extra = total + len(wanted), extra + max(0, len(found) - len(wanted))
    print(
        f"{total // rounds} questions, each in {rounds} layouts: {right} of {total} read back the same, {extra} extra"
    )


def _measure(path: Path) -> str:
    start = time.process_time()
    count = sum(1 for _ in iter_exam(path))
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return f"{count:>7} questions {seconds:6.2f} s {peak:5.0f} MB  {path.name}"


def _write_banks(folder: Path, count: int) -> list[Path]:
    from openpyxl import Workbook

    paths = [folder / f"{count} rows.{suffix}" for suffix in ("jsonl", "csv", "xlsx")]
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    with paths[0].open("w", encoding="utf-8") as lines, paths[1].open("w", encoding="utf-8", newline="") as table:
        header, writer = ["文章", "题干", *"ABCD", "答案"], csv.writer(table)
        writer.writerow(header)
        sheet.append(header)
        for number in range(count):
            passage = f"{number // 4}" + PASSAGE * 12
            row = {"passage": passage, "stem": f"{STEM}{number}", "options": OPTIONS, "answer": "C"}
            lines.write(json.dumps(row, ensure_ascii=False) + "\n")
            cells = ["" if number % 4 else passage, row["stem"], *OPTIONS, "C"]
            writer.writerow(cells)
            sheet.append(cells)
    book.save(paths[2])
    return paths


def _write_long_paper(folder: Path, times: int) -> Path:
    def group(name: str) -> list[Question]:
        passage = "\n".join([name + PASSAGE] * 20)
        return [Question("", passage, STEM, tuple(f"{name}{n}{text}" for text in OPTIONS), "C") for n in range(3)]

    papers = ([group(f"第{paper}卷{part}") for part in "甲乙丙丁"] for paper in range(times))
    path = folder / f"{times} annotated papers.txt"
    path.write_text("".join(write_paper(groups, Layout(keys="twice", wrap=38)) for groups in papers), encoding="utf-8")
    return path


def speed(papers: Path, folder: Path) -> None:
    """Each file is read by a new process, so its time includes loading the libraries for its format."""
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        paths = [*{path.suffix: path for path in sorted(papers.iterdir())}.values()]
        paths += [_write_long_paper(folder, times) for times in (1, 10, 100)]
        paths += [path for count in (10_000, 100_000) for path in pool.submit(_write_banks, folder, count).result()]
        for line in pool.map(_measure, paths):
            print(line, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["accuracy", "speed"])
    parser.add_argument("path", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        {"accuracy": accuracy, "speed": speed}[arguments.what](arguments.path, Path(scratch))
