"""The table in a browser."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from ...domain.text.names import listed
from ...domain.text.seats import GM
from ...session import Session
from .output import say
from .shared_options import DEFAULTS, Common, GameArgument

if TYPE_CHECKING:
    from ..web.addresses import Address


def serve(
    game: GameArgument,
    /,
    *,
    port: int = 8420,
    lan: bool = False,
    name: tuple[str, ...] = (),
    new_link: bool = False,
    common: Common = DEFAULTS,
) -> None:
    """Open the table in a browser: the GM on a laptop, the players on their phones.

    Args:
        port: 0 takes any that is free.
        lan: Let in the phones on this network. Without it, only this machine can connect.
        name: A further name or address to answer to. The first goes into the players' links.
        new_link: Revoke the GM's link, or that of the --as seat, and start with a new one.
    """
    from ..web.server import Server

    with Session.open(game) as session:
        seat = session.seat(common.seat)
        server = Server(session, port, lan, name)
        if new_link:
            session.links.revoke(seat)
        link, address = server.link(seat), server.address
        opened = {"seat": seat, "link": link, "port": address.port, "names": address.names}
        common.show(opened, lambda _: _welcome(seat, link, address))
        sys.stdout.flush()
        with suppress(KeyboardInterrupt):
            server.serve_until_stopped()


def _welcome(seat: str, link: str, address: "Address") -> None:
    whose = "the GM's link, so keep it to yourself" if seat == GM else f"the link of {seat}"
    say(f"The table is open. This is {whose}:")
    say(f"  {link}", "bold")
    if address.lan:
        say(f"Players scan their codes under Seats, which lead to {address.names[0]}.")
        if others := address.names[1:-2]:
            say(f"If phones cannot connect, try --name {listed(others, 'or')}.", "dim")
    else:
        say("Only this machine can connect. To let in the phones in the room, add --lan.")
    say("Ctrl-C closes the table. Every command is already saved.", "dim")
