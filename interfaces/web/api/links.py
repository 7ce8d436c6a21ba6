"""The calls that list the seats' links, and revoke one."""

from litestar import get, post
from litestar.params import JSONBody
from msgspec import Struct

from ....domain.text.seats import GM, SPECTATOR
from ....session import Session
from ....session.seats import require_gm
from ..addresses import Address
from ..provided import OpenGame, SeatName, ServerAddress


class SeatUrl(Struct):
    seat: str
    link: str


class RevokeRequest(Struct, forbid_unknown_fields=True):
    seat: str


@get("/links", sync_to_thread=True)
def seat_links(session: OpenGame, seat: SeatName, address: ServerAddress) -> list[SeatUrl]:
    """For the GM: the link of every player, and the spectators'."""
    require_gm(seat, "see the links")
    return links_to_share(session, address)


def links_to_share(session: Session, address: Address) -> list[SeatUrl]:
    seats = (*session.status().seats, SPECTATOR)
    return [SeatUrl(it, address.link(session.links.token_of(it))) for it in seats]


@post("/revoke", status_code=200, sync_to_thread=True)
def revoke(
    data: JSONBody[RevokeRequest], session: OpenGame, seat: SeatName, address: ServerAddress
) -> SeatUrl:
    """For the GM: void a seat's link at once, and make it a new one."""
    require_gm(seat, "revoke a link")
    whose = session.seat(data.seat)
    return SeatUrl(whose, address.link(session.links.revoke(whose), here=whose == GM))


HANDLERS = (seat_links, revoke)
