"""A JSON Lines file of verdicts that an interrupted run can go on with.

A run without `resume` writes to FILE.part, which becomes FILE when it is whole. A run with it extends FILE itself.
"""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from filelock import FileLock, Timeout

from gaokao_mc.errors import UsageError
from gaokao_mc.exam import Question

_REMEDY = "choose another output file, or leave out --resume to start again"


def _is_verdict_on(record: dict[str, Any], question: Question) -> bool:
    options = record["options"]
    spans = [span for option in options for span in option["evidence"]]
    return (
        (record["id"], record["key"]) == (question.id, question.answer)
        and tuple(option["text"] for option in options) in ((), question.options)
        and all(question.passage[span["start"] : span["end"]] == span["text"] for span in spans)
    )


def _pass_finished(path: Path, questions: Iterator[Question], signature: str, explain: bool) -> int:
    """Take from `questions` those that the file answers. Returns the size in bytes of its whole lines."""
    size = 0
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if not line.endswith(b"\n") and b'{"id":'.startswith(line[:6]):
                break  # the run was stopped while it wrote this line
            place = f"cannot resume {path}: line {number}"
            try:
                record = json.loads(line)
                if record["signature"] != signature:
                    raise UsageError(f"{place} has the signature {record['signature']}, not {signature}; {_REMEDY}")
                if ("disputed" in record) != explain:
                    raise UsageError(f"{place} was written by {'solve' if explain else 'explain'}; {_REMEDY}")
                if record.get("failed"):
                    break  # ask again from here; the replies that did arrive are cached
                if not ((question := next(questions, None)) and _is_verdict_on(record, question)):
                    raise UsageError(f"{place} answers a question that is not at that place in the input; {_REMEDY}")
            except UsageError:
                raise
            except ValueError, KeyError, TypeError:
                raise UsageError(f"{place} is not a verdict; {_REMEDY}") from None
            size += len(line)
    return size


@contextmanager
def open_results(
    path: Path, questions: Iterator[Question], signature: str, explain: bool, resume: bool
) -> Iterator[TextIO]:
    """The file to add verdicts to. With `resume`, the questions that it already answers are taken from `questions`."""
    path = path.resolve()
    unfinished, lock = path.with_name(f"{path.name}.part"), FileLock(path.with_name(f".{path.name}.lock"))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise UsageError(f"another run is writing {path}") from None
    try:
        if resume and (earlier := next((file for file in (unfinished, path) if file.exists()), None)):
            os.truncate(earlier, _pass_finished(earlier, questions, signature, explain))
            earlier.replace(path)
        with (path if resume else unfinished).open("a" if resume else "w", 1, "utf-8", "replace", newline="") as out:
            yield out
        if not resume:
            if path.exists():
                shutil.copymode(path, unfinished)
            unfinished.replace(path)
    finally:
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)
