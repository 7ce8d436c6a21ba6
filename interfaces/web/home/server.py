"""The home page's own server. It shares no port and no token with any table."""

import secrets
from pathlib import Path

from litestar import Litestar, MediaType, Router, get, post
from litestar.di import Provide
from litestar.exceptions import NotAuthorizedException, PermissionDeniedException

from ..access import Connection, WebRequest, check_origin, token_in
from ..addresses import listen
from ..application import application
from ..rendering import render
from ..server import WebServer
from .folder import GameFolder
from .host import Host
from .routes import ROUTES

_NO_ENTRY = "This link does not open the home page. Use the one that `radlog serve` last gave."
_MARKS_OF_A_PROXY = ("forwarded", "x-forwarded-", "x-real-ip", "via")


@get("/", media_type=MediaType.HTML, sync_to_thread=False)
def page() -> str:
    return str(render("home/page"))


class HomeServer(WebServer):
    """It listens on loopback alone, on any free port, so no proxy is ever set up to lead to it."""

    def __init__(self, folder: Path, host: Host) -> None:
        self.folder, self.host = GameFolder(folder), host
        self._token = secrets.token_urlsafe(18)
        self._ticket = ""
        listener, self.address = listen(0, lan=False)
        super().__init__(self._app(), listener)

    def link(self) -> str:
        return self.address.link(self._token)

    def link_for_one_use(self) -> str:
        """For starting a browser, whose command line the machine's other users can read."""
        self._ticket = secrets.token_urlsafe(18)
        return self.address.link(self._ticket)

    def serve_until_stopped(self) -> None:
        try:
            super().serve_until_stopped()
        finally:
            self.host.close()

    def _only_from_this_machine(self, connection: Connection, _: object) -> None:
        """A proxy connects from loopback too, so the address alone proves nothing."""
        headers = connection.headers
        proxied = any(name.startswith(_MARKS_OF_A_PROXY) for name in headers)
        own = [f"{name}:{self.address.port}" for name in self.address.names]
        if proxied or headers.get("host") not in own:
            raise PermissionDeniedException("The home page opens only on the GM's own computer.")
        check_origin(self.address, headers)

    def _app(self) -> Litestar:
        # Litestar copies a router's guards, and with a method it would copy the server too.
        def only_the_gm(connection: Connection, _: object) -> None:
            if not _same(token_in(connection.headers), self._token):
                raise NotAuthorizedException(_NO_ENTRY)

        @post("/enter", status_code=200)
        async def enter(request: WebRequest) -> dict[str, str]:
            if self._ticket and _same(token_in(request.headers), self._ticket):
                self._ticket = ""
            else:
                only_the_gm(request, None)
            return {"token": self._token}

        @post("/quit", status_code=200)
        async def quit_() -> None:
            self.should_exit = True

        for_the_gm = Router(
            "/home",
            route_handlers=[ROUTES, quit_],
            guards=[only_the_gm],
            dependencies={
                "folder": Provide(lambda: self.folder, sync_to_thread=False),
                "host": Provide(lambda: self.host, sync_to_thread=False),
            },
        )
        return application(
            [page, enter, for_the_gm], self._only_from_this_machine, openapi_config=None
        )


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
