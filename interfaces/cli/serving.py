"""The table and the home page, in a browser."""

import signal
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from ...domain.refusal import NotUnderstood
from ...domain.text.names import listed
from ...domain.text.seats import GM
from ...session import Session
from ...session.store.files import is_url, user_path
from .output import say
from .shared_options import DEFAULTS, Common

if TYPE_CHECKING:
    from ..web.addresses import Address
    from ..web.home.host import Host
    from ..web.server import WebServer

GameOrFolder = Annotated[
    str,
    Parameter(help="A .radlog file or a postgresql:// URL; or a folder, for the home page."),
]


def serve(
    game: GameOrFolder = ".",
    /,
    *,
    port: int = 8420,
    lan: bool = False,
    name: tuple[str, ...] = (),
    public: str = "",
    new_link: bool = False,
    expert: str = "expert",
    no_browser: bool = False,
    common: Common = DEFAULTS,
) -> None:
    """Open a game's table in a browser or, with no game, a home page with all your games.

    Args:
        port: The table's. 0 takes any that is free.
        lan: Let in the phones on this network. Without it, only this machine can connect.
        name: A further name or address to answer to. The first goes into the players' links.
        public: The https:// address of a proxy or tunnel that leads here, for players far away.
        new_link: Revoke the GM's link, or that of the --as seat, and start with a new one.
        expert: Whom the button lets play: expert:FILE, or your own agent as module:name.
        no_browser: Only print the link of the home page.
    """
    if not is_url(game) and (folder := user_path(game)).is_dir():
        from ..web.home.host import Host

        if new_link or common.seat != GM:
            raise NotUnderstood("--as and --new-link need a game. The home page is the GM's alone.")
        if expert != "expert":
            raise NotUnderstood("--expert needs a game, as an agent is made for one system.")
        _serve_home(folder, Host(port, lan, name, public), not (no_browser or common.json), common)
        return

    from ..web.server import Server

    with Session.open(game) as session:
        seat = session.seat(common.seat)
        server = Server(session, port, lan, name, public, game, expert)
        if new_link:
            session.links.revoke(seat)
        link, address = server.link(seat), server.address
        opened = {"seat": seat, "link": link, "port": address.port, "names": address.names}
        common.show(opened | {"public": address.public}, lambda _: _welcome(seat, link, address))
        _run(server)


def _serve_home(folder: Path, host: "Host", in_a_browser: bool, common: Common) -> None:
    from ..web.home.server import HomeServer

    def welcome(_: object) -> None:
        say(f"The home page shows the games in {home.folder.path}. Keep its link to yourself:")
        say(f"  {home.link()}", "bold")
        say("Quit there, or press Ctrl-C here. Every command is already saved.", "dim")

    home = HomeServer(folder, host)
    common.show({"link": home.link(), "folder": str(home.folder.path)}, welcome)
    if in_a_browser:
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=[home.link_for_one_use()], daemon=True).start()
    _run(home)


def _run(server: "WebServer") -> None:
    """Being told to end, or losing the terminal, closes the table as Ctrl-C does."""
    sys.stdout.flush()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, _as_if_told_to_end)
    with suppress(KeyboardInterrupt):
        server.serve_until_stopped()


def _as_if_told_to_end(*_: object) -> None:
    signal.raise_signal(signal.SIGTERM)


def _welcome(seat: str, link: str, address: "Address") -> None:
    whose = "the GM's link, so keep it to yourself" if seat == GM else f"the link of {seat}"
    say(f"The table is open. This is {whose}:")
    say(f"  {link}", "bold")
    if address.public:
        say(f"The players' links, under Seats, lead to {address.public}.")
        say(f"Your proxy or tunnel must pass that on to 127.0.0.1:{address.port}.", "dim")
    elif address.lan:
        say(f"Players scan their codes under Seats, which lead to {address.names[0]}.")
        if others := address.names[1:-2]:
            say(f"If phones cannot connect, try --name {listed(others, 'or')}.", "dim")
    else:
        say("Only this machine can connect. To let in the phones in the room, add --lan.")
    say("Ctrl-C closes the table. Every command is already saved.", "dim")
