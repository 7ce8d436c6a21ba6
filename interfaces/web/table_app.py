"""The table's application: the page, its API, and what each handler is given."""

from importlib.metadata import version

from litestar import Litestar, MediaType, Router, get
from litestar.di import Provide
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme

from ...playtest.agents.cast import AgentName
from ...session import Session
from . import api, dialogs, journal, looking_back
from .access import Connection, WebRequest, check_origin, seat_asking
from .addresses import Address
from .application import application
from .live_updates import LiveUpdates
from .preparing import routes as preparing
from .readers import Readers
from .rendering import render


@get("/", media_type=MediaType.HTML, include_in_schema=False, sync_to_thread=False)
def page() -> str:
    """The same empty page for everybody. It fills itself once it has shown its token."""
    return str(render("table"))


def create_app(
    session: Session, address: Address, live: LiveUpdates, past: Readers, expert: AgentName
) -> Litestar:
    def own_pages_only(connection: Connection, _: object) -> None:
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
            "expert": Provide(lambda: expert, sync_to_thread=False),
            "live": Provide(lambda: live, sync_to_thread=False),
        },
        after_response=tell_everybody,
    )
    return application(
        [page, preparing.page, at_a_seat],
        own_pages_only,
        lifespan=[past.ready, live.watching],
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
