"""Seat links: the tokens by which a browser shows whose seat it has.

They lie in the game's store beside the records, never among them, so no export holds one.
"""

import secrets
from contextlib import suppress

from ..domain.text.seats import GM
from .session import Session
from .store.interface import LostTheRace, SeatLink, Store


def token_of(session: Session, seat: str) -> str:
    """The seat's token, which is made when it is first asked for."""
    with session.reading(seat) as (log, seat):
        while seat not in (tokens := _tokens(links := log.store.links())):
            _issue(log.store, links, seat)
        return tokens[seat]


def revoke(session: Session, seat: str) -> str:
    """Void the seat's token, and return the one that takes its place."""
    with session.reading(seat) as (log, seat):
        while not (token := _issue(log.store, log.store.links(), seat)):
            pass
        return token


def seat_of(session: Session, token: str) -> str | None:
    """The seat that a token opens, if it still opens one."""
    with session.reading(GM) as (log, _):
        tokens = _tokens(log.store.links())
    given = token.encode(errors="replace")
    return next((it for it in tokens if secrets.compare_digest(tokens[it].encode(), given)), None)


def _tokens(links: list[SeatLink]) -> dict[str, str]:
    """Only a seat's latest link counts."""
    return {link.seat: link.token for link in links}


def _issue(store: Store, links: list[SeatLink], seat: str) -> str | None:
    link = SeatLink(seat, secrets.token_urlsafe(18))
    with suppress(LostTheRace):
        store.add_link(len(links), link)
        return link.token
    return None
