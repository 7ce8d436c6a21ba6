"""Connections to a game file: durable, wary of a stranger's file, and never in WAL mode."""

import os
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import PurePath
from typing import Final
from urllib.parse import quote

from eventsourcing.sqlite import SQLiteConnection, SQLiteConnectionPool, SQLiteDatastore

PAGE_SIZE: Final = 16_384
"""Records are several hundred bytes each, so smaller pages would stand a tenth empty."""

LOCK_SECONDS = 30
APPLICATION_ID: Final = int.from_bytes(b"RADL")
TABLE: Final = (
    "CREATE TABLE stored_events (originator_id TEXT, originator_version INTEGER, topic TEXT, "
    "state BLOB, PRIMARY KEY (originator_id, originator_version))"
)
"""The recorder's own table is spelled out here, because a stranger's file is held against it."""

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


def connect(path: PurePath, mode: str) -> sqlite3.Connection:
    """Open an existing file. `mode` is `rw` or `ro`, and neither creates one."""
    # Even slashes are escaped, or SQLite would take the server of \\nas\games for a host.
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"
    connection = sqlite3.connect(
        uri, LOCK_SECONDS, uri=True, check_same_thread=False, isolation_level=None
    )
    # A damaged row must reach the chain's check, which can say what record it is.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    return connection


def peek(path: PurePath) -> closing[sqlite3.Connection]:
    """Open the file just as it lies, with no lock and no regard for a journal."""
    return closing(connect(path, "ro&immutable=1"))


def has_a_games_tables(connection: sqlite3.Connection | sqlite3.Cursor) -> bool:
    """A view or a trigger would be a stranger's code, run by us."""
    found = connection.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")
    return [row[0] for row in found] == [TABLE]


class GameFileDatastore(SQLiteDatastore):
    def __init__(self, path: PurePath, mode: str) -> None:
        super().__init__(str(path), originator_id_type="text")
        self.pool = _RollbackJournalPool(path, mode)


class _RollbackJournalPool(SQLiteConnectionPool):
    """The stock pool switches a file to WAL, and then the one file is not the whole game."""

    def __init__(self, path: PurePath, mode: str) -> None:
        super().__init__(db_name=str(path), pool_size=1, max_overflow=0)
        self._path, self._mode = path, mode

    def _create_connection(self) -> SQLiteConnection:
        """This is the method that the library asks a pool's subclass to write."""
        connection = connect(self._path, self._mode)
        try:
            for setting in _SETTINGS:
                connection.execute(f"PRAGMA {setting}")
        except BaseException:
            connection.close()
            raise
        connection.row_factory = sqlite3.Row
        return SQLiteConnection(connection, max_age=None)
