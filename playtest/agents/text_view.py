"""A player's screen and the rules that they would know, as plain text for a language model."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs

from ...domain.commands import Command
from ...domain.decisions import Answer
from ...domain.events import Event
from ...domain.game import Game
from ...domain.ruleset import Ruleset
from ...domain.sheet import HexMap, Row, Sheet
from ...domain.text.escaping import inert
from ...domain.text.names import counted
from ...domain.text.syntax import slots, summary, verb_of
from ...projections.map_drawing import WALL, map_rows, marks, whereabouts
from ...projections.sheets import sheets
from .harm_seen import Counts, HarmSeen

_RECENT = 48
"""At least so many events are told, and under twice as many."""


def describe(game: Game, events: Sequence[Event]) -> str:
    """The latest events, the sheets with any map, the harm seen and any open question."""
    # The story's beginning moves in long steps, so that an endpoint can cache what it has read.
    first = max(len(events) // _RECENT - 1, 0) * _RECENT
    notes = [it for it in events[:first] if it.story_beat() == "note"][-_RECENT:]
    story = [text for event in (*notes, *events[first:]) if (text := event.tell())]
    lines = [
        *story,
        "",
        *sheet_lines(with_surroundings(game, sheets(game))),
        *harm_lines(game, HarmSeen().after(events)),
    ]
    if game.decision:
        lines += ["", game.decision.tell()]
    return "\n".join(map(inert, lines))


def with_surroundings(game: Game, drawn: list[Sheet]) -> list[Sheet]:
    """The time, the light and the hazards come last, with any map that no sheet has."""
    around = game.surroundings()
    if any(it.map == around.map for it in drawn):
        around = structs.replace(around, map=None)
    rows = any(it.rows for it in around.sections)
    return [*drawn, around] if around.summary or around.conditions or rows or around.map else drawn


def harm_lines(game: Game, harm: Counts) -> list[str]:
    """Where a system keeps the damage secret, players can still count the hits."""
    damage, hits = map(Counter, harm)
    seen = [
        f"{who} {damage[who]} damage" if damage[who] else f"{who} {counted(hits[who], 'hit')}"
        for who, it in game.named.items()
        if damage[who] or (hits[who] and not game.sheet(it).gauges)
    ]
    head = "Harm seen so far, before any hidden armour or healing"
    return [f"{head}: {', '.join(seen)}."] if seen else []


def sheet_lines(drawn: Iterable[Sheet]) -> Iterator[str]:
    for sheet in drawn:
        gauges = [f"{it.label} {it.value}/{it.most}" for it in sheet.gauges]
        facts = ", ".join(filter(None, (sheet.summary, *gauges, *sheet.conditions)))
        yield f"{sheet.name} ({sheet.kind}){facts and ': '}{facts}"
        for section in sheet.sections:
            rows = [*map(_row, section.rows)]
            if any(", " in it or "; " in it for it in rows):
                yield f"  {section.title}:"
                yield from (f"    {it}" for it in rows)
            elif rows:
                yield f"  {section.title}: {', '.join(rows)}"
        if sheet.map:
            yield from _map_lines(sheet.map)


def _row(row: Row) -> str:
    value = str(row.value)
    return f"{row.label}{':' if ' ' in value else ''} {value}".strip()


def _map_lines(map: HexMap) -> Iterator[str]:
    yield f"  Map of {'squares' if map.squares else 'hexes'}, with north at the top:"
    for row in map_rows(map):
        yield "    " + "".join(it.gap + it.text for it in row)
    if walls := [it.label for it in map.hexes if it.blocked]:
        yield f"    {WALL} is a wall: {', '.join(walls)}"
    for piece, mark in marks(map).items():
        yield f"    {mark} is {whereabouts(piece)} ({piece.side})"


def verb_lines(options: Iterable[Command]) -> list[str]:
    """What each verb among the options does, from its help."""
    plain = (it for it in options if verb_of(it) == it.verb and not isinstance(it, Answer))
    helps = {it.verb: summary(type(it)) for it in plain}
    return [f"{verb}: {help}" for verb, help in helps.items() if help]


def remark(rules: Ruleset, game: Game, option: Command) -> str:
    """What this very option does and costs, to follow its text. It may be nothing."""
    said = structs.asdict(option)
    captions = (
        it.caption.of(game, said, said[it.field])
        for it in slots(type(option))
        if it.caption and not it.many and said[it.field]
    )
    text = rules.gloss(game, option) or "; ".join(filter(None, captions))
    return f" ({inert(text)})" if text else ""
