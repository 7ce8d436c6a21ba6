"""The chain of events and rolls behind a value on a sheet."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import NamedTuple

from msgspec import Struct

from ..domain.aggregates import PARTY, Aggregate
from ..domain.commands import actor_of
from ..domain.common.full_sheets import full_sheet, owner_of, sheet_names
from ..domain.common.renaming import Renamed
from ..domain.common.trackers import owner_called, trackers
from ..domain.dice import DiceRolled
from ..domain.encounter import RoundBegan
from ..domain.events import Event
from ..domain.game import Game
from ..domain.refusal import NotYourSeat
from ..domain.text.decoding import show_value
from ..domain.text.escaping import inert
from ..domain.text.names import plain, resolve
from .filters import names
from .history import History
from .records import Record, commands_in
from .renames import Names
from .timeline import Sentence, cited, narrated

_MOST_CAUSES = 8


class WhyLink(Struct, frozen=True):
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
    links: tuple[WhyLink, ...]
    lines: tuple[str, ...]
    """All of it in words."""


class _Shown(NamedTuple):
    label: str
    field: str
    value: str


class _Change(NamedTuple):
    who: str
    """As they were then called."""
    others: set[str]
    """The rest of the cast, but for whoever acts."""
    step: list[Record]
    place: int
    """Of the event that made it, among the step's."""
    record: Record
    arrives: bool
    before: str | None
    after: str | None


def why(history: History, who: str, field: str, sees_secrets: bool) -> Why:
    game = history.game
    who = resolve(who, sheet_names(game), "sheet for")
    field, owner = _field(game, who, field), owner_of(game, who)
    if owner and field in owner.SECRETS and not sees_secrets:
        raise NotYourSeat(f"Only the GM may know {who}'s {field}.")
    value = _value(game, who, field) or "nothing"
    stored = field in _fields(owner) or field in trackers(game, who)
    changes = _changes(history, who, field, stored)
    if changes and changes[-1].after != value:
        changes = _changes(history, who, field, stored=False)
    links = tuple(_links(history, field, changes))
    lines = [f"{owner_called(who)}'s {field}: {value}."]
    for link in links:
        change = link.after if link.before is None else f"{link.before} → {link.after or 'nothing'}"
        lines.append(f"Record {link.record}: {change}. {cited(link.event)}".rstrip())
        lines += [f"    {cited(sentence)}" for sentence in link.because]
    return Why(who, field, value, links, tuple(map(inert, lines)))


def shown(game: Game, who: str) -> Iterator[_Shown]:
    """Every line of a sheet."""
    sheet = full_sheet(game, who)
    yield from (_Shown(it.label, it.field, str(it.value)) for it in sheet.gauges)
    for section in sheet.sections:
        yield from (_Shown(it.label, it.field, str(it.value) or "yes") for it in section.rows)
    yield _Shown("conditions", "", ", ".join(sheet.conditions) or "none")


def _fields(owner: Aggregate | None) -> Iterable[str]:
    return owner.fields() if owner else ()


def _field(game: Game, who: str, typed: str) -> str:
    """A field as `set` knows it, or else any label on the sheet."""
    known = {it.label: it.field or it.label for it in shown(game, who)}
    known |= {field: field for field in (*_fields(owner_of(game, who)), *trackers(game, who))}
    # A label and a field that differ only in case or spacing are one thing, not two to choose from.
    spellings = {plain(name): name for name in known}
    return known[resolve(typed, spellings.values(), "field")]


def _value(game: Game, who: str, field: str) -> str | None:
    """As the sheet shows it, which may take in more than the stored number."""
    for it in shown(game, who):
        if field == (it.field or it.label):
            return it.value
    owner = owner_of(game, who)
    return show_value(owner.read(field)) if owner and field in owner.fields() else None


def _changes(history: History, who: str, field: str, stored: bool) -> list[_Change]:
    """A `stored` value changes only with its owner; others, such as a distance, with anything."""
    game, changes, called = history.state(0), list[_Change](), Names(history, who)
    seen, value = None, None
    for step in chain.from_iterable(map(commands_in, history.steps())):
        who = called.in_record(step[0].n)
        events = [(record, event) for record in step for event in record.events]
        for place, (record, event) in enumerate(events):
            event.apply_in(game)
            if type(event) is Renamed and event.who == who:
                who = event.name
            owner, kept = owner_of(game, who), game.trackers_of.get(who)
            if owner is None and who != PARTY:
                # Whoever had the name before is somebody else.
                seen, value, changes = None, None, []
            elif not stored or (owner, kept) != seen:
                arrives, seen = seen is None, (owner and owner.copy(), kept)
                if (now := _value(game, who, field)) != value:
                    if value == "0" and changes[-1].arrives and changes[-1].step is step:
                        # An arrival leaves at 0 what a later event of the same command measures.
                        changes, arrives, value = [], True, None
                    command = history.command(step[0])
                    others = {*game.named} - {who, actor_of(command) if command else ""}
                    changes.append(_Change(who, others, step, place, record, arrives, value, now))
                    value = now
    return changes


def _links(history: History, field: str, changes: list[_Change]) -> Iterator[WhyLink]:
    for step, together in groupby(changes, lambda it: it.step):
        told, start = narrated(step, history.rolls), 0
        for it in together:
            causes = _causes([event for event, _ in told[start : it.place + 1]], it, field)
            because = [told[start + n][1] for n in causes if told[start + n][1].text]
            event, start = told[it.place][1], it.place + 1
            yield WhyLink(it.record.n, it.before, it.after, event, tuple(because[-_MOST_CAUSES:]))


def _causes(events: list[Event], change: _Change, field: str) -> list[int]:
    """The places of those that led to the last event: not another's dice, or another field's."""
    who, others = change.who, {*change.others}
    crowded = change.arrives or change.record.kind == "setup"
    for event in events:
        if names(event, who):
            others = {it for it in others if not names(event, it) or type(event) is RoundBegan}
    places: list[int] = []
    for place, event in enumerate(events[:-1]):
        # The dice that settle a gauge settle its maximum too.
        if event.works_out() not in ("", field, field.removeprefix("max_")):
            while places and type(events[places[-1]]) is DiceRolled:
                places.pop()
        elif names(event, who) or not (crowded or getattr(event, "who", "") in others):
            places.append(place)
    return places
