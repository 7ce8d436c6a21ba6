"""Many games in one PostgreSQL database. Needs `radlog[postgres]`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Self, cast
from urllib.parse import unquote

import psycopg
from eventsourcing.persistence import PersistenceError
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import PoolTimeout

from ...domain.refusal import BadFile, Damaged, Refused
from ...domain.text.names import tidy
from .codec import Key, Line
from .interface import LostTheRace
from .rows import Item, RowStore, read_row

# With no second @, no part of a password can be taken for a host and quoted in an error.
_URL = re.compile(r"\w+://((?:[^@/?#]*@)?[^@/?#]*/[^@/?#]+)/([^@/?#]+)(\?[^@#]*)?")
_FORM = (
    "A game on PostgreSQL is named postgresql://USER@HOST/DATABASE/GAME. "
    "In a password, write @ / ? # % as %40 %2F %3F %23 %25."
)
_SET_UP_LOCK = int.from_bytes(b"RADL")
# The recorder tries ten times, so a command outlasts about half a minute without a server.
_WAIT_SECONDS = 3


class PostgresStore(RowStore):
    def __init__(self, url: str) -> None:
        found = _URL.fullmatch(url)
        if not found:
            raise BadFile(_FORM)
        try:
            given = conninfo_to_dict(f"postgresql://{found[1]}{found[3] or ''}")
        except (psycopg.Error, UnicodeError):
            raise BadFile(_FORM) from None
        game = tidy(unquote(found[2]))
        super().__init__(f"/{game}")
        self._settings: dict[str, Any] = {"connect_timeout": 10, **given}
        self._called = f"the game {game!r} in the database {given.get('dbname')!r}"
        self._datastore: PostgresDatastore | None = None
        self._recorder: PostgresAggregateRecorder
        self._creating = False

    @classmethod
    def open(cls, url: str) -> Self:
        store = cls(url)
        if not store._exists():
            store.close()
            raise BadFile(f"Cannot open {store._called}: there is no such game.")
        return store

    @classmethod
    def create(cls, url: str, lines: Sequence[Line], keys: Sequence[Key]) -> Self:
        store = cls(url)
        store._creating = True
        with suppress(LostTheRace):
            if not store._exists():
                store.append(0, lines, keys)
                return store
        store.close()
        raise BadFile(f"Cannot create {store._called}: it exists, and radlog never overwrites one.")

    def append(self, after: int, lines: Sequence[Line], keys: Sequence[Key]) -> None:
        try:
            super().append(after, lines, keys)
        except LostTheRace:
            # If the server's answer is lost, the recorder tries again and meets its own rows.
            if self._page(after + len(lines) - 1, 1) != [lines[-1]]:
                raise

    def salvage(self) -> Iterator[Item]:
        """Every row that can still be read."""
        with self._connected("read"):
            streams = [self._recorder.select_events(it) for it in (self._records, self._keys)]
        for row in (row for stream in streams for row in stream):
            with suppress(Damaged):
                yield read_row(row.topic, row.state)

    def _exists(self) -> bool:
        with self._connected("open"):
            return bool(self._recorder.select_events(self._records, limit=1))

    def _connect(self) -> PostgresAggregateRecorder:
        # Asked directly, the server says what is wrong; the pool would only time out.
        with psycopg.connect(**self._settings, autocommit=True) as direct:
            datastore = self._datastore = PostgresDatastore(
                *[""] * 5, schema="radlog", originator_id_type="text", connect_timeout=_WAIT_SECONDS
            )
            # The datastore takes five settings, and a URL may hold any, such as sslmode.
            settings = cast(dict[str, Any], datastore.pool.kwargs)
            datastore.pool.kwargs = {"row_factory": settings["row_factory"], **self._settings}
            if self._creating:
                direct.execute("SELECT pg_advisory_lock(%s)", [_SET_UP_LOCK])
            table, schema = direct.execute(
                "SELECT to_regclass('radlog.games'), to_regnamespace('radlog')"
            ).fetchall()[0]
            if not (table or self._creating):
                raise BadFile(f"Cannot open {self._called}: that database holds no radlog games.")
            # Unlike the application recorder, this one takes no lock that all games would share.
            self._recorder = PostgresAggregateRecorder(datastore, events_table_name="games")
            if not schema:
                direct.execute("CREATE SCHEMA radlog")
            if not table:
                self._recorder.create_table()
        self._creating = False
        return self._recorder

    def _disconnect(self) -> None:
        if self._datastore:
            self._datastore.close()

    def _explain(self, error: Exception, doing: str) -> Refused | None:
        if not isinstance(error, PersistenceError | psycopg.Error):
            return None
        cause = str(error).partition("\n")[0].rstrip(".")
        if isinstance(error.__cause__, PoolTimeout):
            cause = "the server does not answer"
        cut_off = doing == "write" and isinstance(error.__cause__, psycopg.OperationalError)
        unsure = " The command is whole or absent: the timeline will show which." * cut_off
        return BadFile(f"Cannot {doing} {self._called}: {cause}.{unsure}")
