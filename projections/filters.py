"""Parts of the timeline: about somebody, of one kind, or from one round or sitting."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from msgspec import Struct, structs

from ..domain.aggregates import Arrival
from ..domain.common.amendments import Amended
from ..domain.common.renaming import Renamed
from ..domain.common.room import (
    ContestRuled,
    FreeRollTotalled,
    KeyCommitted,
    KeyRevealed,
    KeysRetired,
    Noted,
    PhraseGiven,
    RollContested,
)
from ..domain.common.rulings import ValueSet
from ..domain.decisions import DecisionAnswered, DecisionRequested
from ..domain.dice import DiceRolled
from ..domain.encounter import Encounter, EncounterStarted
from ..domain.events import Event, Verdict, apply_to
from ..domain.game import Game, HouseRuleSet
from ..domain.refusal import NotUnderstood
from ..domain.text.names import matches, resolve
from .history import History
from .records import Record
from .renames import Names
from .timeline import Sieve, TimelineEntry, latest_first

KINDS: dict[str, tuple[type[Event], ...]] = {
    "rolls": (DiceRolled, Verdict, FreeRollTotalled),
    "notes": (Noted,),
    "decisions": (DecisionRequested, DecisionAnswered),
    "rulings": (ValueSet, HouseRuleSet, Amended, RollContested, ContestRuled),
    "keys": (KeyCommitted, KeyRevealed, KeysRetired, PhraseGiven),
}


class Filter(NamedTuple):
    who: str | None = None
    kind: str | None = None
    """One of KINDS, or an event's type."""
    round: int | None = None
    sitting: int | None = None


class DatedEvent(Struct, frozen=True, gc=False):
    """An event, and when in the game it happened."""

    record: Record
    place: int
    event: Event
    sitting: int
    encounter: str
    round: int


def select(history: History, wanted: Filter, undone: bool, last: int | None) -> list[TimelineEntry]:
    if last is not None and last < 0:
        raise NotUnderstood("The number of entries cannot be negative.")
    entries = latest_first(history, undone, None if wanted == Filter() else _sieve(history, wanted))
    return list(islice(entries, last and min(last, len(history.records))))[::-1]


def _sieve(history: History, wanted: Filter) -> Sieve:
    who = None if wanted.who is None else resolve(wanted.who, _names(history), "character or seat")
    called = who and Names(history, who)
    kinds = None if wanted.kind is None else _kinds(history, wanted.kind)
    # Only the game's state knows the round and the sitting, so the other filters need no fold.
    then = None
    if (wanted.round, wanted.sitting) != (None, None):
        then = {
            (it.record.n, it.place)
            for it in moments(history)
            if wanted.round in (None, it.round) and wanted.sitting in (None, it.sitting)
        }
    return lambda record: [
        place
        for place, event in enumerate(record.events)
        if (then is None or (record.n, place) in then)
        and (kinds is None or isinstance(event, kinds))
        and (not called or who == record.seat or names(event, called.in_record(record.n)))
    ]


def _names(history: History) -> list[str]:
    """Everybody who has ever been in the game, as far as this reader knows."""
    events = (event for record in history.records for event in record.events)
    named = [it for it in events if isinstance(it, Arrival | EncounterStarted | Renamed)]
    return [*(it.name if isinstance(it, Renamed) else it.who for it in named), *history.room.seats]


def _kinds(history: History, typed: str) -> tuple[type[Event], ...]:
    types = {kind.__name__: (kind,) for kind in history.rules.events}
    among = types if matches(typed, types) and not matches(typed, KINDS) else KINDS
    return among[resolve(typed, among, "kind")]


def names(event: Event, who: str) -> bool:
    """Whether one of the event's fields is this name, or lists it."""
    values = structs.astuple(event)
    return who in values or any(who in it for it in values if type(it) is tuple)


def moments(history: History) -> Iterator[DatedEvent]:
    """Every event in the order of the log, undone or not."""
    folded, game = 0, history.state(0)
    for record in history.records:
        if folded != history.parent(record.n):
            folded = history.parent(record.n)
            game = history.state(folded)
        is_play = record.is_play
        for place, event in enumerate(record.events):
            sitting, during = game.sitting, _encounter_of(game, event)
            if is_play:
                apply_to(game, event)
            if now := _encounter_of(game, event) or during:
                yield DatedEvent(record, place, event, sitting, now.name, now.round)
            else:
                yield DatedEvent(record, place, event, sitting, "", 0)
        folded = record.n if is_play else folded


def _encounter_of(game: Game, event: Event) -> Encounter | None:
    """The encounter of whoever the event is about, or else the latest one under way."""
    who, under_way = getattr(event, "who", ""), game.under_way()
    about = game.encounter_of(who) or next((it for it in under_way if it.name == who), None)
    return about or (under_way[-1] if under_way else None)
