"""One game in one SQLite file."""

import sqlite3
import stat
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Final, Self

from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore

from ...domain.refusal import BadFile, Damaged, Refused
from .codec import Key, Line
from .files import file_errors, new_path
from .rows import RowStore, unpack

PAGE_SIZE: Final = 16_384
"""Records are several hundred bytes each, so smaller pages would stand a tenth empty."""

LOCK_SECONDS = 30
_APPLICATION_ID = int.from_bytes(b"RADL")
# The recorder's own table, spelled out because a stranger's file is held against it.
_TABLE = (
    "CREATE TABLE stored_events (originator_id TEXT, originator_version INTEGER, topic TEXT, "
    "state BLOB, PRIMARY KEY (originator_id, originator_version))"
)
_SETTINGS = (
    # A commit is on the disk, and its journal gone for good, before a command is acknowledged.
    "synchronous=EXTRA",
    "fullfsync=ON",
    # The file may be a stranger's.
    "trusted_schema=OFF",
    "cell_size_check=ON",
    # Pages are read once and in order, so a larger cache would only crowd the processor's.
    "cache_size=16",
)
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


class SqliteStore(RowStore):
    def __init__(self, path: Path, called: Path | None = None) -> None:
        super().__init__()
        self._path, self._called = path.absolute(), called or path
        self._datastore = self._new_datastore("rw")

    @classmethod
    def open(cls, path: Path) -> Self:
        with file_errors(path, "open"):
            if not path.exists() and Path(f"{path}.radlog").is_file():
                raise BadFile(f"There is no {path}. Did you mean {path}.radlog?")
            found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise BadFile(f"{path} is {'a folder, ' * path.is_dir()}not a game file.")
        if not found.st_size:
            raise BadFile(f"{path} is empty.")
        store = cls(path)
        store._check_owner()
        store._check_layout()
        return store

    @classmethod
    def create(cls, path: Path, lines: Sequence[Line], keys: Sequence[Key]) -> Self:
        with new_path(path) as draft, closing(cls(draft, path)) as store:
            # SQLite would play an old game's journal into the new file.
            for left in (Path(f"{path}-journal"), Path(f"{path}-wal")):
                if left.exists():
                    raise BadFile(f"{left} is left from a game of that name. Choose another name.")
            with store._connected("write"), store._datastore.get_connection(commit=True) as held:
                for statement in (
                    f"PRAGMA page_size={PAGE_SIZE}",
                    "PRAGMA journal_mode=MEMORY",
                    f"PRAGMA application_id={_APPLICATION_ID}",
                    _TABLE,
                ):
                    held.cursor().execute(statement)
            store.append(0, lines, keys)
        return cls(path)

    def _check_owner(self) -> None:
        """Opening a database in earnest may replay its journal, so first take a mere look."""
        try:
            uri = f"{self._path.as_uri()}?mode=ro&immutable=1"
            with closing(sqlite3.connect(uri, uri=True)) as look:
                # With this on, SQLite lets a file pass that is cut short or being written.
                look.execute("PRAGMA writable_schema=ON")
                (owner,) = look.execute("PRAGMA application_id").fetchone()
                (tables,) = look.execute("PRAGMA schema_version").fetchone()
        except sqlite3.Error as error:
            raise self._explain(error, "open") or error from None
        if owner != _APPLICATION_ID:
            whose = ": it is another program's database" if tables else ""
            raise BadFile(f"{self._called} is not a radlog game{whose}.")

    def _check_layout(self) -> None:
        with self._connected("open"), self._datastore.transaction(commit=False) as cursor:

            def ask(query: str) -> list[object]:
                cursor.execute(query)
                return [row[0] for row in cursor.fetchall()]

            # A view or a trigger would be a stranger's code, run by us.
            if ask("SELECT sql FROM sqlite_master WHERE sql NOT NULL") != [_TABLE]:
                raise Damaged("Its tables are not those of a game.")
            if self._path.stat().st_size % PAGE_SIZE:
                raise Damaged("The file is cut short.")
            # Rows are found through the index, and no chain shows that its end is missing.
            count = "SELECT count(*) FROM stored_events"
            indexed = ask(f"{count} WHERE originator_id IN ('game', 'keys', 'links')")
            # We delete no row, so the last one's number as a rule spares us counting them all.
            last = ask("SELECT max(rowid) FROM stored_events")
            if indexed != last and indexed != ask(f"{count} NOT INDEXED"):
                raise Damaged("Its index of records is broken.")

    def _new_datastore(self, mode: str) -> SQLiteDatastore:
        datastore = SQLiteDatastore(
            f"{self._path.as_uri()}?mode={mode}",
            originator_id_type="text",
            lock_timeout=LOCK_SECONDS,
            pool_size=1,
            max_overflow=0,
        )
        # Skips the switch to WAL, so that between commands the one file is the whole game.
        datastore.pool.is_journal_mode_wal = True
        return datastore

    def _connect(self) -> SQLiteAggregateRecorder:
        with file_errors(self._called, "open"):
            # A file marked read-only is so even for the administrator. Neither mode creates one.
            mode = "rw" if self._path.stat().st_mode & 0o222 else "ro"
        self._datastore = self._new_datastore(mode)
        with self._datastore.get_connection(commit=False) as held:
            for setting in _SETTINGS:
                held.cursor().execute(f"PRAGMA {setting}")
        return SQLiteAggregateRecorder(self._datastore)

    def _disconnect(self) -> None:
        self._datastore.close()

    def _page(self, after: int, limit: int) -> list[Line]:
        """Past the recorder, whose two objects per row would take a sixth of the time to open."""
        with self._connected("read"), self._datastore.get_connection(commit=False) as held:
            cursor = held.cursor().sqlite_cursor
            cursor.row_factory = None
            cursor.execute(
                "SELECT CAST(ifnull(state, '') AS BLOB) FROM stored_events WHERE originator_id = ? "
                "AND originator_version > ? ORDER BY originator_version LIMIT ?",
                (self._records, after, limit),
            )
            return [unpack(state) for (state,) in cursor]

    def _explain(self, error: Exception, doing: str) -> Refused | None:
        # SQLite quotes a damaged schema in its error, which is then no text.
        if not isinstance(error, PersistenceError | sqlite3.Error | UnicodeDecodeError):
            return None
        code: str = getattr(error.__cause__ or error, "sqlite_errorname", "SQLITE_CORRUPT")
        if code == "SQLITE_NOTADB":
            return BadFile(f"{self._called} is not a radlog game. An export's name ends in .jsonl.")
        if code.startswith("SQLITE_CORRUPT"):
            return Damaged("The file is cut short or damaged.")
        return BadFile(f"Cannot {doing} {self._called}: {_CAUSES.get(code, error)}.")
