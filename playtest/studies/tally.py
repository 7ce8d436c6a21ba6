"""Sums over runs. They are whole numbers and of bounded size, so batches add up in any grouping."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Final

from msgspec import Struct, field

from ..agents.llm import count_replies
from .runs import Leg, Run
from .usage import UsageTally

_KEPT: Final = 3
"""Odd runs of each kind."""

Sums = defaultdict[str, int]
"""Added to many times a run, for which a Counter takes twice as long."""


def _sums() -> Sums:
    return defaultdict(int)


def _add(sums: Sums, more: Mapping[str, int]) -> None:
    for name, amount in more.items():
        sums[name] += amount


class LegTally(Struct):
    """One encounter of an adventure, over the runs that reached it."""

    reached: int = 0
    wins: int = 0
    standing: Counter[str] = field(default_factory=Counter[str])
    left: defaultdict[str, Sums] = field(default_factory=lambda: defaultdict(_sums))
    """This and `standing` are over the runs that won it."""

    def add(self, leg: Leg) -> None:
        self.reached += 1
        if leg.win:
            self._grow(1, dict.fromkeys(leg.standing, 1), leg.left)

    def merge(self, later: "LegTally") -> None:
        self.reached += later.reached
        self._grow(later.wins, later.standing, later.left)

    def _grow(
        self, wins: int, standing: Mapping[str, int], left: Mapping[str, Mapping[str, int]]
    ) -> None:
        self.wins += wins
        self.standing.update(standing)
        for name, resources in left.items():
            _add(self.left[name], resources)


class RunTally(Struct):
    counts: Sums = field(default_factory=_sums)
    endings: Counter[str] = field(default_factory=Counter[str])
    rounds: Counter[int] = field(default_factory=Counter[int])
    knocked_out: Counter[str] = field(default_factory=Counter[str])
    dead: Counter[str] = field(default_factory=Counter[str])
    spent: defaultdict[str, Sums] = field(default_factory=lambda: defaultdict(_sums))
    odd: dict[str, list[Run]] = field(default_factory=dict[str, list[Run]])
    """The earliest runs of each odd kind."""
    longest: Run | None = None
    usage: UsageTally = field(default_factory=UsageTally)
    legs: defaultdict[str, LegTally] = field(default_factory=lambda: defaultdict(LegTally))

    @property
    def faults(self) -> int:
        return self.endings["broken"] + self.endings["agent failed"]

    def add(self, run: Run, baseline: Run) -> None:
        """`baseline` is the first variant's run on the same dice."""
        counts = self.counts
        counts["runs"] += 1
        counts["wins"] += run.win
        counts["wipes"] += run.wipe
        counts["actions"] += run.actions
        if run.win != baseline.win:
            counts["gained" if run.win else "lost"] += 1
        self.endings[run.ending] += 1
        self.rounds[run.rounds] += 1
        for name in run.knocked_out:
            self.knocked_out[name] += 1
        for name in run.dead:
            self.dead[name] += 1
        for name, resources in run.spent.items():
            _add(self.spent[name], resources)
        for leg in run.legs:
            self.legs[leg.name].add(leg)
        if run.exchanges:
            _add(counts, count_replies(run.exchanges))
        if run.wipe or run.fault or run.ending == "stalemate":
            self._keep("wipe" if run.wipe else run.ending, [run])
        self._measure(run)

    def merge(self, later: "RunTally") -> None:
        _add(self.counts, later.counts)
        self.endings.update(later.endings)
        self.rounds.update(later.rounds)
        self.knocked_out.update(later.knocked_out)
        self.dead.update(later.dead)
        for name, resources in later.spent.items():
            _add(self.spent[name], resources)
        self.usage.merge(later.usage)
        for name, leg in later.legs.items():
            self.legs[name].merge(leg)
        for kind, runs in later.odd.items():
            self._keep(kind, runs)
        if later.longest:
            self._measure(later.longest)

    def _keep(self, kind: str, runs: list[Run]) -> None:
        kept = self.odd.setdefault(kind, [])
        kept += runs[: _KEPT - len(kept)]

    def _measure(self, run: Run) -> None:
        if self.longest is None or run.actions > self.longest.actions:
            self.longest = run
