"""A record: one command and its events, as one reader may see them."""

from collections.abc import Container, Iterable, Sequence
from typing import Literal

from msgspec import Raw, Struct, structs

from ..domain.common.outside_undo import EVERYBODY, Audience
from ..domain.common.retracting import RETRACTABLE
from ..domain.decisions import DecisionRequested, InterludeBegan
from ..domain.dice import Source
from ..domain.events import Event

Kind = Literal["setup", "action", "more", "aside", "undo", "redo"]
"""`setup` is an action that cannot be undone; `more` carries on the action before it."""

PLAY = ("action", "more", "setup")

NOTHING = Raw()


class Sealed(Struct, frozen=True, gc=False):
    """What only the GM and its audience know of a record, besides the sealed events themselves."""

    at: tuple[int, ...]
    """The places of the sealed events among all the record's events."""
    command: Raw
    faces: tuple[int, ...]
    source: Source


class Record(Struct, frozen=True, gc=False):
    n: int
    id: str
    seat: str
    time: int
    """Milliseconds since 1970, UTC."""
    kind: Kind
    to: int | None
    """The record whose state the game returns to before this one's events apply."""
    command: Raw
    """It is left as JSON, so that a game opens even when its commands have since changed shape."""
    events: tuple[Event, ...]
    hash: str
    has_seal: bool
    sealed: Sealed | None
    format: int
    rules_version: int | None
    """The version of the rules that it was played under. A record of format 1 does not say."""
    first_played: int
    """Its own number or, if an amendment wrote it, that of the action whose place it takes."""
    audience: Audience = ()
    """The players who get its sealed part. What everybody gets is read as if it were public."""

    @property
    def is_play(self) -> bool:
        """Whether its events change the game, not the register."""
        return self.kind in PLAY

    @property
    def is_words(self) -> bool:
        """Whether all that this reader sees in it is notes, whispers or pages, and so
        retractable."""
        return self.kind == "aside" and all(type(it) in RETRACTABLE for it in self.events)

    @property
    def is_withheld(self) -> bool:
        """Whether it has a sealed part that this reader lacks."""
        return self.has_seal and self.sealed is None and self.audience != EVERYBODY

    @property
    def waits(self) -> bool:
        """Whether it stops for a decision."""
        return bool(self.events) and type(self.events[-1]) is DecisionRequested

    @property
    def interlude(self) -> InterludeBegan | None:
        """Its opening, if its command was given while another waited for an answer."""
        opening = self.events[0] if self.events and self.kind == "action" else None
        return opening if type(opening) is InterludeBegan else None

    @property
    def own_events(self) -> tuple[Event, ...]:
        """An interlude's lie between its two markers, after which it puts the question again."""
        return self.events[1:-2] if self.interlude else self.events

    @property
    def secret_places(self) -> Container[int]:
        """The places of the sealed events among all its events."""
        return frozenset(self.sealed.at) if self.sealed else ()

    def has(self, kind: type[Event]) -> bool:
        """Whether it holds an event of just this type."""
        return kind in map(type, self.events)

    def public(self) -> "Record":
        """The record as players have it."""
        if self.sealed is None:
            return self
        secret = self.secret_places
        events = tuple([it for place, it in enumerate(self.events) if place not in secret])
        return structs.replace(self, events=events, sealed=None, audience=())

    def emptied(self) -> "Record":
        """The record once it is retracted."""
        return structs.replace(self, command=NOTHING, events=(), sealed=None, audience=())

    def marked(self) -> list[tuple[Event, bool]]:
        """Each event, and whether it is sealed."""
        secret = self.secret_places
        return [(event, place in secret) for place, event in enumerate(self.events)]

    def command_json(self) -> Raw:
        """The command as JSON, which is empty if it is sealed from this reader."""
        return self.command or (self.sealed.command if self.sealed else NOTHING)


def events_of(records: Iterable[Record]) -> tuple[tuple[Event, ...], set[int]]:
    """All their events in order, and the places of the sealed ones."""
    marked = [it for record in records for it in record.marked()]
    sealed = {place for place, (_, is_sealed) in enumerate(marked) if is_sealed}
    return tuple(event for event, _ in marked), sealed


def commands_in(step: Sequence[Record]) -> list[list[Record]]:
    """The interludes that count as coming before an action, and then the action with the rest."""
    first = {it.n: [it] for it in step if it.interlude and it.interlude.first}
    return [*first.values(), [it for it in step if it.n not in first]]
