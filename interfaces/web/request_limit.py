"""A limit on requests that bear no seat's token, so that strangers cannot crowd out the players."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from litestar.datastructures import Headers
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Receive, Scope, Send

from ...session import Refused, Session
from .access import token_in
from .addresses import LOOPBACK, Address

# Opening the page takes some twenty-five requests, and a household of players shares one address.
AT_ONCE = 600
EACH_SECOND = 10
_ALL_STRANGERS = 5
"""All strangers together get as many requests as this many of them would."""
_MOST_REMEMBERED = 10_000
_TOKENS_SECONDS = 1
_TOO_MANY = b'{"error": "Too many requests without a seat. Try again in a minute.", "legal": []}'


class Allowance:
    """A stock of requests, which fills up steadily and from which each request takes one."""

    def __init__(self, shares: int, clock: Callable[[], float]) -> None:
        self._shares, self._clock = shares, clock
        self._left, self._counted = float(shares * AT_ONCE), clock()

    def take(self) -> bool:
        now = self._clock()
        gained = (now - self._counted) * self._shares * EACH_SECOND
        self._left, self._counted = min(self._left + gained, self._shares * AT_ONCE), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class RequestLimit:
    """It stands in front of the application, so a request past the limit costs the game nothing."""

    def __init__(
        self,
        app: ASGIApp,
        session: Session,
        address: Address,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        def allowance(_: str) -> Allowance:
            return Allowance(1, clock)

        self._app, self._session, self._address, self._clock = app, session, address, clock
        self._allowance_of = lru_cache(_MOST_REMEMBERED)(allowance)
        self._together = Allowance(_ALL_STRANGERS, clock)
        self._tokens, self._tokens_expire = set[str](), clock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not await self._admits(scope):
            headers = {"retry-after": "60", "content-type": "application/json"}
            refusal = ASGIResponse(body=_TOO_MANY, status_code=429, headers=headers)
            await refusal(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _admits(self, scope: Scope) -> bool:
        headers, (sender, _) = Headers.from_scope(scope), scope["client"] or ("", 0)
        if sender == LOOPBACK and not self._address.public:
            return True
        if await self._opens_a_seat(token_in(headers)):
            return True
        if sender == LOOPBACK:
            # The proxy adds the address that it saw. Any before that are the sender's own word.
            sender = ",".join(headers.getall("x-forwarded-for", [LOOPBACK])).split(",")[-1].strip()
        return self._allowance_of(sender).take() and (sender == LOOPBACK or self._together.take())

    async def _opens_a_seat(self, token: str) -> bool:
        """The game is asked at most once a second, however many tokens are tried."""
        if token and self._clock() >= self._tokens_expire:
            self._tokens_expire = self._clock() + _TOKENS_SECONDS
            with suppress(Refused):
                self._tokens = {*(await asyncio.to_thread(self._session.links.tokens)).values()}
        return token in self._tokens
