"""The charts of a report, each as SVG to put in a page. Needs `radlog[report]`."""

from collections.abc import Generator, Sequence
from contextlib import contextmanager
from io import StringIO
from typing import Any
from warnings import catch_warnings

from ...domain.aggregates import PARTY
from ...domain.text.escaping import inert
from ..importing import need
from ..intervals import Interval
from .findings import Report

_BLUE, _RED, _GREY = "#2f6690", "#b23a48", "#8a939e"
_MOST_BARS = 16
# Text stays text, for the browser to draw: no formulas are read into a name with a $ in it.
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def require_charts() -> Any:
    return need("matplotlib", "report", "An HTML report")


@contextmanager
def style() -> Generator[None]:
    # The browser has the glyphs that matplotlib's own font lacks.
    with require_charts().rc_context(_STYLE), catch_warnings(action="ignore"):
        yield


def win_rates(reports: Sequence[tuple[str, Report]]) -> str:
    axes = _with_intervals([(label, it.win_rate, it.interval, _BLUE) for label, it in reports])
    axes.set_xlim(0, 1)
    return _drawn(axes, "Win rate, with its 95% interval")


def changes(rows: Sequence[tuple[str, float, Interval]], title: str) -> str:
    """Those whose interval holds 0 are grey."""

    def colour(low: float, high: float) -> str:
        return _BLUE if low > 0 else _RED if high < 0 else _GREY

    axes = _with_intervals([(*row, colour(*row[2])) for row in rows])
    axes.axvline(0, color="black", linewidth=0.8)
    return _drawn(axes, title)


def progress(report: Report) -> str:
    parts = report.encounters
    axes = _bars([(it.name, it.wins / report.runs, _BLUE) for it in parts])
    axes.xaxis.set_major_formatter("{x:.0%}")
    axes.set_xlim(0, 1)
    return _drawn(axes, "The share of parties that come through each encounter")


def damage(report: Report) -> str:
    most = sorted(report.usage.damage, key=lambda it: -it.damage)[:_MOST_BARS]
    bars = [
        (
            ": ".join(filter(None, (it.who, it.means))),
            it.damage / report.runs,
            _BLUE if it.side == PARTY else _RED,
        )
        for it in sorted(most, key=lambda it: it.side != PARTY)
    ]
    return _drawn(_bars(bars), "Damage dealt in a game, with the party's in blue")


def rounds(report: Report) -> str:
    axes, counts = _axes(2.6), report.rounds.counts
    axes.bar(list(counts), [times / report.runs for times in counts.values()], color=_BLUE)
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    axes.set_xlabel("Rounds")
    return _drawn(axes, "How long the games last")


def casualties(report: Report) -> str:
    party, runs = report.characters, report.runs
    axes, places = _axes(1 + 0.5 * len(party)), range(len(party))
    downs, deaths = [it.knock_outs / runs for it in party], [it.deaths / runs for it in party]
    axes.barh([n - 0.2 for n in places], downs, 0.38, color=_BLUE, label="Knocked out")
    axes.barh([n + 0.2 for n in places], deaths, 0.38, color=_RED, label="Dead")
    _label_rows(axes, [it.name for it in party])
    axes.xaxis.set_major_formatter("{x:.0%}")
    axes.set_xlim(0, 1)
    axes.figure.legend(loc="outside right center", frameon=False)
    return _drawn(axes, "Who falls, as a share of games")


def _with_intervals(rows: Sequence[tuple[str, float, Interval, str]]) -> Any:
    axes = _axes(1 + 0.35 * len(rows))
    for place, (_, value, interval, colour) in enumerate(rows):
        axes.plot(interval, (place, place), color=colour, linewidth=2, clip_on=False)
        axes.plot(value, place, "o", color=colour, clip_on=False)
    _label_rows(axes, [row[0] for row in rows])
    axes.xaxis.set_major_formatter("{x:.0%}")
    axes.grid(axis="x", alpha=0.3)
    return axes


def _bars(rows: Sequence[tuple[str, float, str]]) -> Any:
    labels, sizes, colours = zip(*rows, strict=True)
    axes = _axes(1 + 0.3 * len(rows))
    axes.barh(range(len(rows)), sizes, 0.7, color=colours)
    _label_rows(axes, labels)
    return axes


def _axes(height: float) -> Any:
    figure = need("matplotlib.figure", "report", "An HTML report").Figure
    return figure((8, height), layout="constrained").subplots()


def _drawn(axes: Any, title: str) -> str:
    axes.figure.suptitle(title, x=0.01, ha="left")
    svg = StringIO()
    axes.figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type")))
    return f'<figure aria-label="{title}"><svg{svg.getvalue().partition("<svg")[2]}</figure>'


def _label_rows(axes: Any, labels: Sequence[str]) -> None:
    axes.set_yticks(range(len(labels)), [inert(label) for label in labels])
    axes.set_ylim(len(labels) - 0.5, -0.5)
