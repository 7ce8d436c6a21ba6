"""Sums over runs. They are whole numbers and of bounded size, so batches add up in any grouping."""

from collections import Counter, defaultdict
from typing import Final

from msgspec import Struct, field

from .runs import Run

_KEPT: Final = 3
"""Odd runs of each kind."""


class Tally(Struct):
    counts: Counter[str] = field(default_factory=Counter[str])
    endings: Counter[str] = field(default_factory=Counter[str])
    rounds: Counter[int] = field(default_factory=Counter[int])
    knocked_out: Counter[str] = field(default_factory=Counter[str])
    dead: Counter[str] = field(default_factory=Counter[str])
    spent: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    odd: dict[str, list[Run]] = field(default_factory=dict[str, list[Run]])
    """The earliest runs of each odd kind."""
    longest: Run | None = None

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
            spent = self.spent[name]
            for resource, amount in resources.items():
                spent[resource] += amount
        for exchange in run.exchanges:
            counts["choices"] += exchange.attempt == 1
            counts[exchange.verdict] += 1
        if run.wipe or run.fault or run.ending == "stalemate":
            self._keep("wipe" if run.wipe else run.ending, [run])
        self._measure(run)

    def merge(self, later: "Tally") -> None:
        self.counts.update(later.counts)
        self.endings.update(later.endings)
        self.rounds.update(later.rounds)
        self.knocked_out.update(later.knocked_out)
        self.dead.update(later.dead)
        for name, resources in later.spent.items():
            self.spent[name].update(resources)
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
