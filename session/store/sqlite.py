"""One game in one SQLite file."""

import sqlite3
import stat
from collections.abc import Generator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple, Self, cast

from eventsourcing.persistence import AggregateRecorder, EventStore, PersistenceError
from eventsourcing.sqlite import SQLiteAggregateRecorder

from ...domain.refusal import BadFile, Damaged, Refused
from .codec import Key, Line
from .database import DatabaseStore
from .file_kinds import not_a_game
from .files import file_errors, new_path
from .interface import Unavailable
from .pictures import Picture
from .sqlite_connection import (
    APPLICATION_ID,
    LOCK_SECONDS,
    PAGE_SIZE,
    TABLE,
    GameFileDatastore,
    has_a_games_tables,
    peek,
)
from .sqlite_journal import check_journals

_NO_ROOM = "Nothing was lost; make room and try again"
_CAUSES = {
    "SQLITE_FULL": f"the disk is full. {_NO_ROOM}",
    "SQLITE_IOERR_WRITE": f"the disk took no more, so it or your quota may be full. {_NO_ROOM}",
    "SQLITE_BUSY": f"another program has kept it locked for {LOCK_SECONDS} seconds",
    "SQLITE_READONLY": "the file is read-only",
    "SQLITE_READONLY_DIRECTORY": "its folder is read-only",
    "SQLITE_READONLY_DBMOVED": "it was moved or deleted while open",
    "SQLITE_READONLY_ROLLBACK": "a command was cut off in it, and it is read-only",
    "SQLITE_CANTOPEN": "you lack permission, or its disk is full",
}
# An entry of the index that is damaged may still be counted, as one of another stream.
_LAST_RECORD_IS_LOST = """
    SELECT (
        SELECT rowid FROM stored_events NOT INDEXED
        WHERE originator_id = 'game' ORDER BY rowid DESC LIMIT 1
    ) > (SELECT max(+rowid) FROM stored_events WHERE originator_id = 'game')
"""


class _Stamp(NamedTuple):
    """It changes whenever the file is written to or another takes its name."""

    inode: int
    size: int
    modified: int
    changed: int


class _Recorder(SQLiteAggregateRecorder):
    def select_states(self, stream: str, after: int, limit: int) -> list[bytes]:
        """Making a `StoredEvent` of each row would take a fifth of the time to open a game."""
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute(
                "SELECT state FROM stored_events WHERE originator_id=? AND originator_version>? "
                "ORDER BY originator_version LIMIT ?",
                [stream, after, limit],
            )
            return [row[0] for row in cursor.fetchall()]


