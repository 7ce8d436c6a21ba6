"""Where lines and keys are kept. The only module that imports eventsourcing."""

import sqlite3
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

import msgspec
from eventsourcing import persistence
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore
from msgspec import Struct

from ..domain.refusal import BadFile, Damaged
from .codec import Key, Line, Link, encode
from .files import file_errors, new_file

_RECORDS, _KEYS, _LINKS = "game", "keys", "links"
_PAGE = 5_000


class LostTheRace(Exception):
    """Another writer took that place in the log first."""


class Store(Protocol):
    def lines(self, after: int) -> Iterator[Line]: ...

    def keys(self) -> list[Key]: ...

    def append(self, after: int, lines: Sequence[Line], keys: Sequence[Key]) -> None:
        """All or nothing, and only if `after` is still the last record."""

    def links(self) -> list[Link]: ...

    def add_link(self, after: int, link: Link) -> None:
        """Only if there are still `after` links."""

    def close(self) -> None: ...


class MemoryStore:
    """A game with no file, or an export, which may be read but not played."""

    def __init__(self, lines: Sequence[Line] = (), keys: Sequence[Key] = (), frozen: str = ""):
        self._lines, self._keys, self._frozen = list(lines), list(keys), frozen
        self._links: list[Link] = []

    def lines(self, after: int) -> Iterator[Line]:
        return iter(self._lines[after:])

    def keys(self) -> list[Key]:
        return list(self._keys)

    def append(self, after: int, lines: Sequence[Line], keys: Sequence[Key]) -> None:
        if self._frozen:
            raise BadFile(self._frozen)
        if after != len(self._lines):
            raise LostTheRace
        self._lines += lines
        self._keys += keys

    def links(self) -> list[Link]:
        return list(self._links)

    def add_link(self, after: int, link: Link) -> None:
        self._links.append(link)

    def close(self) -> None:
        pass


class _Row(Struct, frozen=True, gc=False):
    originator_id: str
    originator_version: int
    item: Any


class _Mapper(persistence.Mapper[str]):
    """The stock mapper imports whatever module a row names. This one has a fixed table."""

    def __init__(self) -> None:
        self._topics = {Line: "record.1", Key: "key.1", Link: "link.1"}
        self._decoders = {
            topic: msgspec.json.Decoder(kind).decode for kind, topic in self._topics.items()
        }

    def to_stored_event(self, domain_event: Any) -> persistence.StoredEvent:
        return persistence.StoredEvent(
            originator_id=domain_event.originator_id,
            originator_version=domain_event.originator_version,
            topic=self._topics[domain_event.item.__class__],
            state=encode(domain_event.item),
        )

    def to_domain_event(self, stored_event: persistence.StoredEvent) -> Any:
        n = stored_event.originator_version
        try:
            item = self._decoders[stored_event.topic](stored_event.state)
        except (KeyError, TypeError, ValueError, RecursionError, msgspec.MsgspecError):
            raise Damaged(f"Record {n} cannot be read.", n) from None
        return _Row(str(stored_event.originator_id), n, item)


class SqliteStore:
    """One game in one file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        # mode=rw: a missing file is not created.
        uri = f"{path.absolute().as_uri()}?mode=rw"
        self._datastore = SQLiteDatastore(uri, originator_id_type="text")
        # Skips the switch to WAL, so that between commands the one file is the whole game.
        self._datastore.pool.is_journal_mode_wal = True
        self._recorder = SQLiteApplicationRecorder(self._datastore)
        self._events: Any = persistence.EventStore(_Mapper(), self._recorder)

    @classmethod
    def open(cls, path: Path) -> "SqliteStore":
        with file_errors(path, "open"):
            if not path.stat().st_size:
                raise BadFile(f"{path} is empty.")
        return cls(path)

    @classmethod
    def create(cls, path: Path, lines: Sequence[Line], keys: Sequence[Key]) -> "SqliteStore":
        with new_file(path) as file:
            # Closing a descriptor later would drop SQLite's locks on the file.
            file.close()
            store = cls(path)
            try:
                with store._errors("write"):
                    store._recorder.create_table()
                store.append(0, lines, keys)
            except BaseException:
                store.close()
                raise
        return store

    def lines(self, after: int) -> Iterator[Line]:
        page = 1
        while True:
            with self._errors("read"):
                rows = self._events.get(_RECORDS, gt=after, limit=page)
            read = 0
            for row in rows:
                read, after = read + 1, row.originator_version
                yield row.item
            if read < page:
                return
            page = _PAGE

    def keys(self) -> list[Key]:
        with self._errors("read"):
            return [row.item for row in self._events.get(_KEYS)]

    def append(self, after: int, lines: Sequence[Line], keys: Sequence[Key]) -> None:
        rows = [_Row(_RECORDS, n, line) for n, line in enumerate(lines, after + 1)]
        rows += [_Row(_KEYS, key.key, key) for key in keys]
        with self._errors("write"):
            self._events.put(rows)

    def links(self) -> list[Link]:
        with self._errors("read"):
            return [row.item for row in self._events.get(_LINKS)]

    def add_link(self, after: int, link: Link) -> None:
        with self._errors("write"):
            self._events.put([_Row(_LINKS, after + 1, link)])

    def close(self) -> None:
        self._datastore.close()

    @contextmanager
    def _errors(self, doing: str) -> Generator[None]:
        try:
            yield
        except persistence.IntegrityError:
            raise LostTheRace from None
        except (persistence.PersistenceError, sqlite3.Error) as error:
            if "no such table" in str(error) or "not a database" in str(error):
                raise BadFile(f"{self._path} is not a radlog game.") from None
            raise BadFile(f"Cannot {doing} {self._path}: {error}.") from None
