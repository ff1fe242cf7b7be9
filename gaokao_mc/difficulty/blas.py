"""Keep NumPy's own threads out of the way. On a window's small tables they only spin, and triple the time."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from threadpoolctl import threadpool_limits

_lock, _limit, _users = threading.Lock(), ExitStack(), 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The setting is the whole process's, so the first thread in sets it and the last one out restores it."""
    global _users
    with _lock:
        if not _users:
            _limit.enter_context(threadpool_limits(1, "blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()
