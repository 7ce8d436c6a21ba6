"""What the SQLite and PostgreSQL stores share: a game as four streams of an event store."""

import re
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from eventsourcing.persistence import AggregateRecorder, EventStore, IntegrityError
from msgspec import structs

from ...domain.refusal import Damaged, Refused
from .codec import IN_MEMORY, Key, Line
from .interface import LostTheRace, SeatLink
from .pictures import Picture
from .rows import RowMapper, StoredItem, unpack

T = TypeVar("T")

# A page takes a few milliseconds to read, so a writer never waits long for a reader.
_PAGE = 4_000
_MOST_TRIES = 16
_HASH = re.compile("[0-9a-f]{64}")


def _place(hash: str) -> int:
    """A picture's place in its stream is the start of its hash, so it is found with no list."""
    return int(hash[:15], 16)


class DatabaseStore(ABC):
    """The streams hold the game's records, its keys, its pictures and its seats' links."""

    def __init__(self, name: str, suffix: str = "") -> None:
        self.name = name
        self._records, self._keys, self._links = (it + suffix for it in ("game", "keys", "links"))
        self._pictures = f"pictures{suffix}"
        self._events: EventStore[str] | None = None

    @abstractmethod
    def _connect(self) -> AggregateRecorder:
        """Build the recorder by hand, so that no environment variable can redirect it."""

    @abstractmethod
    def home(self) -> str: ...

    @abstractmethod
    def _disconnect(self) -> None: ...

    @abstractmethod
    def _explain(self, error: Exception, doing: str) -> Refused | None:
        """Say what `error` means to a user, if it comes from the database."""

    def lines(self, after: int) -> Iterator[Line]:
        while True:
            page = self._page(after, _PAGE)
            yield from page
            if len(page) < _PAGE:
                return
            after += _PAGE

    def keys(self) -> list[Key]:
        return self._get(self._keys, Key)

    def picture(self, hash: str) -> Picture | None:
        if not _HASH.fullmatch(hash):
            return None
        return next((it for it in self._pictures_at(hash) if it.is_the(hash)), None)

    def append(
        self,
        after: int,
        lines: Sequence[Line],
        keys: Sequence[Key],
        pictures: Sequence[Picture] = (),
    ) -> None:
        # The keys of a new game were made in memory, before it had this home.
        keys = [
            structs.replace(it, home=self.home()) if it.home == IN_MEMORY else it for it in keys
        ]
        # The keys go first, so that a copy which is later cut short still has them.
        rows = [StoredItem(self._keys, key.key, key) for key in keys]
        rows += [StoredItem(self._records, n, line) for n, line in enumerate(lines, after + 1)]
        for it in pictures:
            place = _place(it.hash) + len(self._pictures_at(it.hash))
            rows.append(StoredItem(self._pictures, place, it))
        self._put(rows)

    def links(self) -> list[SeatLink]:
        return self._get(self._links, SeatLink)

    def add_link(self, after: int, link: SeatLink) -> None:
        self._put([StoredItem(self._links, after + 1, link)])

    def close(self) -> None:
        """Let go of the connection. The next call makes a new one."""
        self._events = None
        self._disconnect()

    def _page(self, after: int, limit: int) -> list[Line]:
        """Records need no mapper, because the chain vouches for their bytes."""
        with self._connected("read") as events:
            return list(map(unpack, self._states(events.recorder, after, limit)))

    def _states(self, recorder: AggregateRecorder, after: int, limit: int) -> list[bytes]:
        return [row.state for row in recorder.select_events(self._records, gt=after, limit=limit)]

    def _pictures_at(self, hash: str) -> list[Picture]:
        """A picture that is added again, because it was damaged, stands after the damaged one."""
        at = _place(hash)
        with self._connected("read") as events:
            rows = events.recorder.select_events(self._pictures, gt=at - 1, lte=at + _MOST_TRIES)
        return [Picture(row.state) for row in rows]

    def _get(self, stream: str, kind: type[T]) -> list[T]:
        with self._connected("read") as events:
            rows: list[Any] = list(events.get(stream))
        if not all(isinstance(row.item, kind) for row in rows):
            raise Damaged("A row stands in the wrong stream.")
        return [row.item for row in rows]

    def _put(self, rows: Sequence[Any]) -> None:
        with self._connected("write") as events:
            events.put(rows)

    @contextmanager
    def _connected(self, doing: str) -> Generator[EventStore[str]]:
        try:
            self._events = self._events or EventStore(RowMapper(), self._connect())
            yield self._events
        except IntegrityError:
            raise LostTheRace from None
        except BaseException as error:
            # After a failure the library's pool may keep a lock or half a transaction.
            self.close()
            if isinstance(error, Exception) and (refusal := self._explain(error, doing)):
                raise refusal from None
            raise
