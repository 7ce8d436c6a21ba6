"""Keeping every open page up to date.

A stream carries the screen as it now is, not what happened to it. So a phone that slept needs no
catching up, whatever was undone meanwhile, and a slow one holds nobody back.
"""

import asyncio
from collections.abc import AsyncGenerator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import msgspec
from litestar.response import ServerSentEventMessage
from msgspec import structs

from ...session import Refused, Session
from ..reminder_timer import ReminderTimer
from .access import NO_SEAT
from .screen import Screen, screen

K = TypeVar("K")

# Another process cannot tell us that it wrote, so we look.
_LOOK_SECONDS = 0.1
# The page says that the table is out of reach once it has missed two of these.
_HEARTBEAT_SECONDS = 2


class LiveUpdates:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._timer = ReminderTimer(session)
        self._poked = asyncio.Event()
        self._changed = asyncio.Event()
        self._screens: dict[tuple[str, int], asyncio.Task[Screen | None]] = {}
        self._closed = False

    def poke(self) -> None:
        """Look now, rather than at the next tick."""
        self._poked.set()

    def close(self) -> None:
        self._closed = True
        self._changed.set()

    @asynccontextmanager
    async def watching(self, _: object) -> AsyncGenerator[None]:
        task = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            task.cancel()

    async def follow(self, token: str, lines: int) -> AsyncGenerator[ServerSentEventMessage]:
        sent = None
        while not self._closed:
            changed = self._changed
            try:
                now = await self._screen(token, lines)
            except Refused:
                return  # The page asks again, and is told why the game cannot be read.
            if now is None:
                yield ServerSentEventMessage(NO_SEAT, event="revoked")
                return
            yield ServerSentEventMessage(_news(now, sent), event="screen", id=now.records)
            sent = now
            while not await _within(_HEARTBEAT_SECONDS, changed):
                yield ServerSentEventMessage(None, comment="still here")

    async def _watch(self) -> None:
        seen = None
        while True:
            self._poked.clear()
            now = await asyncio.to_thread(self._pulse)
            if now != seen:
                seen, self._screens = now, {}
                changed, self._changed = self._changed, asyncio.Event()
                changed.set()
            await _within(_LOOK_SECONDS, self._poked)

    def _pulse(self) -> tuple[str, dict[str, str], int] | None:
        """A value that changes whenever any page needs an update."""
        with suppress(Refused), self._session.history() as history:
            return history.head, self._session.links.tokens(), self._timer.times_due()
        return None

    async def _screen(self, token: str, lines: int) -> Screen | None:
        """A screen is drawn once for all the pages that share a link."""

        def draw() -> Screen | None:
            with self._session.history():
                seat = self._session.links.seat_of(token)
                due = self._timer.times_due()
                return None if seat is None else screen(self._session, seat, lines, due)

        if (token, lines) not in self._screens:
            self._screens[token, lines] = asyncio.create_task(asyncio.to_thread(draw))
        return await asyncio.shield(self._screens[token, lines])


async def _within(seconds: float, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()


def _news(now: Screen, sent: Screen | None) -> bytes:
    if sent:
        panels, entries = _differing(now.panels, sent.panels), _differing(now.entries, sent.entries)
        now = structs.replace(now, panels=panels, entries=entries)
    return msgspec.json.encode(now)


def _differing(now: Mapping[K, str], before: Mapping[K, str]) -> dict[K, str]:
    return {key: html for key, html in now.items() if before.get(key) != html}
