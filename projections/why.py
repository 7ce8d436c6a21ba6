"""The chain of events and rolls behind a value on a sheet."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from ..domain.aggregates import Aggregate
from ..domain.events import apply_to
from ..domain.game import Game
from ..domain.refusal import NotYourSeat
from ..domain.text.decoding import show_value
from ..domain.text.escaping import inert
from ..domain.text.names import plain, resolve
from .filters import names
from .history import History
from .records import Record
from .timeline import Sentence, cited, narrated

_MOST_CAUSES = 8


class Link(Struct, frozen=True):
    record: int
    before: str | None
    """None where the value first appears."""
    after: str | None
    event: Sentence
    """What changed it."""
    because: tuple[Sentence, ...]
    """What led up to that in the same action: rolls, verdicts and answers."""


class Why(Struct, frozen=True):
    who: str
    field: str
    value: str
    links: tuple[Link, ...]
    lines: tuple[str, ...]
    """All of it in words."""


class _Shown(NamedTuple):
    label: str
    field: str
    value: str


class _Change(NamedTuple):
    step: list[Record]
    place: int
    """Of the event that made it, among the step's."""
    record: Record
    arrives: bool
    before: str | None
    after: str | None


def why(history: History, who: str, field: str, sees_secrets: bool) -> Why:
    game = history.game
    aggregate: Aggregate = game.named[resolve(who, game.named, "sheet for")]
    who, field = aggregate.name, _field(game, aggregate, field)
    if field in aggregate.SECRETS and not sees_secrets:
        raise NotYourSeat(f"Only the GM may know {who}'s {field}.")
    value = _value(game, aggregate, field) or "nothing"
    changes = _changes(history, who, field, stored=field in aggregate.fields())
    if changes and changes[-1].after != value:
        changes = _changes(history, who, field, stored=False)
    links = tuple(_links(history, who, changes))
    lines = [f"{who}'s {field}: {value}."]
    for link in links:
        change = link.after if link.before is None else f"{link.before} → {link.after or 'nothing'}"
        lines.append(f"Record {link.record}: {change}. {cited(link.event)}".rstrip())
        lines += [f"    {cited(sentence)}" for sentence in link.because]
    return Why(who, field, value, links, tuple(map(inert, lines)))


def shown(game: Game, aggregate: Aggregate) -> Iterator[_Shown]:
    """Every line of a sheet."""
    sheet = game.sheet(aggregate)
    yield from (_Shown(it.label, it.field, str(it.value)) for it in sheet.gauges)
    for section in sheet.sections:
        yield from (_Shown(it.label, it.field, str(it.value) or "yes") for it in section.rows)
    yield _Shown("conditions", "", ", ".join(sheet.conditions) or "none")


def _field(game: Game, aggregate: Aggregate, typed: str) -> str:
    """A field as `set` knows it, or else any label on the sheet."""
    known = {it.label: it.field or it.label for it in shown(game, aggregate)}
    known |= {field: field for field in aggregate.fields()}
    # A label and a field that differ only in case or spacing are one thing, not two to choose from.
    spellings = {plain(name): name for name in known}
    return known[resolve(typed, spellings.values(), "field")]


def _value(game: Game, aggregate: Aggregate, field: str) -> str | None:
    """As the sheet shows it, which may take in more than the stored number."""
    for it in shown(game, aggregate):
        if field == (it.field or it.label):
            return it.value
    return show_value(aggregate.read(field)) if field in aggregate.fields() else None


def _changes(history: History, who: str, field: str, stored: bool) -> list[_Change]:
    """A `stored` value changes only with its owner; others, such as a distance, with anything."""
    game, changes = history.state(0), list[_Change]()
    seen: Aggregate | None = None
    value = None
    for step in history.steps():
        events = [(record, event) for record in step for event in record.events]
        for place, (record, event) in enumerate(events):
            apply_to(game, event)
            aggregate: Aggregate | None = game.named.get(who)
            if aggregate is None:
                # Whoever had the name before is somebody else.
                seen, value, changes = None, None, []
            elif not stored or aggregate != seen:
                arrives, seen = seen is None, aggregate.copy()
                if (now := _value(game, aggregate, field)) != value:
                    if value == "0" and changes[-1].arrives and changes[-1].step is step:
                        # An arrival leaves at 0 what a later event of the same command measures.
                        changes, arrives, value = [], True, None
                    changes.append(_Change(step, place, record, arrives, value, now))
                    value = now
    return changes


def _links(history: History, who: str, changes: list[_Change]) -> Iterator[Link]:
    for step, together in groupby(changes, lambda it: it.step):
        told, start = narrated(step, history.rolls), 0
        for it in together:
            crowded = it.arrives or it.record.kind == "setup"
            because = [
                sentence
                for event, sentence in told[start : it.place]
                if sentence.text and (not crowded or names(event, who))
            ]
            event, start = told[it.place][1], it.place + 1
            yield Link(it.record.n, it.before, it.after, event, tuple(because[-_MOST_CAUSES:]))