class SqliteStore(DatabaseStore):
    def __init__(self, path: Path, called: Path | None = None) -> None:
        """`called` is the name in messages, if `path` is only the draft of a new game."""
        super().__init__(str(called or path))
        self.path, self._called, self._is_draft = path.absolute(), called or path, bool(called)
        self._datastore: GameFileDatastore | None = None
        self._seen: _Stamp | None = None

    @classmethod
    def open(cls, path: Path) -> Self:
        with file_errors(path, "open"):
            if not path.exists() and Path(f"{path}.radlog").is_file():
                raise BadFile(f"There is no {path}. Did you mean {path}.radlog?")
        store = cls(path)
        with store._connected("open"):
            return store

    @classmethod
    def create(
        cls,
        path: Path,
        lines: Sequence[Line],
        keys: Sequence[Key],
        pictures: Sequence[Picture] = (),
    ) -> Self:
        with new_path(path) as draft, closing(cls(draft, path)) as store:
            # The old game, under whatever name it has now, may still need its journal.
            for left in (Path(f"{path}-journal"), Path(f"{path}-wal")):
                if left.exists():
                    raise BadFile(f"{left} is left from a game of that name. Choose another name.")
            store.append(0, lines, keys, pictures)
        return cls(path)

    def home(self) -> str:
        """A file keeps its number when it is renamed, and a copy gets another."""
        now = self._stamp()
        return f"file {now and now.inode}"

    def append(
        self,
        after: int,
        lines: Sequence[Line],
        keys: Sequence[Key],
        pictures: Sequence[Picture] = (),
    ) -> None:
        super().append(after, lines, keys, pictures)
        # Our own write is no reason to check the file again.
        if (now := self._stamp()) and self._seen and now.inode == self._seen.inode:
            self._seen = now

    @contextmanager
    def _connected(self, doing: str) -> Generator[EventStore[str]]:
        # SQLite would go on with a deleted file, or with its cached pages of an overwritten one.
        if (now := self._stamp()) != self._seen and not self._is_draft:
            self.close()
            self._seen = now
        with super()._connected(doing) as events:
            yield events

    def _stamp(self) -> _Stamp | None:
        try:
            found = self.path.stat()
        except (OSError, ValueError):
            return None
        return _Stamp(found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)

    def _connect(self) -> SQLiteAggregateRecorder:
        if self._is_draft:
            self._datastore = GameFileDatastore(self.path, "rw")
            _lay_out(self._datastore)
            return _Recorder(self._datastore)
        with file_errors(self._called, "open"):
            found = self.path.stat()
            if not stat.S_ISREG(found.st_mode):
                raise BadFile(
                    f"{self.name} is {'a folder, ' if self.path.is_dir() else ''}not a game file."
                )
            if not found.st_size:
                raise BadFile(f"{self.name} is empty.")
            self._check_owner()
            check_journals(self.path)
            # A file that is marked read-only is so even for the administrator.
            self._datastore = GameFileDatastore(self.path, "rw" if found.st_mode & 0o222 else "ro")
            _check_layout(self._datastore, self.path)
        return _Recorder(self._datastore)

    def _states(self, recorder: AggregateRecorder, after: int, limit: int) -> list[bytes]:
        return cast(_Recorder, recorder).select_states(self._records, after, limit)

    def _disconnect(self) -> None:
        if self._datastore:
            self._datastore.close()

    def _check_owner(self) -> None:
        """Opening another program's database could replay its journal, so only peek at first."""
        with peek(self.path) as file:
            # With this on, SQLite lets a file pass that is cut short or being written.
            file.execute("PRAGMA writable_schema=ON")
            (owner,) = file.execute("PRAGMA application_id").fetchone()
        if owner != APPLICATION_ID:
            raise not_a_game(self.path, self.name)

    def _explain(self, error: Exception, doing: str) -> Refused | None:
        # SQLite quotes a damaged schema in its error, which then cannot be decoded.
        if not isinstance(error, PersistenceError | sqlite3.Error | UnicodeDecodeError):
            return None
        code: str = getattr(error.__cause__ or error, "sqlite_errorname", "SQLITE_CORRUPT")
        if code == "SQLITE_NOTADB":
            return not_a_game(self.path, self.name)
        if code.startswith("SQLITE_CORRUPT"):
            return Damaged("The file is cut short or damaged.")
        return Unavailable(f"Cannot {doing} {self.name}: {_CAUSES.get(code, error)}.")


def _lay_out(datastore: GameFileDatastore) -> None:
    with datastore.get_connection(commit=True) as connection:
        for statement in (
            f"PRAGMA page_size={PAGE_SIZE}",
            # A draft that is cut off is thrown away, so it needs no journal on the disk.
            "PRAGMA journal_mode=MEMORY",
            f"PRAGMA application_id={APPLICATION_ID}",
            TABLE,
        ):
            connection.cursor().execute(statement)


def _check_layout(datastore: GameFileDatastore, path: Path) -> None:
    with datastore.transaction(commit=False) as transaction, transaction as cursor:

        def ask(query: str) -> int:
            return cursor.execute(query).fetchone()[0]

        if not has_a_games_tables(cursor):
            raise Damaged("Its tables are not those of a game.")
        if path.stat().st_size % PAGE_SIZE:
            raise Damaged("The file is cut short.")
        # Rows are found through the index, and the chain cannot show that its end is missing.
        count = "SELECT count(*) FROM stored_events"
        indexed = ask(f"{count} WHERE originator_id IN ('game', 'keys', 'links', 'pictures')")
        # No row is ever deleted, so the last one's number usually saves counting them all.
        last = ask("SELECT max(rowid) FROM stored_events")
        uncounted = indexed != last and indexed != ask(f"{count} NOT INDEXED")
        if uncounted or ask(_LAST_RECORD_IS_LOST):
            raise Damaged("Its index of records is broken.")
