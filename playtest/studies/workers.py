"""Where runs are played: in this process, on the local cores, or on a Dask cluster."""

import signal
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from ...domain.refusal import BadFile, NotUnderstood
from ..loading import need

T = TypeVar("T")

MOST_WORKERS = 512
_CONNECT_SECONDS = 10


class Crew(NamedTuple):
    executor: Executor
    ahead: Callable[[], int]
    """How many batches to keep handed out."""


class _Here(Executor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future = Future[T]()
        future.set_result(fn(*args, **kwargs))
        return future


HERE = Crew(_Here(), lambda: 1)


def cores() -> int:
    """Those that this process may really use, in a container too."""
    return import_module("loky").cpu_count()


@contextmanager
def hire(workers: int | None, scheduler: str | None) -> Generator[Crew]:
    if scheduler:
        with _cluster(scheduler) as crew:
            yield crew
        return
    workers = cores() if workers is None else workers
    if not 1 <= workers <= MOST_WORKERS:
        raise NotUnderstood(f"There can be from 1 to {MOST_WORKERS} workers.")
    if workers == 1:
        yield HERE
        return
    # Unlike multiprocessing, loky neither forks a threaded host nor runs a user's script again.
    pool = import_module("loky").ProcessPoolExecutor(
        workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield Crew(pool, lambda: 3 * workers)
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _cluster(address: str) -> Generator[Crew]:
    distributed = need("distributed", "dask", "A playtest on a cluster")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadFile(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        yield Crew(client.get_executor(pure=False), lambda: 3 * sum(client.nthreads().values()) + 1)
