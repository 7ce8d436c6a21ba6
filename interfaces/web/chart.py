"""The party's health, and any harm that builds up, over the steps of a replay."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from markupsafe import Markup

from ...domain.aggregates import PARTY
from ...domain.sheet import Sheet
from .rendering import render


class Curve(NamedTuple):
    name: str
    path: str
    """An SVG path. One step is one unit across, and values are negative, as y points down."""


class Charts:
    def __init__(self) -> None:
        self._steps = 0
        self._paths: dict[tuple[str, str], list[str]] = {}
        self._last: dict[tuple[str, str], int] = {}
        self._tops: dict[str, int] = {}

    def add(self, sheets: Iterable[Sheet], sides: Mapping[str, str]) -> None:
        """Add a step. A line gains a point only where its value changes."""
        now: dict[tuple[str, str], int] = {}
        for sheet in sheets:
            if sides.get(sheet.name) == PARTY and sheet.gauges:
                harms = [(it.label, it) for it in sheet.gauges if it.harm]
                for chart, gauge in (("Health", sheet.gauges[0]), *harms):
                    now[chart, sheet.name] = max(gauge.value, 0)
                    self._tops[chart] = max(self._tops.get(chart, 1), gauge.value)
        step = self._steps
        for line, value in now.items():
            if line not in self._last:
                self._paths.setdefault(line, []).append(f"M{step} {-value}")
            elif value != self._last[line]:
                self._paths[line].append(f"H{step}V{-value}")
        for line in self._last.keys() - now.keys():
            self._paths[line].append(f"H{step}")
        self._last, self._steps = now, step + 1

    def rename(self, old: str, new: str) -> None:
        """Have somebody's lines go on under their new name, unless it has lines of its own."""

        def renamed(line: tuple[str, str]) -> tuple[str, str]:
            return (line[0], new) if line[1] == old else line

        if all(name != new for _, name in self._paths):
            self._paths = {renamed(line): path for line, path in self._paths.items()}
            self._last = {renamed(line): value for line, value in self._last.items()}

    def draw(self) -> Markup:
        charts: dict[str, list[Curve]] = {}
        for (chart, name), path in self._paths.items():
            to_the_end = f"H{self._steps}" if (chart, name) in self._last else ""
            charts.setdefault(chart, []).append(Curve(name, "".join(path) + to_the_end))
        names = list(dict.fromkeys(name for _, name in self._paths))
        return render("charts", charts=charts, names=names, tops=self._tops, steps=self._steps)
