"""How the findings of a playtest look in a terminal."""

import sys
from collections.abc import Callable, Generator
from contextlib import contextmanager

from ...playtest.reports import wording
from ...playtest.reports.findings import Comparison, Report
from ...playtest.reports.wording import TextTable
from ...playtest.studies.balance import Tuning
from ...playtest.studies.hindsight import Odds
from .output import say, say_lines

Recipe = Callable[[int], str]
"""The command that plays a run again, given its number."""


@contextmanager
def progress_bar(total: int | None) -> Generator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("Ctrl-C to stop", total=total)
        yield lambda runs: bar.advance(task, runs)


def draw_grid(grid: TextTable) -> None:
    from rich.cells import cell_len

    if not grid.rows:
        return
    lines = [grid.heads, *grid.rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]

    def padded(line: tuple[str, ...]) -> str:
        first, *gaps = (" " * (most - cell_len(it)) for it, most in zip(line, widths, strict=True))
        return "  ".join([line[0] + first, *map(str.__add__, gaps, line[1:])]).rstrip()

    say()
    say_lines([(padded(line), "" if place else "bold")] for place, line in enumerate(lines))


def draw_report(report: Report, recipe: Recipe) -> None:
    agents = f"{report.party} against {report.foes}"
    say(", ".join((report.scenario, *report.settings, agents)), "dim")
    say(wording.headline(report), "bold")
    for line in wording.details(report):
        say(line)
    draw_grid(wording.characters(report))
    if report.runs > 1:
        draw_grid(wording.odd_runs(report))
        say(f"To save a run: {recipe(report.odd_runs[0].run)}", "cyan")


def draw_comparison(comparison: Comparison) -> None:
    say(f"{comparison.variants[0].runs:,} games of each, on the same dice.", "dim")
    draw_grid(wording.variants(comparison))
    for label, report in zip(comparison.labels, comparison.variants, strict=True):
        if report.replies:
            say(f"{label}: {wording.replies(report.replies)}")
    if len(comparison.variants) == 2:
        say()
        say(wording.verdict(comparison), "bold")


def draw_odds(odds: Odds) -> None:
    say(f"{odds.encounter}, from just after record {odds.at}", "dim")
    say(wording.headline(odds.report), "bold")
    if odds.outcome:
        say(f"How it really ended: {odds.outcome}.")
    draw_grid(wording.options(odds))
    draw_grid(wording.characters(odds.report))


def draw_tuning(tuning: Tuning) -> None:
    found = f"{tuning.path}={tuning.value}, where the party wins {tuning.win_rate:.1%}"
    if tuning.on_target:
        say(f"Set {found}.", "bold")
    else:
        say(f"No value tried gives {tuning.target:.0%}. The nearest is {found}.", "bold")
    draw_grid(wording.tried(tuning))
    if tuning.interrupted:
        say(f"The search was stopped before its end. {tuning.failure}".strip(), "yellow")


def draw_faults(report: Report, recipe: Recipe) -> None:
    for odd in report.odd_runs:
        if odd.fault and odd.kind != "longest":
            say()
            say(f"Run {odd.run} failed. {odd.fault}", "red")
            say(f"  To see it again: {recipe(odd.run)}", "cyan")


def draw_stamp(report: Report) -> None:
    say()
    if report.interrupted:
        say(wording.stopped(report), "yellow")
    say(wording.stamp(report), "dim")
