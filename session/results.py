"""What a command answers: what it did, or what would have been legal."""

from __future__ import annotations

from itertools import islice

from msgspec import Struct

from ..domain.commands import Action, Command
from ..domain.common.interludes import MustWait
from ..domain.events import Event
from ..domain.refusal import Refused
from ..domain.text.parser import kind_meant
from ..domain.text.seats import GM
from ..projections.history import History
from ..projections.status import undone_instead
from ..projections.timeline import TimelineEntry, tell
from . import seats
from .retracting import what_exports_keep
from .verbs import vocabulary

_MOST_LEGAL = 50


class Result(Struct, frozen=True):
    """What a command did, as its seat may see it."""

    events: tuple[Event, ...]
    story: tuple[TimelineEntry, ...]
    digest: str
    head: str
    notice: str = ""
    """For this seat alone: where the command did something else than they may have expected."""


def result_of(view: History, written: list[int]) -> Result:
    records = [view.record(n) for n in written]
    latest = written[-1] == len(view.records)
    return Result(
        events=tuple(event for record in records for event in record.events),
        story=tuple(tell(record, view.rolls) for record in records),
        digest=(view.game if latest else view.at(written[-1])).digest(),
        head=records[-1].hash,
        notice=what_exports_keep(view, records) or undone_instead(view, records[0]),
    )


def say_what_is_legal(refusal: Refused, command: str | Command, view: History, seat: str) -> None:
    """Add the seat's options to a refusal.

    They are left out for a ruling of the GM's, and where the refusal itself suggests other names.
    """
    if seat == GM and not isinstance(refusal, MustWait):
        verbs = vocabulary(view.rules)
        kind = kind_meant(command, verbs, view.game) if isinstance(command, str) else type(command)
        if refusal.name or not (issubclass(kind, Action) if kind else command):
            return
    options = islice(seats.options(view, seat), _MOST_LEGAL)
    refusal.legal = refusal.legal or tuple(option.text for option in options)
