"""Playing variants many times over, each run of each on the same dice."""

import secrets
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from time import perf_counter
from typing import Any, NamedTuple, Self

from ...domain.refusal import NotUnderstood, PastLimit
from ...session.diagnostics import report
from ..agents.expert.training import ready
from .runs import Run, Variant, play
from .tally import RunTally
from .workers import Workers, WorkersLost, hire

MOST_RUNS = 1_000_000_000
APART = 1_000_000
"""Runs that must not share dice are numbered from different multiples of this."""
_SURVEYED_FIRST = 8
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
    survey_every: int = 256
    """The options are listed, for `usage` and `warnings`, in the first runs and one in so many."""
    stage: Callable[[str, int], None] | None = None
    """Told the title of each stage of a longer study, and how many runs `progress` will count."""

    def seeded(self) -> "Plan":
        if not 1 <= self.runs <= MOST_RUNS:
            raise (PastLimit if self.runs > 0 else NotUnderstood)(
                f"A playtest has from 1 to {MOST_RUNS:,} runs."
            )
        return self._replace(seed=secrets.token_hex(4) if self.seed is None else str(self.seed))


USUAL = Plan()


class PlayedRuns(NamedTuple):
    tallies: list[RunTally]
    seed: str
    seconds: float
    interrupted: bool
    failure: str
    """Why the workers stopped, if they were lost."""

    def then(self, later: "PlayedRuns") -> "PlayedRuns":
        """With further runs of the same variants, which are added to these tallies."""
        for tally, more in zip(self.tallies, later.tallies, strict=True):
            tally.merge(more)
        return later._replace(tallies=self.tallies, seconds=self.seconds + later.seconds)


class _Batch(NamedTuple):
    size: int
    tallies: list[RunTally]
    rows: list[list[Run]]
    seconds: float


def _play_batch(
    variants: Sequence[Variant], seed: str, numbers: range, rows: bool, survey_every: int
) -> _Batch:
    began, tallies, kept = perf_counter(), [RunTally() for _ in variants], list[list[Run]]()
    for n in numbers:
        survey = n % APART < _SURVEYED_FIRST or not n % survey_every
        runs = [
            play(variant, seed, n, False, tally.usage, survey)
            for variant, tally in zip(variants, tallies, strict=True)
        ]
        for tally, run in zip(tallies, runs, strict=True):
            tally.add(run, runs[0])
        if rows:
            kept.append(runs)
    return _Batch(len(numbers), tallies, kept, perf_counter() - began)


def run_all(variants: Sequence[Variant], plan: Plan) -> PlayedRuns:
    """Ctrl-C or the loss of the workers ends it early, with the results of the runs so far."""
    with Stages(plan) as stages:
        return stages.play(variants, plan.runs, plan.first)


class Stages:
    """A study that looks at its results between lots of runs, and keeps its workers meanwhile."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan.seeded()
        self._began = perf_counter()
        self._stage = "Ctrl-C to stop", plan.runs
        self._playing = 0.0
        """The seconds of the stages so far."""
        self._workers: Workers | None = None
        self._hired = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._hired.close()

    def announce(self, title: str, runs: int) -> None:
        self._stage = title, runs
        if self.plan.stage:
            self.plan.stage(title, runs)

    def _train(self, variants: Sequence[Variant]) -> None:
        """Each training of an expert is a stage of its own, and then the one at hand resumes."""
        at_hand = self._stage

        def watch(games: int) -> Callable[[int], None] | None:
            self.announce("Training an expert", games)
            return self.plan.progress

        for variant in variants:
            ready(variant, watch)
        if self._stage != at_hand:
            self.announce(*at_hand)

    def seconds(self) -> float:
        return perf_counter() - self._began

    def play(
        self, variants: Sequence[Variant], runs: int, first: int = 0, **changes: Any
    ) -> PlayedRuns:
        """`changes` are to the plan. Lost workers raise only if the study has no results at all."""
        plan = self.plan._replace(runs=runs, first=first, **changes)
        self._train(variants)
        runner = _Runner(variants, plan)
        report("playtest began", runs=runs, variants=len(variants), workers=plan.workers)
        interrupted, failure = False, ""
        try:
            brief = self._playing < _WORTH_WORKERS_SECONDS
            if plan.workers is None and not plan.scheduler and not self._workers and brief:
                runner.work(Workers(), while_brief=True)
            if runner.has_more():
                self._put_to_work(runner)
        except KeyboardInterrupt:
            interrupted = True
        except WorkersLost as loss:
            if not (self._playing or runner.tallies[0].counts["runs"]):
                raise
            interrupted, failure = True, str(loss)
        runs, seconds = runner.tallies[0].counts["runs"], perf_counter() - runner.began
        self._playing += seconds
        report("playtest ended", runs=runs, seconds=round(seconds, 3), interrupted=interrupted)
        return PlayedRuns(runner.tallies, runner.seed, seconds, interrupted, failure)

    def _put_to_work(self, runner: "_Runner") -> None:
        """An error lets the workers go at once. Otherwise they stay for the next stage."""
        with self._hired.pop_all() as hired:
            plan, workers, self._workers = self.plan, self._workers, None
            workers = workers or hired.enter_context(hire(plan.workers, plan.scheduler))
            runner.work(workers)
            self._workers, self._hired = workers, hired.pop_all()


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
                job = partial(
                    _play_batch, self._ready, self.seed, numbers, rows, self.plan.survey_every
                )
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
