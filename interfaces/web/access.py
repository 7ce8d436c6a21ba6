"""Who gets in: our own pages, under our own names, with a seat's token."""

from typing import Any, Final

from litestar import Request
from litestar.connection import ASGIConnection
from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.exceptions import NotAuthorizedException, PermissionDeniedException
from litestar.types import Message, Scope

from ...session import Session
from .addresses import Address

WebRequest = Request[Any, Any, Any]
Connection = ASGIConnection[Any, Any, Any, Any]

NO_SEAT: Final = "This link opens no seat. Ask the GM for a new one."
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store, no-transform",
    # A proxy that gathers a response before it passes it on would hold back the event stream.
    "x-accel-buffering": "no",
}


def check_origin(address: Address, headers: Headers) -> None:
    """A page from elsewhere gets nothing, even if its name is made to point at this machine."""
    host = headers.get("host", "")
    if not address.answers_to(host):
        raise PermissionDeniedException(
            "The table does not answer to this name. The GM can add it with --name or --public."
        )
    origin = headers.get("origin")
    if origin is not None and not address.is_own_page(origin, host):
        raise PermissionDeniedException("The table answers only its own pages.")


def token_in(headers: Headers) -> str:
    return headers.get("authorization", "").removeprefix("Bearer ")


def seat_asking(request: WebRequest, session: Session) -> str:
    seat = session.links.seat_of(token_in(request.headers))
    if seat is None:
        raise NotAuthorizedException(NO_SEAT, headers={"WWW-Authenticate": "Bearer"})
    return seat


async def add_headers(message: Message, _: Scope) -> None:
    if message["type"] == "http.response.start":
        headers = MutableScopeHeaders.from_message(message)
        for name, value in _HEADERS.items():
            # A picture brings a stricter policy of its own.
            if name != "content-security-policy" or name not in headers:
                headers[name] = value
