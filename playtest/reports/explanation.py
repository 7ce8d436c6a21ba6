"""An explanation in words, in tables and as a page of charts."""

from collections.abc import Iterator

from msgspec import structs

from ...domain.text.names import listed
from ..studies.explaining import Departure, Explanation
from . import charts, html, wording
from .findings import Report
from .wording import TextTable

_PLAYS = {
    "careless": "always the plainest option",
    "sensible": "by the system's rules of thumb",
    "expert": "trained on this scenario",
}
_ONE_SIDED = 0.97
_UNFINISHED = "The study was stopped before it could tell."


def headline(found: Explanation) -> str:
    rates = (f"{it.win_rate:.0%} with {name} play" for name, it in found.players.items())
    return f"The party wins {listed(rates)}."


def players(found: Explanation) -> TextTable:
    rows = [
        (name.title(), f"{it.win_rate:.1%}", wording.span(it.interval), *wording.costs(it))
        for name, it in found.players.items()
    ]
    return TextTable(("Players", "Wins", "95% interval", *wording.COSTS), rows)


def skill(found: Explanation) -> str:
    gain = found.expert_gain
    if not gain.clear:
        return "The expert found nothing that clearly beats sensible play."
    points = wording.points(gain.difference, gain.interval)
    return f"The expert against sensible play, in points: {points}."


def worths(found: Explanation) -> TextTable:
    rows = [
        (it.name, "gear" if it.is_gear else "action", wording.points(it.worth, it.interval))
        for it in found.worths
    ]
    return TextTable(("Without", "Kind", "Points of win rate lost"), rows)


def about_worths(found: Explanation) -> Iterator[str]:
    yield (
        f"The {found.judge} player plays the same dice without each thing in turn."
        " With 95% confidence, all the intervals hold at once."
    )
    if not 1 - _ONE_SIDED < found.players[found.judge].win_rate < _ONE_SIDED:
        yield "The outcome is all but sure, which hides what things are worth. Try a closer fight."


def never_worth_it(found: Explanation) -> Iterator[str]:
    if found.harmful:
        yield f"The party clearly does better without: {listed(found.harmful)}."
    if found.unused:
        yield f"All but never used, or of no effect: {listed(found.unused)}."
    if found.interrupted:
        yield _UNFINISHED
    elif not (found.harmful or found.unused):
        yield "Nothing was shown to be useless."


def departures(found: Explanation) -> Iterator[str]:
    yield from map(_departure, found.departures)
    if not found.departures:
        yield _UNFINISHED if found.interrupted else "It was not seen to part from sensible play."


def _departure(it: Departure) -> str:
    instead = "aimed elsewhere" if it.expert == it.sensible else f"in place of {it.sensible}"
    return f"{it.who}: {it.expert}, {instead} ({it.per_game:.1f} times a game)."


def page(found: Explanation, watch: str = "") -> str:
    """`watch` says how to see the expert's game."""
    named = [(f"{name.title()}: {_PLAYS[name]}", it) for name, it in found.players.items()]
    judge = found.players[found.judge]
    with charts.style():
        parts = [html.lead(headline(found)), *html.warnings(found.warnings)]
        parts += [charts.win_rates(named), html.table(players(found)), html.tag("p", skill(found))]
        if found.worths:
            parts += html.under("What each thing is worth", about_worths(found))
            sizes = [(it.name, it.worth, it.interval) for it in found.worths]
            parts += [charts.changes(sizes, "Win rate lost without it"), html.table(worths(found))]
        parts += html.under("What is never worth using", never_worth_it(found))
        parts += html.under("What the expert does differently", [*departures(found), watch])
        parts += [html.tag("h2", f"The {found.judge} player's games"), *html.details(judge)]
    return html.page(f"{found.scenario}, explained", parts, stamped(found))


def stamped(found: Explanation) -> Report:
    """A report whose seed, time and versions are those of the whole study."""
    whole = {"seconds": found.seconds, "interrupted": found.interrupted}
    return structs.replace(found.players[found.judge], **whole)
