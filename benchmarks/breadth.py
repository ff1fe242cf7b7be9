"""Wall time and peak memory of every command, and the library's entry points, on small and large inputs.

python -m benchmarks.breadth DATA_FOLDER [WORD...]     # only the rows that hold one of the words
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "data"
LIBRARY = "import sys; from gaokao_mc import *; evaluate(Solver(engine=sys.argv[2]).solve(read_exam(sys.argv[1])))"
ROWS = [
    "--help",
    *(f"solve {size} --engine {engine}" for engine in ("fused", "vote", "ds") for size in ("one.jsonl", "paper.docx")),
    "solve dev.jsonl --engine fused -o out.jsonl",
    "solve bank.jsonl --engine vote -o out.jsonl",
    "solve bank.jsonl --engine ds -o out.csv",
    *(f"explain paper.docx -o out.{form}" for form in ("html", "docx", "xlsx")),
    "explain dev.jsonl --engine vote -o out.docx",
    "evaluate one.jsonl --engine vote",
    "evaluate bank.jsonl --engine vote --by province -o out.html",
    "ablate one.jsonl --engine vote",
    "ablate bank.jsonl --engine vote",
    *(f"convert paper.{form}" for form in ("docx", "pdf", "txt")),
    *(f"convert bank.jsonl -o bank.{form}" for form in ("csv", "xlsx", "json")),
    *(f"convert bank.{form}" for form in ("jsonl", "csv", "xlsx", "json")),
    *(f"{command} {size}" for command in ("difficulty", "outline") for size in ("one.jsonl", "paper.docx")),
    "difficulty english.txt",
    "generate one.jsonl --count 3",
    "generate one.jsonl --count 3 --difficulty hard",
    "generate english.txt --kind first",
    "generate english.txt --kind chain",
    "library one.jsonl fused",
    "library bank.jsonl vote",
]


def lay_out(data: Path, folder: Path) -> None:
    """`bank` is train.jsonl twice over: 2,980 questions."""
    dev, train = ((data / f"exams/{name}.jsonl").read_bytes().splitlines(True) for name in ("dev", "train"))
    (folder / "one.jsonl").write_bytes(dev[100])
    rows = [row | {"id": f"{copy}-{row['id']}"} for copy in range(2) for row in map(json.loads, train)]
    (folder / "bank.jsonl").write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
    links = {
        "dev.jsonl": data / "exams/dev.jsonl",
        "english.txt": SAMPLES / "english/lighthouse.txt",
        **{f"paper.{form}": max((data / "whole_papers").glob(f"*.{form}")) for form in ("docx", "pdf", "txt")},
    }
    for name, target in links.items():
        (folder / name).symlink_to(target.resolve())


def measure(row: str, folder: Path) -> str:
    words = shlex.split(row)
    command = ["-c", LIBRARY, *words[1:]] if words[0] == "library" else ["-m", "gaokao_mc", *words]
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *command], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    failure = f" exit status {os.waitstatus_to_exitcode(status)}" if status else ""
    return f"| `{row}` | {time.perf_counter() - start:.2f} | {usage.ru_maxrss / 1024:.0f} |{failure}"


def main(data: str, *words: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        lay_out(Path(data), Path(name))
        print("| command | seconds | MB |\n|---|---|---|")
        for row in ROWS:
            if not words or any(word in row for word in words):
                print(measure(row, Path(name)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
