"""Parts of the timeline: about somebody, of one kind, or from one round or chapter."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec import structs

from ..domain.aggregates import Arrival
from ..domain.common.amendments import Amended
from ..domain.common.register import (
    ContestRuled,
    FreeRollTotalled,
    KeyCommitted,
    KeyRevealed,
    PhraseGiven,
    RollContested,
)
from ..domain.common.rulings import ValueSet
from ..domain.decisions import DecisionAnswered, DecisionRequested
from ..domain.dice import DiceRolled
from ..domain.events import Beat, Event, Verdict
from ..domain.game import HouseRuleSet
from ..domain.refusal import NotUnderstood
from ..domain.text.names import matches, resolve
from .history import History
from .moments import moments
from .outline import outline
from .parts import Which, is_whole, part_of
from .records import Record
from .renames import Names, every_name
from .timeline import Sieve, TimelineEntry, entry_for, latest_first

EventTest = Callable[[Event], bool]


def _any_of(*kinds: type[Event]) -> EventTest:
    return lambda event: isinstance(event, kinds)


def _marked(*beats: Beat) -> EventTest:
    return lambda event: event.story_beat() in beats


KINDS: dict[str, EventTest] = {
    "rolls": _any_of(DiceRolled, Verdict, FreeRollTotalled),
    "notes": _marked("note"),
    "decisions": _any_of(DecisionRequested, DecisionAnswered),
    "rulings": _any_of(ValueSet, HouseRuleSet, Amended, RollContested, ContestRuled),
    "keys": _any_of(KeyCommitted, KeyRevealed, PhraseGiven),
    "arrivals": _any_of(Arrival),
    "blows": lambda event: event.harm_done() is not None,
    "criticals": _marked("critical"),
    "fumbles": _marked("fumble"),
    "falls": _marked("fall", "death"),
    "deaths": _marked("death"),
    "finds": _marked("find"),
    "levels": _marked("level"),
}


class Filter(NamedTuple):
    who: str | None = None
    kind: str | None = None
    """One of KINDS, or an event's type."""
    round: int | None = None


def select(
    history: History, wanted: Filter, which: Which, undone: bool, last: int | None
) -> list[TimelineEntry]:
    if last is not None and last < 0:
        raise NotUnderstood("The number of entries cannot be negative.")
    if is_whole(which):
        entries = latest_first(history, undone, _sieve(history, wanted, history.records))
    else:
        records = part_of(history, which).records
        entries = told(history, reversed(records), undone, _sieve(history, wanted, records))
    return list(islice(entries, last and min(last, len(history.records))))[::-1]


def told(
    history: History, records: Iterable[Record], undone: bool, sieve: Sieve | None = None
) -> Iterator[TimelineEntry]:
    """The timeline of just these records."""
    stands = outline(history).stands
    for record in records:
        if entry := entry_for(history, record, not stands(record), undone, sieve):
            yield entry


def _sieve(history: History, wanted: Filter, records: Sequence[Record]) -> Sieve | None:
    if wanted == Filter():
        return None
    about = None if wanted.who is None else about_whom(history, wanted.who)
    is_wanted = None if wanted.kind is None else kind_called(history, wanted.kind)
    # Only the game's state knows the round, so the other filters need no fold.
    then = None
    if wanted.round is not None:
        dated = moments(history, records)
        then = {(it.record.n, it.place) for it in dated if it.round == wanted.round}
    return lambda record: [
        place
        for place, event in enumerate(record.events)
        if (then is None or (record.n, place) in then)
        and (is_wanted is None or is_wanted(event))
        and (about is None or about(record, event))
    ]


def about_whom(history: History, typed: str) -> Callable[[Record, Event], bool]:
    """A test of whether an event names a character, as they were then called, or is a seat's."""
    who = resolve(typed, [*every_name(history), *history.register.seats], "character or seat")
    called = Names(history, who)
    return lambda record, event: who == record.seat or names(event, called.in_record(record.n))


def kind_called(history: History, typed: str) -> EventTest:
    types = {kind.__name__: _any_of(kind) for kind in history.rules.events}
    among = types if matches(typed, types) and not matches(typed, KINDS) else KINDS
    return among[resolve(typed, among, "kind")]


def names(event: Event, who: str) -> bool:
    """Whether one of the event's fields is this name, or lists it."""
    values = structs.astuple(event)
    return who in values or any(who in it for it in values if type(it) is tuple)
