"""Seat links: the tokens by which a browser shows whose seat it has.

They lie in the game's store beside the records, never among them, so no export holds one.
"""

import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from ..domain.text.seats import GM
from .log import Log
from .store.interface import LostTheRace, SeatLink, Store


class Links:
    """A session's `links`. They are for the host alone, so no method asks who is calling."""

    def __init__(self, reading: Callable[[str], AbstractContextManager[tuple[Log, str]]]) -> None:
        self._reading = reading

    def tokens(self) -> dict[str, str]:
        """The token of every seat that has one."""
        with self._reading(GM) as (log, _):
            return _latest(log.store.links())

    def token_of(self, seat: str) -> str:
        """The seat's token, which is made when it is first asked for."""
        with self._reading(seat) as (log, seat):
            while seat not in (tokens := _latest(links := log.store.links())):
                _issue(log.store, links, seat)
            return tokens[seat]

    def revoke(self, seat: str) -> str:
        """Void the seat's token, and return the one that takes its place."""
        with self._reading(seat) as (log, seat):
            while not (token := _issue(log.store, log.store.links(), seat)):
                pass
            return token

    def seat_of(self, token: str) -> str | None:
        """The seat that a token opens, if it still opens one."""
        given, known = token.encode(errors="replace"), self.tokens()
        return next((it for it in known if secrets.compare_digest(known[it].encode(), given)), None)


def _latest(links: list[SeatLink]) -> dict[str, str]:
    """Only a seat's latest link counts."""
    return {link.seat: link.token for link in links}


def _issue(store: Store, links: list[SeatLink], seat: str) -> str | None:
    link = SeatLink(seat, secrets.token_urlsafe(18))
    with suppress(LostTheRace):
        store.add_link(len(links), link)
        return link.token
    return None
