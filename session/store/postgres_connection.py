"""Connections to PostgreSQL that take any setting of a URL, and never wait for ever."""

from collections.abc import Generator
from time import monotonic
from typing import Any, TypeVar

import psycopg
from eventsourcing.postgres import ConnectionPool, PostgresDatastore
from psycopg.rows import dict_row

T = TypeVar("T")

SILENCE_SECONDS = 20
# The recorder tries ten times, so a command outlasts about half a minute without a server.
_WAIT_SECONDS = 3


class ServerSilent(Exception):
    """It is not one of psycopg's errors, which the recorder would try again ten times."""


class WatchfulConnection(psycopg.Connection[Any]):
    """libpq's own timeouts do not notice a server that keeps the line open and says nothing."""

    def wait(self, gen: Generator[Any, Any, T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._until_silent(gen), *args, **kwargs)

    def _until_silent(self, steps: Generator[Any, Any, T]) -> Generator[Any, Any, T]:
        """psycopg resumes `steps` ten times a second, and says whether the socket is ready."""
        heard = monotonic()
        try:
            awaited = next(steps)
            while True:
                if ready := (yield awaited):
                    heard = monotonic()
                elif monotonic() - heard > SILENCE_SECONDS:
                    self.pgconn.finish()
                    raise ServerSilent(f"the server has not answered for {SILENCE_SECONDS} seconds")
                awaited = steps.send(ready)
        except StopIteration as finished:
            return finished.value


class GamesDatastore(PostgresDatastore):
    """The stock datastore takes five settings, and a URL may hold any, such as sslmode."""

    def __init__(self, settings: dict[str, Any]) -> None:
        super().__init__("", "", "", "", "", schema="radlog", originator_id_type="text")
        self.pool = ConnectionPool[Any](
            connection_class=WatchfulConnection,
            kwargs={**settings, "row_factory": dict_row},
            min_size=1,
            open=False,
            configure=self.after_connect_func(),
            timeout=_WAIT_SECONDS,
        )

    def close(self) -> None:
        """Do not wait long for a worker of the pool that is still calling a silent server."""
        self.pool.close(timeout=0.5)
