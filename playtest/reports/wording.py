"""Findings in words and tables, for the terminal and the HTML report alike."""

from collections.abc import Iterator
from typing import NamedTuple

from ...domain.text.names import counted
from ..intervals import Interval
from ..studies.balance import Tuning
from ..studies.hindsight import Odds
from .findings import Comparison, Replies, Report

_ENDINGS = {"stalemate": "stalemate (stopped at the round cap)"}


class TextTable(NamedTuple):
    heads: tuple[str, ...]
    rows: list[tuple[str, ...]]


def span(interval: Interval) -> str:
    return f"{interval[0]:.1%} to {interval[1]:.1%}"


def points(difference: float, interval: Interval) -> str:
    return f"{100 * difference:+.1f} ({100 * interval[0]:+.1f} to {100 * interval[1]:+.1f})"


def headline(report: Report) -> str:
    return (
        f"The party wins {report.win_rate:.1%} of {counted(report.runs, 'game')}"
        f" (95% interval: {span(report.interval)})."
    )


def stopped(report: Report) -> str:
    return f"Stopped early: these are the results so far. {report.failure}".strip()


def details(report: Report) -> Iterator[str]:
    endings = (f"{_ENDINGS.get(it, it)} {n:,}" for it, n in report.endings.items())
    yield f"Endings: {', '.join(endings) or 'none'}. Wipes: {report.wipes:,}."
    rounds = report.rounds
    yield f"Rounds: {rounds.mean:.1f} on average, median {rounds.median}, at most {rounds.most}."
    if report.replies:
        yield f"Text agents: {replies(report.replies)}"


def replies(given: Replies) -> str:
    return (
        f"{counted(given.choices, 'choice')}, {given.illegal_rate:.1%} of replies illegal,"
        f" {counted(given.timeouts, 'timeout')}, {counted(given.errors, 'error')},"
        f" {given.unanswered:,} left unanswered."
    )


def characters(report: Report) -> TextTable:
    spent = [name for it in report.characters for name, mean in it.spent.items() if mean]
    resources = list(dict.fromkeys(spent))
    rows = [
        (
            it.name,
            f"{it.knock_outs / report.runs:.1%}",
            f"{it.deaths / report.runs:.1%}",
            *(f"{it.spent[name]:.1f}" if name in it.spent else "" for name in resources),
        )
        for it in report.characters
    ]
    return TextTable(
        ("Character", "Knocked out", "Dead", *(f"{it} spent" for it in resources)), rows
    )


def odd_runs(report: Report) -> TextTable:
    rows = [(it.kind, str(it.run), str(it.rounds), str(it.actions)) for it in report.odd_runs]
    return TextTable(("Odd run", "Number", "Rounds", "Actions"), rows)


def variants(comparison: Comparison) -> TextTable:
    changes = ("", *(points(it.difference, it.interval) for it in comparison.differences))
    rows = [
        (
            label,
            f"{it.win_rate:.1%}",
            span(it.interval),
            change,
            f"{it.rounds.mean:.1f}",
            f"{sum(who.deaths for who in it.characters) / max(it.runs, 1):.2f}",
            f"{it.stalemates:,}",
        )
        for label, it, change in zip(comparison.labels, comparison.variants, changes, strict=True)
    ]
    heads = (
        "Variant",
        "Wins",
        "95% interval",
        "Change, in points",
        "Rounds",
        "Deaths",
        "Stalemates",
    )
    return TextTable(heads, rows)


def verdict(comparison: Comparison) -> str:
    """For two variants."""
    (change,), (first, second) = comparison.differences, comparison.labels
    if not change.clear:
        return "These runs show no clear difference."
    return f"The party clearly does better with: {second if change.difference > 0 else first}."


def options(odds: Odds) -> TextTable:
    rows = [
        (
            it.text + "  <- chosen" * it.taken + f"  ({it.faults:,} failed)" * bool(it.faults),
            f"{it.win_rate:.1%}",
            span(it.interval),
            points(it.difference, it.difference_interval),
        )
        for it in odds.options
    ]
    return TextTable(("Option", "Wins", "95% interval", "Against the agent's choice"), rows)


def tried(tuning: Tuning) -> TextTable:
    rows = [(value, f"{it.win_rate:.1%}", span(it.interval)) for value, it in tuning.tried.items()]
    return TextTable((tuning.path, "Wins", "95% interval"), rows)


def stamp(report: Report) -> str:
    versions = report.versions
    return (
        f"Seed {report.seed}; radlog {versions['radlog']}, rules {versions['rules']};"
        f" {report.seconds:.1f} s."
    )
