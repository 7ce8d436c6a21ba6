"""A report in one HTML file, with no script and nothing to fetch. Needs `radlog[report]`."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from ...domain.text.escaping import inert
from . import charts, wording
from .findings import Report
from .wording import TextTable

_MOST_DETAILED = 12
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
.warning {{ background: #fff4d6; border-left: 4px solid #c98a00; padding: .4rem .8rem; }}
summary {{ cursor: pointer; font-weight: 600; }}
footer {{ color: #59616b; margin-top: 2rem; }}
</style></head><body>
<h1>{title}</h1>
{body}
</body></html>
"""


def html_report(
    title: str, reports: Sequence[tuple[str, Report]], summary: TextTable | None, answer: str = ""
) -> str:
    """Each report has a label. With several, `summary` sets them side by side."""
    with charts.style():
        parts = [lead(answer)] if answer else []
        parts += [charts.win_rates(reports), table(summary)] if summary else []
        for label, report in reports[:_MOST_DETAILED]:
            if len(reports) > 1:
                parts.append(tag("h2", label))
            parts += [lead(wording.headline(report)), *warnings(report.warnings), *details(report)]
    return page(title, parts, reports[0][1])


def page(title: str, parts: Sequence[str], stamped: Report) -> str:
    stopped = [tag("p", wording.stopped(stamped))] if stamped.interrupted else []
    body = "\n".join([*parts, *stopped, tag("footer", wording.stamp(stamped))])
    return _PAGE.format(title=escape(inert(title)), body=body)


def details(report: Report) -> Iterator[str]:
    yield tag("p", f"The party is played by {report.party}, and the foes by {report.foes}.")
    yield from (tag("p", line) for line in wording.details(report))
    if report.runs:
        if report.encounters:
            yield from (charts.progress(report), table(wording.encounters(report)))
        yield from (charts.rounds(report), charts.casualties(report))
        yield table(wording.characters(report))
        if report.usage.damage:
            yield charts.damage(report)
        yield f"<details><summary>Every action</summary>{table(wording.actions(report))}"
        yield f"{tag('p', wording.survey(report))}</details>"
        yield table(wording.odd_runs(report))
    yield from (tag("p", f"Run {it.run}: {it.fault}") for it in report.odd_runs if it.fault)


def under(heading: str, lines: Iterable[str]) -> list[str]:
    return [tag("h2", heading), *(tag("p", line) for line in lines if line)]


def lead(text: str) -> str:
    return tag("p", text, "lead")


def warnings(lines: Iterable[str]) -> list[str]:
    return [tag("p", line, "warning") for line in lines]


def tag(name: str, text: str, style: str = "") -> str:
    opening = f'{name} class="{style}"' if style else name
    return f"<{opening}>{escape(inert(text))}</{name}>"


def table(grid: TextTable) -> str:
    lines = [("th", grid.heads), *(("td", row) for row in grid.rows)]
    rows = (f"<tr>{''.join(tag(kind, cell) for cell in row)}</tr>" for kind, row in lines)
    return f'<div class="table"><table>{"".join(rows)}</table></div>'
