"""A report in one HTML file, with no script and nothing to fetch. Needs `radlog[report]`."""

from collections.abc import Iterator, Sequence
from html import escape
from io import StringIO
from typing import Any
from warnings import catch_warnings

from ...domain.text.escaping import inert
from ..importing import need
from . import wording
from .findings import Report
from .wording import TextTable

_BLUE, _RED = "#2f6690", "#b23a48"
_MOST_DETAILED = 12
# Text stays text, for the browser to draw: no formulas are read into a name with a $ in it.
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; color: #1c2026; background: #fff;
  max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }}
h2 {{ margin-top: 2.5rem; border-top: 1px solid #d5d9de; padding-top: 1rem; }}
svg {{ display: block; max-width: 100%; height: auto; }}
figure {{ margin: 1rem 0; }}
.table {{ overflow-x: auto; margin: 1rem 0; }}
table {{ border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }}
th, td {{ padding: .25rem .7rem; text-align: right; border-bottom: 1px solid #d5d9de; }}
th:first-child, td:first-child {{ text-align: left; padding-left: 0; }}
.lead {{ font-size: 1.25rem; font-weight: 600; }}
footer {{ color: #59616b; margin-top: 2rem; }}
</style></head><body>
<h1>{title}</h1>
{body}
</body></html>
"""


def require_charts() -> Any:
    return need("matplotlib", "report", "An HTML report")


def html_report(
    title: str, reports: Sequence[tuple[str, Report]], summary: TextTable | None
) -> str:
    """Each report has a label. With several, `summary` sets them side by side."""
    # The browser has the glyphs that matplotlib's own font lacks.
    with require_charts().rc_context(_STYLE), catch_warnings(action="ignore"):
        parts = [_rates(reports), _table(summary)] if summary else []
        for label, report in reports[:_MOST_DETAILED]:
            parts += [_tag("h2", label)] * (len(reports) > 1)
            parts += _section(report)
    if reports[0][1].interrupted:
        parts.append(_tag("p", wording.stopped(reports[0][1])))
    parts.append(_tag("footer", wording.stamp(reports[0][1])))
    return _PAGE.format(title=escape(inert(title)), body="\n".join(parts))


def _section(report: Report) -> Iterator[str]:
    yield f'<p class="lead">{escape(wording.headline(report))}</p>'
    yield _tag("p", f"{report.party} plays the party, and {report.foes} the foes.")
    yield from (_tag("p", line) for line in wording.details(report))
    if report.runs:
        yield _rounds(report)
        yield _casualties(report)
        yield _table(wording.characters(report))
        yield _table(wording.odd_runs(report))
    yield from (_tag("p", f"Run {it.run}: {it.fault}") for it in report.odd_runs if it.fault)


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(inert(text))}</{name}>"


def _table(grid: TextTable) -> str:
    lines = [("th", grid.heads), *(("td", row) for row in grid.rows)]
    rows = (f"<tr>{''.join(_tag(kind, cell) for cell in row)}</tr>" for kind, row in lines)
    return f'<div class="table"><table>{"".join(rows)}</table></div>'


def _axes(height: float) -> Any:
    figure = need("matplotlib.figure", "report", "An HTML report").Figure
    return figure((8, height), layout="constrained").subplots()


def _drawn(axes: Any, title: str) -> str:
    axes.set_title(title, loc="left")
    svg = StringIO()
    axes.figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type")))
    return f'<figure aria-label="{title}"><svg{svg.getvalue().partition("<svg")[2]}</figure>'


def _label_rows(axes: Any, labels: Sequence[str]) -> None:
    axes.set_yticks(range(len(labels)), [inert(label) for label in labels])
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.xaxis.set_major_formatter("{x:.0%}")


def _rates(reports: Sequence[tuple[str, Report]]) -> str:
    axes = _axes(1 + 0.35 * len(reports))
    for place, (_, report) in enumerate(reports):
        axes.plot(report.interval, (place, place), color=_BLUE, linewidth=2, clip_on=False)
        axes.plot(report.win_rate, place, "o", color=_BLUE, clip_on=False)
    _label_rows(axes, [label for label, _ in reports])
    axes.set_xlim(0, 1)
    axes.grid(axis="x", alpha=0.3)
    return _drawn(axes, "Win rate, with its 95% interval")


def _rounds(report: Report) -> str:
    axes, counts = _axes(2.6), report.rounds.counts
    axes.bar(list(counts), [times / report.runs for times in counts.values()], color=_BLUE)
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    axes.set_xlabel("Rounds")
    return _drawn(axes, "How long the games last")


def _casualties(report: Report) -> str:
    party, runs = report.characters, report.runs
    axes, places = _axes(1 + 0.5 * len(party)), range(len(party))
    downs, deaths = [it.knock_outs / runs for it in party], [it.deaths / runs for it in party]
    axes.barh([n - 0.2 for n in places], downs, 0.38, color=_BLUE, label="Knocked out")
    axes.barh([n + 0.2 for n in places], deaths, 0.38, color=_RED, label="Dead")
    _label_rows(axes, [it.name for it in party])
    axes.set_xlim(0, 1)
    axes.figure.legend(loc="outside right center", frameon=False)
    return _drawn(axes, "Who falls, as a share of games")
