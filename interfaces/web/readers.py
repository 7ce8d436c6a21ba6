"""Reading the past of a long game in other processes, so that play goes on at its usual speed.

A thread would not do: while it works, each of the many steps from a tap to the screens has to wait
for its turn at the interpreter.
"""

import asyncio
import os
import sys
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import BrokenExecutor
from contextlib import asynccontextmanager, suppress
from functools import cache
from importlib import import_module
from typing import Any, TypeVar, cast

from litestar.response import Stream
from litestar.serialization import encode_json

from ...domain.text.seats import GM, SPECTATOR
from ...playtest.studies.workers import working_for
from ...session import Refused, Session
from ...session.store.files import Place, is_url, user_path
from ...session.store.opening import is_export, postgres
from ...session.store.sqlite import SqliteStore

T = TypeVar("T")

_SHORT_GAME = 300
"""Records. Reading so few takes less time than handing the work over."""
_MOST_READERS = 3
"""Each holds the whole game in memory."""
_IDLE_SECONDS = 3600
_PIECE = 256 * 1024


class _AnotherGame(Exception):
    """What is stored is no longer the game at the table, as when its file has been moved."""


class Readers:
    """`place` is where the game is stored. With none, all is read in the table's own process."""

    def __init__(self, session: Session, place: Place | None) -> None:
        self._session, self._place = session, place
        self._all: list[Any] = []
        self._idle: list[Any] = []
        self._free = asyncio.Semaphore(_MOST_READERS)

    @asynccontextmanager
    async def ready(self, _: object) -> AsyncGenerator[None]:
        with suppress(Refused):
            self._session.read_ahead()
            if self._receipt():
                self._idle.append(self._start())
        try:
            yield
        finally:
            for reader in self._all:
                reader.shutdown(kill_workers=True)

    async def read(self, work: Callable[[Session], T]) -> T:
        """`work` is sent to a reader, so it must use only the session that it is given."""
        if receipt := await asyncio.to_thread(self._receipt):
            with suppress(_AnotherGame, BrokenExecutor):
                async with self._free, self._reader() as reader:
                    done = reader.submit(_read, self._place, receipt, work)
                    return await asyncio.wrap_future(done)
        return await asyncio.to_thread(work, self._session)

    async def json(self, work: Callable[[Session], T]) -> T:
        """The reader also encodes the answer, and Litestar sends those bytes as they are."""
        return cast(T, await self.read(lambda session: encode_json(work(session))))

    async def file(self, work: Callable[[Session], bytes], media_type: str) -> Stream:
        """Many megabytes would hold up the table, so they go out a piece at a time."""
        data = memoryview(await self.read(work))

        async def pieces() -> AsyncGenerator[bytes]:
            for start in range(0, len(data), _PIECE):
                yield data[start : start + _PIECE].tobytes()
                await asyncio.sleep(0)

        return Stream(pieces(), media_type=media_type, headers={"content-length": str(len(data))})

    def _receipt(self) -> tuple[int, str] | None:
        """How far the table has got, if the game is one for the readers."""
        with self._session.history() as history:
            records = len(history.records)
            return (records, history.head) if self._place and records > _SHORT_GAME else None

    @asynccontextmanager
    async def _reader(self) -> AsyncGenerator[Any]:
        """The reader that was used last, which has the indexes. A spare is kept ready beside it."""
        reader = self._idle.pop() if self._idle else self._start()
        if not self._idle and len(self._all) < _MOST_READERS:
            self._idle.append(self._start())
        try:
            yield reader
        except BrokenExecutor:
            self._all.remove(reader)
            raise
        finally:
            if reader in self._all:
                self._idle.append(reader)

    def _start(self) -> Any:
        reader = import_module("loky").ProcessPoolExecutor(
            1, timeout=_IDLE_SECONDS, initializer=lower_priority, initargs=(os.getpid(),)
        )
        reader.submit(_warm_up, self._place)
        self._all.append(reader)
        return reader


def lower_priority(table: int) -> None:
    """In a process that works for the table's, which gets the cores first."""
    working_for(table)
    if sys.platform != "win32":
        os.nice(10)


@cache
def _opened(place: Place) -> Session:
    """Only the table rescues a game whose file is lost, so this takes the bare store."""
    if is_export(place):
        return Session.open(place)
    return Session(
        postgres().open(str(place)) if is_url(place) else SqliteStore.open(user_path(place))
    )


def _warm_up(place: Place) -> None:
    import_module(".table_app", __package__)
    session = _opened(place)
    session.read_ahead()
    for seat in (GM, SPECTATOR):
        session.chapters(seat=seat)


def _read(place: Place, receipt: tuple[int, str], work: Callable[[Session], T]) -> T:
    (n, head), same = receipt, False
    with suppress(Refused), _opened(place).history() as history:
        same = history.record(n).hash == head
    if not same:
        _opened.cache_clear()
        raise _AnotherGame
    return work(_opened(place))
