"""Running the table on uvicorn."""

import socket
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any, Self

import uvicorn

from ...domain.text.seats import GM
from ...playtest.agents.cast import AgentName, loaded, proper
from ...session import Session
from ...session.store.files import Place
from .addresses import listen
from .live_updates import LiveUpdates
from .readers import Readers
from .request_limit import RequestLimit
from .table_app import create_app


class WebServer(uvicorn.Server):
    """It listens from the moment that it is made, and answers once it serves."""

    def __init__(self, app: Any, listener: socket.socket) -> None:
        self._listener, self._ready = listener, Event()
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    def serve_until_stopped(self) -> None:
        with self._listener:
            self.run([self._listener])

    @contextmanager
    def in_background(self) -> Generator[Self]:
        """Serve from a thread of its own until the block ends."""
        thread = Thread(target=self.serve_until_stopped)
        thread.start()
        try:
            while thread.is_alive() and not self._ready.wait(0.05):
                pass
            yield self
        finally:
            self.should_exit = True
            thread.join()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready.set()


class Server(WebServer):
    """The table of one game, stored at `place`. `public` is the address of a proxy for it.

    `expert` is the agent that the GM's button lets play.
    """

    def __init__(
        self,
        session: Session,
        port: int,
        lan: bool = False,
        names: Sequence[str] = (),
        public: str = "",
        place: Place | None = None,
        expert: AgentName = "expert",
    ) -> None:
        expert = loaded(proper(expert), session.rules)
        self._session, self._live = session, LiveUpdates(session)
        listener, self.address = listen(port, lan, names, public)
        app = create_app(session, self.address, self._live, Readers(session, place), expert)
        super().__init__(RequestLimit(app, session, self.address), listener)

    def link(self, seat: str = GM) -> str:
        """The GM's link leads to this machine, so that its token crosses no network."""
        return self.address.link(self._session.links.token_of(seat), here=seat == GM)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every response to end, and a stream never would.
        self._live.close()
        await super().shutdown(sockets)
