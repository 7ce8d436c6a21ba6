"""Statistics as tables of text, for a terminal, a page or a model."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..domain.aggregates import PARTY
from ..domain.text.names import listed
from ..projections.stats import CharacterStats, Stats
from .columns import in_columns

_COLUMNS = {
    "damage_dealt": "Dealt",
    "damage_taken": "Taken",
    "hardest_blow": "Hardest",
    "defeats": "Defeats",
    "criticals": "Criticals",
    "fumbles": "Fumbles",
    "falls": "Falls",
    "deaths": "Deaths",
}
_MOST_OTHERS = 15


class StatsTable(NamedTuple):
    heads: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    footnote: str = ""


def tables(stats: Stats) -> Iterator[StatsTable]:
    """A column in which all have nothing is left out, as a system may have no such thing."""
    party = [it for it in stats.characters if it.side == PARTY]
    fields = [field for field in _COLUMNS if any(getattr(it, field) for it in stats.characters)]
    heads = [_COLUMNS[it] for it in fields]

    def row(it: CharacterStats) -> list[str | int]:
        return [it.name, *(getattr(it, field) for field in fields)]

    if party:
        rows = [[*row(it), f"{it.sittings} of {len(stats.sittings)}"] for it in party]
        unseen = "Whatever is secret from the players is not counted." if stats.has_secrets else ""
        yield StatsTable(["The party", *heads, "Sittings"], rows, unseen)
    if others := [row(it) for it in stats.characters if it.side != PARTY and any(row(it)[1:])]:
        more = len(others[_MOST_OTHERS:])
        footnote = f"And {more:,} more, whom the CSV lists." if more else ""
        yield StatsTable(["The others", *heads], others[:_MOST_OTHERS], footnote)
    if len(stats.sittings) > 1:
        rows = [
            [
                *(f"{it.sitting}, {it.date}", it.encounters, it.damage_dealt, it.damage_taken),
                *(it.defeats, it.falls, listed(it.away)),
            ]
            for it in stats.sittings
        ]
        heads = "Sitting", "Encounters", "Dealt", "Taken", "Defeats", "Falls", "Away"
        yield StatsTable(heads, rows)


def stats_lines(stats: Stats) -> Iterator[str]:
    yield stats.title
    for table in tables(stats):
        cells = [[f"{it:,}" if isinstance(it, int) else it for it in row] for row in table.rows]
        yield ""
        yield from in_columns([table.heads, *cells])
        yield from filter(None, [table.footnote])
    if stats.luck:
        yield from ("", "Luck", *(f"    {it.text}" for it in stats.luck))
    if not stats.characters:
        yield "Nothing was played then."
