"""The application: the page, its API, and what is checked on every request."""

import logging
from importlib.metadata import version
from typing import Any

from litestar import Litestar, MediaType, Response, Router, get
from litestar.connection import ASGIConnection
from litestar.di import Provide
from litestar.exceptions import HTTPException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from msgspec import Struct

from ...domain.refusal import AgainstTheRules, NotYourSeat, Refused
from ...session import Session
from . import api, dialogs, journal, looking_back
from .access import WebRequest, add_headers, check_origin, seat_asking
from .addresses import Address
from .live_updates import LiveUpdates
from .preparing import routes as preparing
from .readers import Readers
from .rendering import render
from .static_files import static_file

LARGEST_REQUEST = 1_000_000


class Problem(Struct, omit_defaults=True):
    error: str
    legal: tuple[str, ...]
    played: tuple[int, ...] = ()
    place: str = ""


@get("/", media_type=MediaType.HTML, include_in_schema=False, sync_to_thread=False)
def page() -> str:
    """The same empty page for everybody. It fills itself once it has shown its token."""
    return str(render("table"))


def create_app(session: Session, address: Address, live: LiveUpdates, past: Readers) -> Litestar:
    def own_pages_only(connection: ASGIConnection[Any, Any, Any, Any], _: object) -> None:
        check_origin(address, connection.headers)

    def seated(request: WebRequest) -> str:
        return seat_asking(request, session)

    async def tell_everybody(request: WebRequest) -> None:
        if request.method == "POST":
            live.poke()

    at_a_seat = Router(
        "/",
        route_handlers=[
            api.ROUTES,
            dialogs.ROUTES,
            journal.ROUTES,
            looking_back.ROUTES,
            preparing.ROUTES,
        ],
        dependencies={
            "seat": Provide(seated, sync_to_thread=True),
            "session": Provide(lambda: session, sync_to_thread=False),
            "address": Provide(lambda: address, sync_to_thread=False),
            "past": Provide(lambda: past, sync_to_thread=False),
            "live": Provide(lambda: live, sync_to_thread=False),
        },
        after_response=tell_everybody,
    )
    return Litestar(
        [page, preparing.page, static_file, at_a_seat],
        guards=[own_pages_only],
        before_send=[add_headers],
        lifespan=[past.ready, live.watching],
        exception_handlers={Exception: answer_error},
        request_max_body_size=LARGEST_REQUEST,
        logging_config=None,
        debug=False,
        openapi_config=OpenAPIConfig(
            "radlog",
            version("radlog"),
            description="Every call acts and sees as the seat whose token it bears. "
            'A refusal is {"error": TEXT, "legal": [COMMAND, ...]}. It has changed nothing, unless '
            '"played" lists records that agents had written before they were stopped.',
            path="/schema",
            render_plugins=[JsonRenderPlugin()],
            use_handler_docstrings=True,
            components=Components(
                security_schemes={"seat": SecurityScheme("http", scheme="bearer")}
            ),
            security=[{"seat": []}],
        ),
    )


def answer_error(_: WebRequest, error: Exception) -> Response[Problem]:
    if isinstance(error, Refused):
        rules = 409 if isinstance(error, AgainstTheRules) else 400
        status = 403 if isinstance(error, NotYourSeat) else rules
        problem = Problem(str(error), error.legal, error.played, error.place)
        return Response(problem, status_code=status)
    if isinstance(error, HTTPException) and error.status_code < 500:
        causes: Any = error.extra or ()
        detail = " ".join(f"{it.get('key', 'data')}: {it['message']}." for it in causes)
        problem = Problem(detail or error.detail, ())
        return Response(problem, status_code=error.status_code, headers=error.headers)
    logging.getLogger("radlog").error("A request failed.", exc_info=error)
    return Response(
        Problem("radlog has a fault. The GM's terminal says more.", ()), status_code=500
    )
