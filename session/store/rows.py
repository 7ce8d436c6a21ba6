"""Lines and keys as the rows of an eventsourcing recorder, on whichever database."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any

import msgspec
from eventsourcing import persistence
from msgspec import Struct

from ...domain.refusal import Damaged, Refused
from .codec import UNREADABLE, Key, Line, encode
from .interface import LostTheRace, SeatLink

# A few milliseconds' worth, so that a writer does not wait long on a reader.
_PAGE = 4_000
_TOPICS = {Line: "record", Key: "key", SeatLink: "link"}

Item = Line | Key | SeatLink


def pack(line: Line) -> bytes:
    return b"".join((bytes.fromhex(line.hash), line.public, b"\n", line.sealed))


def unpack(state: bytes) -> Line:
    """Any bytes make a line. Whether it is a sound one is for the chain to say."""
    public, _, sealed = state[32:].partition(b"\n")
    return Line(state[:32].hex(), public, sealed)


def read_row(topic: str, state: bytes) -> Item:
    """The stock mapper imports whatever module a row's topic names. This has a fixed table."""
    kind = next((kind for kind, known in _TOPICS.items() if known == topic), None)
    if kind:
        with suppress(TypeError, *UNREADABLE):
            return unpack(state) if kind is Line else msgspec.json.decode(state, type=kind)
    raise Damaged(f"A {topic if kind else 'row'} in it cannot be read.")


class _Row(Struct, frozen=True, gc=False):
    originator_id: str
    originator_version: int
    item: Item


class _Mapper(persistence.Mapper[str]):
    def __init__(self) -> None:
        pass

    def to_stored_event(self, domain_event: Any) -> persistence.StoredEvent:
        item = domain_event.item
        return persistence.StoredEvent(
            originator_id=domain_event.originator_id,
            originator_version=domain_event.originator_version,
            topic=_TOPICS[item.__class__],
            state=pack(item) if isinstance(item, Line) else encode(item),
        )

    def to_domain_event(self, stored_event: persistence.StoredEvent) -> Any:
        n = stored_event.originator_version
        item = read_row(stored_event.topic, stored_event.state)
        return _Row(str(stored_event.originator_id), n, item)


class RowStore(ABC):
    """A game is three streams: its records, its keys and its seats' links."""

    def __init__(self, game: str = "") -> None:
        self._records, self._keys, self._links = (it + game for it in ("game", "keys", "links"))
        self._events: Any = None

    @abstractmethod
    def _connect(self) -> persistence.AggregateRecorder:
        """Recorders are built by hand, so no environment variable can redirect them."""

    @abstractmethod
    def _disconnect(self) -> None: ...

    @abstractmethod
    def _explain(self, error: Exception, doing: str) -> Refused | None:
        """What a database's error means, if that is what `error` is."""

    def lines(self, after: int) -> Iterator[Line]:
        return chain.from_iterable(self._pages(after))

    def keys(self) -> list[Key]:
        return self._get(self._keys, Key)

    def append(self, after: int, lines: Sequence[Line], keys: Sequence[Key]) -> None:
        # Keys first, so that a copy which is later cut short still has them.
        rows = [_Row(self._keys, key.key, key) for key in keys]
        rows += [_Row(self._records, n, line) for n, line in enumerate(lines, after + 1)]
        with self._connected("write"):
            self._events.put(rows)

    def links(self) -> list[SeatLink]:
        return self._get(self._links, SeatLink)

    def add_link(self, after: int, link: SeatLink) -> None:
        with self._connected("write"):
            self._events.put([_Row(self._links, after + 1, link)])

    def close(self) -> None:
        self._events = None
        self._disconnect()

    def _pages(self, after: int) -> Iterator[list[Line]]:
        while True:
            page = self._page(after, _PAGE)
            yield page
            if len(page) < _PAGE:
                return
            after += _PAGE

    def _page(self, after: int, limit: int) -> list[Line]:
        return self._get(self._records, Line, gt=after, limit=limit)

    def _get(self, stream: str, kind: type, **which: int) -> list[Any]:
        with self._connected("read"):
            items = [row.item for row in self._events.get(stream, **which)]
        if not all(isinstance(item, kind) for item in items):
            raise Damaged("A row stands in the wrong stream.")
        return items

    @contextmanager
    def _connected(self, doing: str) -> Generator[None]:
        try:
            self._events = self._events or persistence.EventStore(_Mapper(), self._connect())
            yield
        except persistence.IntegrityError:
            raise LostTheRace from None
        except BaseException as error:
            # After a failure the library's pool may keep a lock or half a transaction.
            self.close()
            if isinstance(error, Exception) and (refusal := self._explain(error, doing)):
                raise refusal from None
            raise
