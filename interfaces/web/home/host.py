"""The table that the home page has opened.

There is one at a time, always on the same port, so the players' links and receipts hold from one
evening to the next.
"""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Literal, NamedTuple

from ....domain.refusal import NotUnderstood
from ....session import Session
from ..addresses import PortRefused, public_origin
from ..server import Server

Reach = Literal["here", "room", "afar"]
_SPARE_PORTS = 9


class OpenTable(NamedTuple):
    game: Path
    session: Session
    server: Server
    reach: Reach


class Host:
    def __init__(
        self, port: int, lan: bool = False, names: Sequence[str] = (), public: str = ""
    ) -> None:
        self.port, self._lan, self._names = port, lan, names
        self.public = public and public_origin(public)
        self.reach: Reach = "afar" if public else "room" if lan else "here"
        """Who could join the latest table. Like `public`, it is offered for the next."""
        self.table: OpenTable | None = None
        self._opened, self._turn = ExitStack(), RLock()

    def open(self, game: Path, reach: Reach, public: str = "") -> OpenTable:
        """A game that cannot be read, or a mistyped address, leaves the open table as it is."""
        if reach == "afar" and not public.strip():
            raise NotUnderstood("Give the https:// address that your proxy or tunnel has.")
        public = public_origin(public) if reach == "afar" else ""
        with self._turn, ExitStack() as opened:
            session = opened.enter_context(Session.open(game))
            session.links.token_of("gm")
            self.close()
            server = self._server(game, session, reach, public)
            opened.enter_context(server.in_background())
            self.table = OpenTable(game, session, server, reach)
            self.reach, self.public, self._opened = reach, public or self.public, opened.pop_all()
            return self.table

    def close(self) -> None:
        with self._turn:
            self.table = None
            self._opened.close()

    @contextmanager
    def reading(self, game: Path) -> Generator[Session]:
        """The game of the open table is not read a second time."""
        with self._turn:
            if self.table and self.table.game == game:
                yield self.table.session
                return
        with Session.open(game) as session:
            yield session

    def _server(self, game: Path, session: Session, reach: Reach, public: str) -> Server:
        """If the port is taken the next will do, except for a proxy, which knows only the one."""
        lan = reach == "room" or (reach == "afar" and self._lan)
        names = self._names if reach != "here" else ()
        for port in () if public else range(self.port, self.port + _SPARE_PORTS):
            with suppress(PortRefused):
                return Server(session, port, lan, names, place=game)
        return Server(session, self.port, lan, names, public, game)
