"""Records, keys, pictures and seat links as the rows of an eventsourcing recorder."""

from contextlib import suppress
from typing import Any

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent
from msgspec import Struct

from ...domain.refusal import Damaged
from .codec import UNREADABLE, Key, Line, encode
from .interface import SeatLink
from .pictures import Picture

Stored = Line | Key | SeatLink | Picture

_TOPICS = {Line: "record", Key: "key", SeatLink: "link", Picture: "picture"}
_KINDS = {topic: kind for kind, topic in _TOPICS.items()}


class StoredItem(Struct, frozen=True, gc=False):
    """What the library calls a domain event: an item and its place in a stream."""

    originator_id: str
    originator_version: int
    item: Stored


def unpack(state: object) -> Line:
    """Any value makes a line, and the chain says later whether it is a sound one."""
    if not isinstance(state, bytes):
        return Line("", b"")
    public, _, sealed = state[32:].partition(b"\n")
    return Line(state[:32].hex(), public, sealed)


def read_row(topic: str, state: bytes) -> Stored:
    if (kind := _KINDS.get(topic)) is Picture:
        return Picture(state)
    if kind:
        with suppress(TypeError, *UNREADABLE):
            return unpack(state) if kind is Line else msgspec.json.decode(state, type=kind)
    raise Damaged(f"A {topic if kind else 'row'} in it cannot be read.")


class RowMapper(Mapper[str]):
    """The stock mapper imports whatever module a row's topic names. This one has a fixed table."""

    def __init__(self) -> None:
        pass

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        item = domain_event.item
        return StoredEvent(
            originator_id=domain_event.originator_id,
            originator_version=domain_event.originator_version,
            topic=_TOPICS[item.__class__],
            state=_pack(item),
        )

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        item = read_row(stored_event.topic, stored_event.state)
        return StoredItem(str(stored_event.originator_id), stored_event.originator_version, item)


def _pack(item: Stored) -> bytes:
    if isinstance(item, Line):
        return b"".join((bytes.fromhex(item.hash), item.public, b"\n", item.sealed))
    return item.data if isinstance(item, Picture) else encode(item)
