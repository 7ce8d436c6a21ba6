"""Where the table listens, and the names that it answers to."""

import re
import socket
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from ...domain.refusal import NotUnderstood, Refused

LOOPBACK = "127.0.0.1"
# Linux and macOS give an adapter a short name. Windows gives a description, in its own language.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|vir|vbox|vmnet|lxc|lxd|u?tun|tap|wg|zt|ppp)"
    r"|virtu|vmware|hyper-v|vethernet|parallels|loopback|bluetooth|tunnel|vpn|wintun|wireguard"
    r"|tailscale|zerotier|hamachi|nordlynx|anyconnect|pangp|fortinet",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


class PortRefused(Refused):
    """Another program has the port, or the system does not allow it."""


class Address(NamedTuple):
    """The players' links lead to `public`, where a proxy is, or else to the first of `names`."""

    names: tuple[str, ...]
    port: int
    lan: bool
    public: str = ""

    @property
    def is_shared(self) -> bool:
        """Whether any other device can connect."""
        return self.lan or bool(self.public)

    def link(self, token: str, here: bool = False) -> str:
        """A browser never sends what follows the #, so no log on the way can hold a token."""
        if self.public and not here:
            return f"{self.public}/#{token}"
        return f"http://{LOOPBACK if here else self.names[0]}:{self.port}/#{token}"

    def answers_to(self, host: str) -> bool:
        return _name_in(host) in self.names or self._is_public(host)

    def is_own_page(self, origin: str, host: str) -> bool:
        """A proxy may pass on the public name as the host, or put ours in its place."""
        if self.public and origin == self.public:
            return True
        return origin.partition("://")[2] == host and not self._is_public(host)

    def _is_public(self, host: str) -> bool:
        name = _name_in(host)
        return (
            bool(self.public) and name == urlsplit(self.public).hostname and name not in self.names
        )


def public_origin(typed: str) -> str:
    """A public address as a browser spells it: in ASCII and lower case, and without port 443."""
    text = typed.strip()
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
        name, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        url, name, port = urlsplit(""), "", None
    if not re.fullmatch(r"[\w.-]+", name) or "@" in url.netloc:
        raise NotUnderstood(f"{typed!r} is no address. Give one such as https://game.example.org.")
    if url.scheme != "https":
        raise NotUnderstood(
            "A public address begins with https://, or others could read the links."
        )
    origin = f"https://{name}" + (f":{port}" if port not in (None, 443) else "")
    if url.path.strip("/") or url.query or url.fragment:
        raise NotUnderstood(f"The table needs a whole address, with nothing after {origin}.")
    return origin


def listen(
    port: int, lan: bool, names: Sequence[str] = (), public: str = ""
) -> tuple[socket.socket, Address]:
    public = public and public_origin(public)
    for name in names:
        if _name_in(name) != name.lower():
            raise NotUnderstood(f"{name!r} is no host name. Give one such as laptop.local.")
    own = own_addresses() if lan else []
    if lan and not (own or names):
        raise Refused("This machine is on no network. Join the room's Wi-Fi and try again.")
    if not 0 <= port <= 65535:
        raise NotUnderstood("A port is a number from 0 to 65535.")
    try:
        listener = socket.create_server(("" if lan else LOOPBACK, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise PortRefused(f"Cannot listen on port {port}: {cause}. Try another --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    every = dict.fromkeys([*map(str.lower, names), *own, LOOPBACK, "localhost"])
    return listener, Address(tuple(every), listener.getsockname()[1], lan, public)


def own_addresses() -> list[str]:
    """The addresses are read off the network adapters, so nothing is sent."""
    adapters = ifaddr.get_adapters()
    return likeliest_first(
        (it.nice_name, ip.ip) for it in adapters for ip in it.ips if isinstance(ip.ip, str)
    )


def likeliest_first(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """The phones are most often on the Wi-Fi of a real adapter, with an address in 192.168."""
    ranked = sorted(
        (
            bool(_VIRTUAL.search(name)),
            not ip.is_private,
            not _WIRELESS.search(name),
            ip.packed[0] != 192,
            str(ip),
        )
        for name, ip in ((name, IPv4Address(text)) for name, text in adapters)
        if not (ip.is_loopback or ip.is_link_local)
    )
    return [rank[-1] for rank in ranked]


def _name_in(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None
