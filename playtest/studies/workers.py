"""Where runs are played: in this process, on the local cores, or on a Dask cluster."""

import logging
import os
import signal
import time
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from importlib import import_module
from threading import Thread
from typing import Any, TypeVar

from ...domain.refusal import NotUnderstood, Refused
from ..importing import need

T = TypeVar("T")

MOST_WORKERS = 512
_CONNECT_SECONDS = 10
_LOOK_SECONDS = 0.5
_SILENT_SECONDS = 15
"""A scheduler that takes longer to answer is taken for lost."""


class WorkersLost(Refused):
    """A worker process died, or the cluster cannot be reached."""


class Workers:
    """Plays batches in this process. Its subclasses send them elsewhere."""

    def ahead(self) -> int:
        """How many batches to keep handed out."""
        return 1

    def submit(self, job: Callable[[], T]) -> Callable[[], T]:
        """Hand a job out. What it returns waits for the result."""
        return job


class _Processes(Workers):
    def __init__(self, pool: Executor, workers: int) -> None:
        self._pool, self._workers = pool, workers

    def ahead(self) -> int:
        return 3 * self._workers

    def submit(self, job: Callable[[], T]) -> Callable[[], T]:
        return self._pool.submit(job).result


class _Cluster(Workers):
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address

    def ahead(self) -> int:
        with self._reaching():
            return 3 * sum(self._client.nthreads(callback_timeout=_SILENT_SECONDS).values()) + 1

    def submit(self, job: Callable[[], T]) -> Callable[[], T]:
        with self._reaching():
            return partial(self._result, self._client.submit(job, pure=False))

    def _result(self, future: Any) -> Any:
        with self._reaching():
            while True:
                try:
                    return future.result(timeout=_SILENT_SECONDS)
                except TimeoutError:
                    if future.status == "error":
                        raise
                    self.ahead()  # The batch may just be slow, so ask whether anybody is there.

    @contextmanager
    def _reaching(self) -> Generator[None]:
        """Dask has many errors for a lost scheduler, and for workers that cannot play a batch."""
        try:
            yield
        except Refused:
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".removesuffix(": ")
            if isinstance(error, OSError | CancelledError):
                cause = "its scheduler no longer answers"
            raise WorkersLost(f"The cluster at {self._address} failed: {cause}.") from error


def cores() -> int:
    """Those that this process may really use, in a container too."""
    return import_module("loky").cpu_count()


def hire(workers: int | None, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler:
        return _cluster(scheduler)
    workers = cores() if workers is None else workers
    if not 1 <= workers <= MOST_WORKERS:
        raise NotUnderstood(f"There can be from 1 to {MOST_WORKERS} workers.")
    return nullcontext(Workers()) if workers == 1 else _processes(workers)


def working_for(parent: int) -> None:
    """Sets up a worker process. Its parent handles Ctrl-C, and even if killed is not outlived."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_it() -> None:
        psutil = import_module("psutil")
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_LOOK_SECONDS)
        os._exit(1)

    Thread(target=end_with_it, daemon=True).start()


@contextmanager
def _processes(workers: int) -> Generator[Workers]:
    # Unlike multiprocessing, loky neither forks a threaded host nor runs a user's script again.
    pool = import_module("loky").ProcessPoolExecutor(
        workers, initializer=working_for, initargs=(os.getpid(),)
    )
    finished = False
    try:
        yield _Processes(pool, workers)
        finished = True
    except BrokenExecutor:
        raise WorkersLost("A worker process died. Try again with one worker to see why.") from None
    finally:
        # After an early stop, a slow agent's batches could take minutes to come back.
        pool.shutdown(kill_workers=not finished)


@contextmanager
def _cluster(address: str) -> Generator[Workers]:
    distributed = need("distributed", "dask", "A playtest on a cluster")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkersLost(f"No Dask scheduler answers at {address}: {error}") from None
    # If the scheduler is lost, these log tracebacks of what the report says in a sentence.
    logs = {logging.getLogger(f"distributed.{it}"): False for it in ("client", "batched")}
    for log in logs:
        logs[log], log.disabled = log.disabled, True
    try:
        yield _Cluster(client, address)
    finally:
        with suppress(OSError):
            client.close(timeout=2)
        for log, was in logs.items():
            log.disabled = was
