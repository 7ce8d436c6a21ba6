"""Findings in words and tables, for the terminal and the HTML report alike."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...domain.aggregates import PARTY
from ...domain.text.names import counted, listed
from ..intervals import Interval
from ..studies.hindsight import FightOdds, OptionOdds
from ..studies.tuning import Tuning
from .findings import Comparison, Replies, Report

_ENDINGS = {"stalemate": "stalemate (stopped at the round cap)"}
_MOST_RANKED = 6
_MOST_UNUSED = 6
COSTS = ("Rounds", "Deaths", "Stalemates")


class TextTable(NamedTuple):
    heads: tuple[str, ...]
    rows: list[tuple[str, ...]]


def span(interval: Interval) -> str:
    return f"{interval[0]:.1%} to {interval[1]:.1%}"


def points(difference: float, interval: Interval) -> str:
    return f"{100 * difference:+.1f} ({100 * interval[0]:+.1f} to {100 * interval[1]:+.1f})"


def headline(report: Report) -> str:
    wins = "comes through the whole adventure in" if report.encounters else "wins"
    return (
        f"The party {wins} {report.win_rate:.1%} of {counted(report.runs, 'game')}"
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
    tokens = f" Tokens: {given.tokens_in:,} in, {given.tokens_out:,} out."
    return (
        f"{counted(given.choices, 'choice')}, {given.illegal_rate:.1%} of replies illegal,"
        f" {counted(given.timeouts, 'timeout')}, {counted(given.errors, 'error')},"
        f" {given.unanswered:,} left unanswered.{tokens if given.tokens_in else ''}"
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


def encounters(report: Report) -> TextTable:
    """How far parties get. What they have left is summed over the party."""
    falling = {name for it in report.characters for name, mean in it.spent.items() if mean}
    every = (name for it in report.encounters for left in it.left.values() for name in left)
    resources = [*dict.fromkeys(name for name in every if name in falling)]
    rows = [
        (
            it.name,
            f"{it.reached / report.runs:.1%}",
            f"{it.wins / report.runs:.1%}",
            f"{sum(it.standing.values()):.1f}" if it.wins else "",
            *(
                f"{sum(left.get(name, 0) for left in it.left.values()):.1f}" if it.wins else ""
                for name in resources
            ),
        )
        for it in report.encounters
    ]
    heads = "Encounter", "Reach it", "Win it", "Then standing"
    return TextTable((*heads, *(f"{it} left" for it in resources)), rows)


def doings(report: Report) -> Iterator[str]:
    """A line for each of the party and each kind of foe: its actions and damage in a game."""
    usage, runs = report.usage, report.runs
    for who in dict.fromkeys(it.who for it in (*usage.actions, *usage.damage)):
        own = [it for it in usage.actions if it.who == who]
        done = [f"{it.action} {_mean(it.chosen, runs)}" for it in own if it.chosen]
        harm = [
            f"{_mean(it.damage, runs)} {it.means}".strip() for it in usage.damage if it.who == who
        ]
        unused = [it.action for it in own if not it.chosen and it.side == PARTY]
        if len(unused) > _MOST_UNUSED:
            unused[_MOST_UNUSED - 1 :] = [f"and {len(unused) - _MOST_UNUSED + 1} more"]
        parts = (("", done), ("Damage: ", harm), ("Never: ", unused))
        yield f"{who or 'Nobody'}: " + " ".join(
            f"{head}{', '.join(it)}." for head, it in parts if it
        )


def _mean(total: int, runs: int) -> str:
    return f"{total / runs:.1f}" if 20 * total >= runs else "<0.1"


def actions(report: Report) -> TextTable:
    rows = [
        (
            f"{it.who}: {it.action}",
            f"{it.offered:,}",
            f"{it.chosen:,}",
            _mean(it.chosen, report.runs),
        )
        for it in report.usage.actions
    ]
    return TextTable(("Action", "Offered", "Chosen", "In a game"), rows)


def survey(report: Report) -> str:
    return f"What was offered is estimated from {counted(report.usage.surveyed_runs, 'game')}."


def warnings(reports: Sequence[tuple[str, Report]]) -> list[str]:
    """Each once, with the labels of the reports that have it unless all do."""
    found: dict[str, list[str]] = {}
    for label, report in reports:
        for text in report.warnings:
            found.setdefault(text, []).append(label)
    return [
        text if len(labels) == len(reports) else f"{_with(labels)}: {text}"
        for text, labels in found.items()
    ]


def _with(labels: Sequence[str]) -> str:
    named = listed(labels)
    return f"W{named[1:]}" if named.startswith("without ") else f"With {named}"


def costs(report: Report) -> tuple[str, ...]:
    deaths = sum(it.deaths for it in report.characters) / max(report.runs, 1)
    return f"{report.rounds.mean:.1f}", f"{deaths:.2f}", f"{report.stalemates:,}"


def odd_runs(report: Report) -> TextTable:
    rows = [(it.kind, str(it.run), str(it.rounds), str(it.actions)) for it in report.odd_runs]
    return TextTable(("Odd run", "Number", "Rounds", "Actions"), rows)


def variants(comparison: Comparison) -> TextTable:
    changes = ("", *(points(it.difference, it.interval) for it in comparison.differences))
    rows = [
        (label, f"{it.win_rate:.1%}", span(it.interval), change, *costs(it))
        for label, it, change in zip(comparison.labels, comparison.variants, changes, strict=True)
    ]
    return TextTable(("Variant", "Wins", "95% interval", "Change, in points", *COSTS), rows)


def verdict(comparison: Comparison) -> str:
    if len(comparison.variants) > 2:
        return _ranking(comparison)
    (change,), (first, second) = comparison.differences, comparison.labels
    if not change.clear:
        return "These runs show no clear difference."
    return f"The party clearly does better with: {second if change.difference > 0 else first}."


def _ranking(comparison: Comparison) -> str:
    labels, reports = comparison.labels, comparison.variants
    order = sorted(range(len(reports)), key=lambda n: -reports[n].win_rate)[:_MOST_RANKED]
    ranked = [f"{labels[n]} ({reports[n].win_rate:.0%})" for n in order]
    more = "; ..." if len(reports) > _MOST_RANKED else "."
    close = [f"{labels[a]} and {labels[b]}" for a, b in pairwise(order) if _close(comparison, a, b)]
    doubt = f" These runs show no clear difference between {', or between '.join(close)}."
    if len(close) == len(order) - 1:
        doubt = " These runs show no clear difference between any of them and the next."
    return f"The best for the party first: {'; '.join(ranked)}{more}{doubt if close else ''}"


def _close(comparison: Comparison, better: int, worse: int) -> bool:
    """Only the first variant is paired with the others. Any other two go by their intervals."""
    if 0 in (better, worse):
        return not comparison.differences[better + worse - 1].clear
    return comparison.variants[better].interval[0] <= comparison.variants[worse].interval[1]


def odds_headline(odds: FightOdds) -> str:
    return headline(odds.report) + (f" That is after: {odds.after}" if odds.after else "")


def options(odds: FightOdds, notable: bool | None = None) -> TextTable:
    """All of them, or those that are notable or are not."""
    rows = [_option(it) for it in odds.options if notable in (None, it.notable)]
    head = "Other options" if notable is False else "Option"
    return TextTable((head, "Wins", "95% interval", "Against the agent's choice"), rows)


def _option(it: OptionOdds) -> tuple[str, ...]:
    chosen = "  <- chosen" if it.taken else ""
    failed = f"  ({it.faults:,} failed)" if it.faults else ""
    return (
        it.text + chosen + failed,
        f"{it.win_rate:.1%}",
        span(it.interval),
        points(it.difference, it.difference_interval),
    )


def tuned(tuning: Tuning) -> str:
    found = (
        f"{tuning.path}={tuning.value}, where the party wins {tuning.win_rate:.1%}"
        f" (95% interval: {span(tuning.win_rate_interval)})."
    )
    if tuning.on_target:
        return f"Set {found}"
    return f"No value tried gives {tuning.target:.0%}. The nearest is {found}"


def crossing(tuning: Tuning) -> str:
    low, high = tuning.interval
    passes = f"With 95% confidence, the win rate passes {tuning.target:.0%}"
    if low and high:
        return f"{passes} between {low} and {high}."
    if low or high:
        return f"{passes} {f'after {low}' if low else f'before {high}'}, or not in this range."
    return f"No value is clearly above or below {tuning.target:.0%}."


def tried(tuning: Tuning) -> TextTable:
    rows = [
        (value, f"{it.runs:,}", f"{it.win_rate:.1%}", span(it.interval))
        for value, it in tuning.tried.items()
    ]
    return TextTable((tuning.path, "Games", "Wins", "95% interval"), rows)


def stamp(report: Report) -> str:
    versions = report.versions
    return (
        f"Seed {report.seed}; radlog {versions['radlog']}, rules {versions['rules']};"
        f" {report.seconds:.1f} s."
    )
