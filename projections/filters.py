"""Parts of the timeline: about somebody, of one kind, or from one round or sitting."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple, cast

from msgspec import structs

from ..domain.aggregates import Arrival, Character
from ..domain.amendments import Amended
from ..domain.decisions import DecisionAnswered, DecisionRequested
from ..domain.dice import DiceRolled
from ..domain.encounter import Encounter, EncounterStarted
from ..domain.events import Event, Verdict, apply_to
from ..domain.game import Game
from ..domain.gm import ValueSet
from ..domain.house import HouseRuleSet
from ..domain.names import matches, resolve
from ..domain.refusal import NotUnderstood
from ..domain.room import (
    ContestRuled,
    FreeRollTotalled,
    KeyCommitted,
    KeyRevealed,
    Noted,
    PhraseGiven,
    RollContested,
)
from .history import History
from .records import Record
from .timeline import Entry, Sentence, latest_first, sentences

KINDS: dict[str, tuple[type[Event], ...]] = {
    "rolls": (DiceRolled, Verdict, FreeRollTotalled),
    "notes": (Noted,),
    "decisions": (DecisionRequested, DecisionAnswered),
    "rulings": (ValueSet, HouseRuleSet, Amended, RollContested, ContestRuled),
    "keys": (KeyCommitted, KeyRevealed, PhraseGiven),
}


class Filter(NamedTuple):
    who: str | None = None
    kind: str | None = None
    """One of KINDS, or an event's type."""
    round: int | None = None
    sitting: int | None = None


class Moment(NamedTuple):
    """An event, and when in the game it happened."""

    record: Record
    event: Event
    sentence: Sentence
    sitting: int
    encounter: str
    round: int


def select(history: History, wanted: Filter, undone: bool, last: int | None) -> list[Entry]:
    if last is not None and last < 0:
        raise NotUnderstood("The number of entries cannot be negative.")
    entries = latest_first(history, undone)
    if wanted != Filter():
        passed: dict[int, list[Sentence]] = {}
        for moment in _passing(history, wanted):
            passed.setdefault(moment.record.n, []).append(moment.sentence)
        entries = (
            structs.replace(it, sentences=tuple(passed[it.n])) for it in entries if it.n in passed
        )
    return list(islice(entries, last and min(last, len(history.records))))[::-1]


def _passing(history: History, wanted: Filter) -> Iterator[Moment]:
    who = None if wanted.who is None else resolve(wanted.who, _names(history), "character or seat")
    kinds = (Event,) if wanted.kind is None else _kinds(history, wanted.kind)
    return (
        it
        for it in moments(history)
        if it.sentence.text
        and isinstance(it.event, kinds)
        and wanted.round in (None, it.round)
        and wanted.sitting in (None, it.sitting)
        and (who is None or names(it.event, who) or who == it.record.seat)
    )


def _names(history: History) -> list[str]:
    """Everybody who has ever been in the game, as far as this reader knows."""
    events = (event for record in history.records for event in record.events)
    arrived = [it.who for it in events if isinstance(it, Arrival | EncounterStarted)]
    return [*arrived, *history.room.seats]


def _kinds(history: History, typed: str) -> tuple[type[Event], ...]:
    types = {kind.__name__: (kind,) for kind in history.rules.events}
    among = types if matches(typed, types) and not matches(typed, KINDS) else KINDS
    return among[resolve(typed, among, "kind")]


def names(event: Event, who: str) -> bool:
    """Whether one of the event's fields is this name, or lists it."""
    return any(
        value == who or (type(value) is tuple and who in cast(tuple[Any, ...], value))
        for value in structs.astuple(event)
    )


def moments(history: History) -> Iterator[Moment]:
    """Every event in the order of the log, undone or not."""
    folded, game = 0, history.state(0)
    for record in history.records:
        if folded != history.parent(record.n):
            folded = history.parent(record.n)
            game = history.state(folded)
        for event, sentence in sentences(record, history.rolls):
            sitting, during = game.sitting, _encounter_of(game, event)
            if record.is_play:
                apply_to(game, event)
            if now := _encounter_of(game, event) or during:
                yield Moment(record, event, sentence, sitting, now.name, now.round)
            else:
                yield Moment(record, event, sentence, sitting, "", 0)
        folded = record.n if record.is_play else folded


def _encounter_of(game: Game, event: Event) -> Encounter | None:
    """That of whoever the event is about, or else the latest one under way."""
    subject = game.named.get(getattr(event, "who", ""))
    if isinstance(subject, Encounter) and subject.name in game.active:
        return subject
    if isinstance(subject, Character) and subject.encounter:
        return game.named[subject.encounter]
    return game.named[game.active[-1]] if game.active else None
