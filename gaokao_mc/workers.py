"""Score batches of questions in other processes: on this machine's cores, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from itertools import chain, islice

from gaokao_mc.engine import Scored
from gaokao_mc.errors import GaokaoError
from gaokao_mc.exam import Question
from gaokao_mc.parallel import map_on
from gaokao_mc.resources import import_extra

ScoreBatch = Callable[[list[Question]], list[Scored]]
_LOCAL_BATCH, _CLUSTER_BATCH = 32, 16
_PATIENCE_SECONDS = 20


def _batches(questions: Iterable[Question], size: int) -> Iterator[list[Question]]:
    remaining = iter(questions)
    return iter(lambda: list(islice(remaining, size)), [])


def _end_with_parent() -> None:
    """Leave Ctrl-C to the parent process, and do not outlive it if it is killed."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def on_processes(score: ScoreBatch, questions: Iterable[Question], processes: int) -> Iterator[Scored]:
    from loky import ProcessPoolExecutor  # unlike the standard one, it does not run the caller's script again

    with ProcessPoolExecutor(processes, initializer=_end_with_parent) as pool:
        yield from chain.from_iterable(map_on(pool, score, _batches(questions, _LOCAL_BATCH), processes))


def on_cluster(score: ScoreBatch, questions: Iterable[Question], address: str) -> Iterator[Scored]:
    """The scheduler gives a lost worker's batches to the others."""
    distributed = import_extra("distributed", "cluster")
    try:
        client = distributed.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise GaokaoError(f"cannot reach the Dask scheduler at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=3 * _PATIENCE_SECONDS)
            threads, batches = sum(client.nthreads().values()), _batches(questions, _CLUSTER_BATCH)
            yield from chain.from_iterable(map_on(client.get_executor(pure=False), score, batches, threads))
        except (distributed.KilledWorker, CancelledError, ImportError, OSError) as error:
            raise GaokaoError(f"the Dask cluster at {address} could not finish: {error!r}") from error
