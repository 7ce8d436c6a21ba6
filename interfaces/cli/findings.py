"""How the findings of a playtest look in a terminal."""

import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import contextmanager
from functools import partial

from ...domain.text.names import listed
from ...playtest.reports import wording
from ...playtest.reports.findings import Comparison, Report, changes
from ...playtest.reports.wording import TextTable
from ...playtest.studies.hindsight import FightOdds
from ...playtest.studies.runner import Plan
from ...playtest.studies.tuning import Tuning
from ..columns import in_columns
from .output import say, say_lines

_MOST_OTHERS = 10

Recipe = Callable[[int], str]
"""The command that plays a run again, given its number."""


@contextmanager
def with_progress_bar(plan: Plan) -> Generator[Plan]:
    """The plan, with a bar that starts again at each stage of the study."""
    if not sys.stderr.isatty():
        yield plan
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("Ctrl-C to stop", total=plan.runs)

        def stage(title: str, runs: int) -> None:
            bar.reset(task, total=runs, description=title)

        yield plan._replace(progress=partial(bar.advance, task), stage=stage)


def draw_grid(grid: TextTable) -> None:
    if grid.rows:
        say()
        lines = in_columns([grid.heads, *grid.rows])
        say_lines([(line, "" if place else "bold")] for place, line in enumerate(lines))


def draw_under(heading: str, lines: Iterable[str]) -> None:
    say()
    say(heading, "bold")
    for line in lines:
        say(line)


def draw_warnings(warnings: Iterable[str]) -> None:
    for text in warnings:
        say(f"Warning: {text}", "yellow")


def draw_report(report: Report, recipe: Recipe) -> None:
    agents = f"{report.party} against {report.foes}"
    say(", ".join((report.scenario, *changes(report), agents)), "dim")
    say(wording.headline(report), "bold")
    draw_warnings(report.warnings)
    for line in wording.details(report):
        say(line)
    draw_grid(wording.encounters(report))
    draw_grid(wording.characters(report))
    if report.runs:
        draw_under("In an average game", wording.doings(report))
        say(wording.survey(report), "dim")
    if report.runs > 1:
        draw_grid(wording.odd_runs(report))
        say(f"To save a run: {recipe(report.odd_runs[0].run)}", "cyan")


def draw_comparison(comparison: Comparison) -> None:
    early = " The changes' intervals allow for stopping early." if comparison.until_clear else ""
    say(f"{comparison.variants[0].runs:,} games of each, on the same dice.{early}", "dim")
    draw_grid(wording.variants(comparison))
    labelled = [*zip(comparison.labels, comparison.variants, strict=True)]
    for label, report in labelled:
        if report.encounters:
            grid = wording.encounters(report)
            draw_grid(grid._replace(heads=(label, *grid.heads[1:])))
        if report.replies:
            say(f"{label}: {wording.replies(report.replies)}")
    say()
    say(wording.verdict(comparison), "bold")
    draw_warnings(wording.warnings(labelled))


def draw_odds(odds: FightOdds) -> None:
    say(f"{odds.encounter}, from just after record {odds.at}", "dim")
    say(wording.odds_headline(odds), "bold")
    draw_warnings(odds.report.warnings)
    if odds.outcome:
        say(f"How it really ended: {odds.outcome}.")
    draw_grid(wording.options(odds, notable=True))
    others = wording.options(odds, notable=False)
    draw_grid(others._replace(rows=others.rows[:_MOST_OTHERS]))
    if rest := others.rows[_MOST_OTHERS:]:
        say(f"And {len(rest)} more, from {rest[0][1]} to {rest[-1][1]}: see --json.", "dim")
    draw_grid(wording.characters(odds.report))
    if odds.other_encounters:
        say(f"Also under way, for --encounter: {listed(odds.other_encounters)}.", "cyan")


def draw_tuning(tuning: Tuning) -> None:
    say(wording.tuned(tuning), "bold")
    say(wording.crossing(tuning))
    draw_warnings(tuning.tried[tuning.value].warnings)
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
