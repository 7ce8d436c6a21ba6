"""What a game needs of the place that keeps its records, keys, pictures and seat links."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from msgspec import Struct

from ...domain.refusal import BadFile
from .codec import Key, Line
from .pictures import Picture


class SeatLink(Struct, frozen=True):
    """A seat's token for the table in a browser. These are kept apart from the records."""

    seat: str
    token: str


class LostTheRace(Exception):
    """Another writer took that place in the log first."""


class Unavailable(BadFile):
    """The store cannot be used just now, and there is no sign that it has lost anything."""


class Store(Protocol):
    name: str
    """Diagnostics call the game by this. It never holds a password."""

    def lines(self, after: int) -> Iterator[Line]:
        """Yield the stored records that follow record `after`."""
        ...

    def home(self) -> str:
        """Return a mark that tells this place from any copy of it, where that can be known."""
        ...

    def keys(self) -> list[Key]: ...

    def picture(self, hash: str) -> Picture | None:
        """Read one picture. None is read before it is asked for."""
        ...

    def append(
        self,
        after: int,
        lines: Sequence[Line],
        keys: Sequence[Key],
        pictures: Sequence[Picture] = (),
    ) -> None:
        """Store all of them or none, and only if `after` is still the last record."""

    def links(self) -> list[SeatLink]: ...

    def add_link(self, after: int, link: SeatLink) -> None:
        """Store the link, but only if there are still `after` links."""

    def close(self) -> None: ...
