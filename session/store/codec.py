"""Records as bytes, and the hash chain over them. docs/format.md is the specification."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from hashlib import sha256
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar, cast

import msgspec
from msgspec import Meta, Raw, Struct

from ...domain.commands import Command
from ...domain.common.live_table import NO_FACES, GivenFaces
from ...domain.common.outside_undo import EVERYBODY, Audience
from ...domain.common.register import GameCreated
from ...domain.dice import Source
from ...domain.events import Event, unsealed
from ...domain.refusal import Damaged, NotUnderstood, PastLimit
from ...domain.ruleset import Ruleset, union
from ...projections.records import NOTHING, Kind, Record, Sealed
from .upcasting import Written, current_format, require_known, steps_for, upcast

UNREADABLE = (ValueError, OverflowError, RecursionError, msgspec.MsgspecError)
"""What decoding a stranger's bytes may raise."""

RECORD_BYTES = 8_000_000
IN_MEMORY = "memory"
"""The home of a key that has no file yet."""
_YEAR_3000 = 32_503_680_000_000

E = TypeVar("E")


class Line(Struct, frozen=True, gc=False):
    """A record as stored and exported. Its two parts keep their exact bytes, which are hashed."""

    hash: str
    public: bytes
    sealed: bytes = b""


class Key(Struct, frozen=True, omit_defaults=True):
    """An unrevealed key. These are kept apart from the records."""

    key: int
    secret: str
    seed: str | None = None
    home: str = ""
    """The `Store.home` that it was made for. A copy's keys have none."""


class Draft(NamedTuple):
    """A record that has yet to be numbered and chained."""

    kind: Kind
    command: Command | None
    events: Sequence[Event]
    sealed: Sequence[int] = ()
    secret_command: bool = False
    given_faces: GivenFaces = NO_FACES
    to: int | None = None
    first_played: int | None = None
    audience: Audience = ()
    """If it has one, the command and every event go into the sealed part."""
    picture: bytes = b""
    """That of its page, which is stored beside it."""


class PublicPart(Struct, Generic[E], gc=False, omit_defaults=True, kw_only=True):
    n: int
    id: str
    seat: str
    time: Annotated[int, Meta(ge=0, lt=_YEAR_3000)]
    format: int = 1
    revision: int = 0
    rules_version: int | None = None
    kind: Kind = "action"
    to: int | None = None
    first_played: int | None = None
    command: Raw = NOTHING
    events: tuple[E, ...] = ()
    seal: str = ""


class SealedPart(Struct, Generic[E], gc=False, omit_defaults=True):
    salt: str
    at: tuple[int, ...] = ()
    events: tuple[E, ...] = ()
    command: Raw = NOTHING
    faces: tuple[int, ...] = ()
    source: Source = "hand"
    audience: Audience = ()

    def among(self, public: tuple[E, ...]) -> tuple[E, ...]:
        """All of the record's events, in order."""
        if len(self.at) != len(self.events):
            raise ValueError("its sealed events and their places differ in number")
        events = list(public)
        for i, place in enumerate(self.at):
            events.insert(place, self.events[i])
        return tuple(events)


class _Numbered(Struct):
    n: int


class _Opening(Struct):
    """Every version of the format will share this much of a first record."""

    events: list[Raw]


class _Versioned(Struct):
    type: Literal["GameCreated"]
    format: int


encode = msgspec.json.Encoder().encode


def chain(previous: str, public: bytes) -> str:
    digest = sha256(previous.encode())
    digest.update(public)
    return digest.hexdigest()


def write_line(
    draft: Draft, n: int, id: str, seat: str, time: int, previous: str, rules: Ruleset
) -> Line:
    if draft.audience:
        draft = draft._replace(sealed=range(len(draft.events)), secret_command=True)
    try:
        command = Raw(encode(draft.command)) if draft.command else NOTHING
        sealed = b""
        # Given faces are sealed, as some may have gone to a secret roll.
        if (
            draft.sealed
            or draft.secret_command
            or draft.given_faces.faces
            or draft.given_faces.source != "hand"
        ):
            secret = SealedPart(
                secrets.token_hex(16),
                tuple(draft.sealed),
                tuple(draft.events[place] for place in draft.sealed),
                command if draft.secret_command else NOTHING,
                draft.given_faces.faces,
                draft.given_faces.source,
                draft.audience,
            )
            sealed = encode(secret)
        public = encode(
            PublicPart(
                n=n,
                id=id,
                seat=seat,
                time=time,
                format=current_format(),
                revision=len(rules.upcasts),
                rules_version=rules.version,
                kind=draft.kind,
                to=draft.to,
                first_played=draft.first_played,
                command=NOTHING if draft.secret_command else command,
                events=tuple(unsealed(draft.events, draft.sealed)),
                seal=sha256(sealed).hexdigest() if sealed else "",
            )
        )
    except UnicodeEncodeError:
        raise NotUnderstood("The text holds bytes that are not valid UTF-8.") from None
    if len(public) + len(sealed) > RECORD_BYTES:
        raise PastLimit(f"That is too much at once: a record holds {RECORD_BYTES:,} bytes.")
    return Line(chain(previous, public), public, sealed)


