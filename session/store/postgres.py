"""Many games in one PostgreSQL database. This needs `radlog[postgres]`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Self
from urllib.parse import unquote

import psycopg
from eventsourcing.persistence import PersistenceError
from eventsourcing.postgres import PostgresAggregateRecorder
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import PoolTimeout

from ...domain.refusal import BadFile, Damaged, Refused
from ...domain.text.names import tidy
from .codec import Key, Line
from .database import DatabaseStore
from .interface import LostTheRace, Unavailable
from .pictures import Picture
from .postgres_connection import GamesDatastore, ServerSilent, WatchfulConnection
from .rows import Stored, read_row

# With no second @, no part of a password can be taken for a host and quoted in an error.
_URL = re.compile(r"\w+://((?:[^@/?#]*@)?[^@/?#]*/[^@/?#]+)/([^@/?#]+)(\?[^@#]*)?")
_FORM = (
    "A game on PostgreSQL is named postgresql://USER@HOST/DATABASE/GAME. "
    "In a password, write @ / ? # % as %40 %2F %3F %23 %25."
)
_SET_UP_LOCK = int.from_bytes(b"RADL")
_CONNECT_SECONDS = 10
_WHERE = "SELECT system_identifier, 'radlog.games'::regclass::oid FROM pg_control_system()"


class PostgresStore(DatabaseStore):
    def __init__(self, url: str) -> None:
        found = _URL.fullmatch(url)
        if not found:
            raise BadFile(_FORM)
        try:
            given = conninfo_to_dict(f"postgresql://{found[1]}{found[3] or ''}")
        except (psycopg.Error, UnicodeError):
            raise BadFile(_FORM) from None
        game = tidy(unquote(found[2]))
        super().__init__(f"{given.get('dbname')}/{game}", f"/{game}")
        self._settings: dict[str, Any] = {"connect_timeout": _CONNECT_SECONDS, **given}
        # Left to itself, psycopg gives the text of an SQL_ASCII database as bytes.
        self._settings["client_encoding"] = "UTF8"
        self._called = f"the game {game!r} in the database {given.get('dbname')!r}"
        self._datastore: GamesDatastore | None = None
        self._creating = False
        self._home = ""

    @classmethod
    def open(cls, url: str) -> Self:
        store = cls(url)
        if not store._exists():
            store.close()
            raise BadFile(f"Cannot open {store._called}: there is no such game.")
        return store

    @classmethod
    def create(
        cls, url: str, lines: Sequence[Line], keys: Sequence[Key], pictures: Sequence[Picture] = ()
    ) -> Self:
        store = cls(url)
        store._creating = True
        with suppress(LostTheRace):
            if not store._exists():
                store.append(0, lines, keys, pictures)
                return store
        store.close()
        raise BadFile(f"Cannot create {store._called}: it exists, and radlog never overwrites one.")

    def home(self) -> str:
        """A dump that is restored makes another table, or one on another server."""
        with self._connected("read"):
            return self._home

    def append(
        self,
        after: int,
        lines: Sequence[Line],
        keys: Sequence[Key],
        pictures: Sequence[Picture] = (),
    ) -> None:
        try:
            super().append(after, lines, keys, pictures)
        except LostTheRace:
            # If the server's answer is lost, the recorder tries again and meets its own rows.
            if self._page(after + len(lines) - 1, 1) != [lines[-1]]:
                raise

    def salvage(self) -> Iterator[Stored]:
        """Yield every row that can still be read."""
        with self._connected("read") as events:
            names = self._records, self._keys, self._pictures
            streams = [events.recorder.select_events(it) for it in names]
        for row in (row for stream in streams for row in stream):
            with suppress(Damaged):
                yield read_row(row.topic, row.state)

    def _exists(self) -> bool:
        with self._connected("open") as events:
            return bool(events.recorder.select_events(self._records, limit=1))

    def _connect(self) -> PostgresAggregateRecorder:
        # Asked directly, the server says what is wrong; the pool would only time out.
        with WatchfulConnection.connect(**self._settings, autocommit=True) as direct:
            datastore = self._datastore = GamesDatastore(self._settings)
            if self._creating:
                direct.execute("SELECT pg_advisory_lock(%s)", [_SET_UP_LOCK])
            table, schema = direct.execute(
                "SELECT to_regclass('radlog.games'), to_regnamespace('radlog')"
            ).fetchall()[0]
            if not (table or self._creating):
                raise BadFile(f"Cannot open {self._called}: that database holds no radlog games.")
            # Unlike the application recorder, this one takes no lock that all games would share.
            recorder = PostgresAggregateRecorder(datastore, events_table_name="games")
            if not schema:
                direct.execute("CREATE SCHEMA radlog")
            if not table:
                recorder.create_table()
            self._home = f"{self.name} {direct.execute(_WHERE).fetchall()[0]}"
        self._creating = False
        return recorder

    def _disconnect(self) -> None:
        if self._datastore:
            self._datastore.close()

    def _explain(self, error: Exception, doing: str) -> Refused | None:
        if not isinstance(error, PersistenceError | psycopg.Error | ServerSilent | UnicodeError):
            return None
        cannot, origin = f"Cannot {doing} {self._called}", error.__cause__ or error
        cause = str(error).partition("\n")[0].rstrip(".")
        if isinstance(origin, psycopg.errors.UntranslatableCharacter):
            return BadFile(
                f"{cannot}: that database's encoding lacks a letter of the name. "
                "Choose another name, or a database in UTF8."
            )
        if isinstance(origin, psycopg.errors.UndefinedTable | UnicodeError):
            return BadFile(f"{cannot}: {cause}.")
        if isinstance(origin, PoolTimeout):
            cause = "the server does not answer"
        cut_off = doing == "write" and isinstance(origin, psycopg.OperationalError | ServerSilent)
        unsure = " The command is whole or absent: the timeline will show which." if cut_off else ""
        return Unavailable(f"{cannot}: {cause}.{unsure}")
