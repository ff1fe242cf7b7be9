"""Run a function over a stream on several threads, in order and in constant memory."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

In = TypeVar("In")
Out = TypeVar("Out")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(function: Callable[[In], Out], inputs: Iterable[In], threads: int) -> Iterator[Out]:
    if threads == 1:
        yield from map(function, inputs)
        return
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[Out]] = deque()
    try:
        for value in inputs:
            pending.append(pool.submit(function, value))
            while pending and (len(pending) > 2 * threads or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