def read_created(first: Line) -> GameCreated:
    """The first event, which says how to read the rest."""
    try:
        opening = msgspec.json.decode(first.public, type=_Opening).events[0]
        require_known(msgspec.json.decode(opening, type=_Versioned).format)
        created = msgspec.json.decode(opening, type=GameCreated)
    except (IndexError, *UNREADABLE):
        raise Damaged("Record 1 is not the beginning of a game.", 1) from None
    if chain("", first.public) != first.hash:
        raise Damaged(_broken(first, 1), 1)
    return created


class ChainReader:
    """It turns lines into records, checking each against the chain."""

    def __init__(self, rules: Ruleset) -> None:
        public, sealed = (cast(Any, part)[union(rules.events)] for part in (PublicPart, SealedPart))
        self._public: Callable[[bytes], PublicPart[Event]] = msgspec.json.Decoder(public).decode
        self._sealed: Callable[[bytes], SealedPart[Event]] = msgspec.json.Decoder(sealed).decode
        self._rules = rules

    def read(self, lines: Iterable[Line], n: int, head: str) -> Iterator[Record]:
        """The records that follow record `n`, whose hash is `head`."""
        decode, format, revision = self._public, current_format(), len(self._rules.upcasts)
        steps_from = cache(partial(steps_for, rules=self._rules))
        for line in lines:
            n += 1
            if (head := chain(head, line.public)) != line.hash:
                raise Damaged(_broken(line, n), n)
            hidden, sealed = line.sealed, None
            try:
                try:
                    public = decode(line.public)
                except msgspec.ValidationError:
                    public = None
                if public is None or public.format != format or public.revision != revision:
                    then = public or msgspec.json.decode(line.public, type=Written)
                    due = steps_from(then.format, then.revision)
                    steps = [step for needed, step in due if needed in line.public]
                    if steps or public is None:
                        public, hidden = decode(upcast(line.public, steps)), upcast(hidden, steps)
                events, command, audience = public.events, public.command, ()
                if hidden:
                    if sha256(line.sealed).hexdigest() != public.seal:
                        raise Damaged(f"The sealed part of record {n} has been altered.", n)
                    secret = self._sealed(hidden)
                    events = secret.among(events)
                    if (audience := secret.audience) and (public.kind != "aside" or public.events):
                        raise ValueError("only a wholly sealed aside has an audience")
                    if audience == EVERYBODY:
                        command = secret.command
                    else:
                        sealed = Sealed(secret.at, secret.command, secret.faces, secret.source)
            except (LookupError, TypeError, AttributeError, *UNREADABLE) as error:
                raise Damaged(f"Record {n} cannot be read: {error}.", n) from None
            if public.n != n:
                raise Damaged(f"Record {n} is missing: record {public.n} stands in its place.", n)
            yield Record(
                n,
                public.id,
                public.seat,
                public.time,
                public.kind,
                public.to,
                # It is copied, or it would keep all the record's bytes in memory.
                command.copy(),
                events,
                head,
                public.seal != "",
                sealed,
                public.format,
                public.rules_version,
                public.first_played or n,
                audience,
            )


reader = cache(ChainReader)


def number_of(line: Line) -> int:
    """The number that a line claims, or 0."""
    try:
        return msgspec.json.decode(line.public, type=_Numbered, strict=False).n
    except UNREADABLE:
        return 0


def _broken(line: Line, n: int) -> str:
    if (found := number_of(line) or n) != n:
        return f"Record {n} is missing or out of order: record {found} stands in its place."
    return f"Record {n} has been altered: it does not match its hash."
