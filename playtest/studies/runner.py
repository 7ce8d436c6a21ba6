"""Playing variants many times over, each run of each on the same dice."""

import secrets
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager
from functools import partial
from time import perf_counter
from typing import NamedTuple

from ...domain.refusal import NotUnderstood, PastLimit
from ...session.diagnostics import report
from ..agents.expert.training import ready
from .runs import Run, Variant, play
from .tally import RunTally
from .workers import Workers, WorkersLost, hire

MOST_RUNS = 1_000_000_000
_BATCH_SECONDS = 0.1
_WORTH_WORKERS_SECONDS = 0.8
"""Workers take about a quarter of a second to start, so two of them pay from about here."""


class Plan(NamedTuple):
    """How much to play, and where. `workers` and `scheduler` never change a result."""

    runs: int = 1000
    seed: str | int | None = None
    workers: int | None = None
    scheduler: str | None = None
    seconds: float | None = None
    """Stop after about so long, with the runs so far."""
    first: int = 0
    progress: Callable[[int], None] | None = None
    """Told how many more runs are done."""
    each: Callable[[Variant, Run], None] | None = None
    """Given every run, in order."""

    def seeded(self) -> "Plan":
        if not 1 <= self.runs <= MOST_RUNS:
            raise (PastLimit if self.runs > 0 else NotUnderstood)(
                f"A playtest has from 1 to {MOST_RUNS:,} runs."
            )
        return self._replace(seed=secrets.token_hex(4) if self.seed is None else str(self.seed))


class PlayedRuns(NamedTuple):
    tallies: list[RunTally]
    seed: str
    seconds: float
    interrupted: bool
    failure: str
    """Why the workers stopped, if they were lost."""


class _Batch(NamedTuple):
    size: int
    tallies: list[RunTally]
    rows: list[list[Run]]
    seconds: float


def _play_batch(variants: Sequence[Variant], seed: str, numbers: range, rows: bool) -> _Batch:
    began, tallies, kept = perf_counter(), [RunTally() for _ in variants], list[list[Run]]()
    for n in numbers:
        runs = [play(variant, seed, n) for variant in variants]
        for tally, run in zip(tallies, runs, strict=True):
            tally.add(run, runs[0])
        if rows:
            kept.append(runs)
    return _Batch(len(numbers), tallies, kept, perf_counter() - began)


def run_all(variants: Sequence[Variant], plan: Plan, resuming: bool = False) -> PlayedRuns:
    """Ctrl-C or the loss of the workers ends it early, with the results of the runs so far.

    A loss before any run is raised, unless it is `resuming` a study that has results already.
    """
    runner = _Runner(variants, plan.seeded())
    report("playtest began", runs=plan.runs, variants=len(variants), workers=plan.workers)
    interrupted, failure = False, ""
    try:
        if plan.workers is None and not plan.scheduler:
            runner.work(Workers(), while_brief=True)
        if runner.has_more():
            with hire(plan.workers, plan.scheduler) as workers:
                runner.work(workers)
    except KeyboardInterrupt:
        interrupted = True
    except WorkersLost as loss:
        if not (resuming or runner.tallies[0].counts["runs"]):
            raise
        interrupted, failure = True, str(loss)
    runs, seconds = runner.tallies[0].counts["runs"], perf_counter() - runner.began
    report("playtest ended", runs=runs, seconds=round(seconds, 3), interrupted=interrupted)
    return PlayedRuns(runner.tallies, runner.seed, seconds, interrupted, failure)


class _Runner:
    """Hands out a few batches at a time and takes them back in order, so memory stays flat."""

    def __init__(self, variants: Sequence[Variant], plan: Plan) -> None:
        self.variants = variants
        self._ready = [*map(ready, variants)]
        self.plan = plan
        self.seed = str(plan.seed)
        self.tallies = [RunTally() for _ in variants]
        self.began = perf_counter()
        self._left = range(plan.first, plan.first + plan.runs)
        self._size = 1
        self._pace = 0.0
        """Seconds a run."""

    def has_more(self) -> bool:
        limit = self.plan.seconds
        late = limit is not None and self._pace and perf_counter() - self.began > limit
        return bool(self._left) and not late

    def work(self, workers: Workers, while_brief: bool = False) -> None:
        """With `while_brief`, stop once the rest is worth the start-up time of workers."""
        out, rows = deque[Callable[[], _Batch]](), self.plan.each is not None
        while out or self.has_more():
            ahead = workers.ahead()
            while self.has_more() and len(out) < ahead:
                size = min(self._size, len(self._left) // ahead + 1)
                numbers, self._left = self._left[:size], self._left[size:]
                job = partial(_play_batch, self._ready, self.seed, numbers, rows)
                out.append(workers.submit(job))
            if out:
                self._take(out.popleft()())
            warm = perf_counter() - self.began > _BATCH_SECONDS
            if while_brief and warm and self._pace * len(self._left) > _WORTH_WORKERS_SECONDS:
                return

    def _take(self, batch: _Batch) -> None:
        self._pace = max(batch.seconds / batch.size, 1e-6)
        self._size = max(1, min(4 * batch.size, int(_BATCH_SECONDS / self._pace)))
        with _in_one_piece():
            for tally, more in zip(self.tallies, batch.tallies, strict=True):
                tally.merge(more)
            if each := self.plan.each:
                for runs in batch.rows:
                    for variant, run in zip(self.variants, runs, strict=True):
                        each(variant, run)
        if self.plan.progress:
            self.plan.progress(batch.size)


@contextmanager
def _in_one_piece() -> Generator[None]:
    """Put Ctrl-C off until the block ends, so that the sums and the rows agree."""
    usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not usual or threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed:
        raise KeyboardInterrupt
