"""Run a function over a stream with an executor, in order and in constant memory."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor


def usable_cores() -> int:
    return os.process_cpu_count() or 1


def map_on[In, Out](
    executor: Executor, function: Callable[[In], Out], inputs: Iterable[In], workers: int
) -> Iterator[Out]:
    """Only enough inputs are read ahead to keep the workers busy."""
    pending: deque[Future[Out]] = deque()
    try:
        for value in inputs:
            pending.append(executor.submit(function, value))
            while pending and (len(pending) > 2 * workers or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def ordered_map[In, Out](function: Callable[[In], Out], inputs: Iterable[In], threads: int) -> Iterator[Out]:
    if threads == 1:
        yield from map(function, inputs)
        return
    with ThreadPoolExecutor(threads) as pool:
        yield from map_on(pool, function, inputs, threads)
