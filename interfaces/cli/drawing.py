"""How stories, sheets and the state of the table look in a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from ...domain.sheet import Gauge, Sheet
from ...domain.text.escaping import inert
from ...domain.text.names import counted, listed
from ...projections.status import GameStatus
from ...projections.timeline import TimelineEntry, notes
from ...session.seats import Option
from ..command_help import Help
from .output import Span, console, say, say_lines, say_prose

_BAR = 10


def story_lines(entries: Iterable[TimelineEntry]) -> Iterator[list[Span]]:
    for entry in entries:
        for place, sentence in enumerate(entry.sentences):
            style = "strike dim" if entry.undone else "dim" if sentence.roll else ""
            yield [
                (f"{'' if place else entry.n:>4}  ", "cyan"),
                (sentence.text, "magenta" if sentence.secret and not style else style),
                (notes(entry, sentence), "dim"),
            ]


def draw_story(entries: Iterable[TimelineEntry]) -> None:
    say_prose(story_lines(entries))


def whose_turn(status: GameStatus) -> list[str]:
    if decision := status.decision:
        return [f"{decision.who} decides: {decision.with_choices()}"]
    return [
        f"{turn.encounter}, round {turn.round}: {listed(turn.up, 'or')} to act."
        for turn in status.turns
    ] or ["No encounter is under way."]


def draw_turn(status: GameStatus) -> None:
    say_prose([("", ""), (line, "bold")] for line in whose_turn(status))


def draw_status(status: GameStatus, sheets: Sequence[Sheet]) -> None:
    records = counted(status.records, "record")
    say(f"{status.title or 'A game'} ({status.rules}), {records}", "bold")
    say_prose(glance_lines(sheets))
    draw_turn(status)
    if status.seats:
        say(f"Seats: {listed(status.seats)}", "dim")
    for contest in status.contests:
        say(f"Waits for a ruling: {contest.text}", "yellow")
    for verb, action in (("Undo takes back", status.to_undo), ("Redo brings back", status.to_redo)):
        if action:
            say_prose([[("", ""), (f"{verb} record {action.record}: {action.gist}", "dim")]])
    say(f"Receipt: {status.receipt}", "dim")


def draw_options(options: Sequence[Option]) -> None:
    width = max((len(option.seat) for option in options), default=0)
    say_lines([(f"{option.seat:<{width}}  ", "dim"), (option.text, "")] for option in options)
    if not options:
        say("Nothing waits for you now.")


def draw_help(helps: Sequence[Help]) -> None:
    for it in helps:
        verb, gap, rest = it.usage.partition(" ")
        say_prose([[(verb + gap, "bold"), (rest, "bold")], [("    ", ""), (it.summary, "")]])


def _gauge(gauge: Gauge) -> list[Span]:
    share = min(max(gauge.value / gauge.most, 0), 1) if gauge.most > 0 else 0
    full = max(round(share * _BAR), share > 0)
    numbers = f"{gauge.value}/{gauge.most}"
    return [
        (f"{gauge.label} ", ""),
        ("█" * full, "green"),
        ("░" * (_BAR - full), "dim"),
        (f" {numbers:<6} ", ""),
    ]


def glance_lines(sheets: Sequence[Sheet]) -> Iterator[list[Span]]:
    """One line for everybody: health and conditions."""
    sheets = [sheet for sheet in sheets if sheet.kind != "encounter"]
    width = max((len(sheet.name) for sheet in sheets), default=0)
    for sheet in sheets:
        gauges = [span for gauge in sheet.gauges[:2] for span in _gauge(gauge)]
        yield [
            (f"      {sheet.name:<{width}}  ", "bold"),
            *(gauges or [(f"{sheet.summary}  ", "dim")]),
            (", ".join(sheet.conditions), "red"),
        ]


def draw_sheet(sheet: Sheet) -> None:
    from rich.columns import Columns
    from rich.console import Group, RenderableType
    from rich.panel import Panel
    from rich.table import Column, Table
    from rich.text import Text

    from .hex_map import map_lines

    parts: list[RenderableType] = [
        Text.assemble(*((inert(text), style) for text, style in _gauge(gauge)))
        for gauge in sheet.gauges
    ]
    if sheet.conditions:
        parts.append(Text(inert(", ".join(sheet.conditions)), "red"))
    tables: list[Table] = []
    for section in sheet.sections:
        if section.rows:
            table = Table(Column(Text(inert(section.title))), "", box=None, pad_edge=False)
            for row in section.rows:
                table.add_row(Text(inert(row.label)), Text(inert(str(row.value)), "cyan"))
            tables.append(table)
    if tables:
        if parts:
            parts.append(Text())
        parts.append(Columns(tables, padding=(1, 4)))
    if sheet.map:
        lines = [Text.assemble(*line, no_wrap=True) for line in map_lines(sheet.map)]
        parts += [Text(), *lines]
    title = Text.assemble((inert(sheet.name), "bold"), inert(f" · {sheet.summary or sheet.kind}"))
    console().print(Panel(Group(*parts), title=title, title_align="left", width=_width()))


def _width() -> int:
    return min(console().width, 100)


def draw_sheets(sheets: Sequence[Sheet]) -> None:
    for sheet in sheets:
        draw_sheet(sheet)
    if not sheets:
        say("Nobody is in the game yet.")
