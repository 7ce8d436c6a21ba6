"""What a game needs of the place that keeps its lines and keys."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from msgspec import Struct

from .codec import Key, Line


class SeatLink(Struct, frozen=True):
    """A seat's token for the table in a browser. These are kept apart from the records."""

    seat: str
    token: str


class LostTheRace(Exception):
    """Another writer took that place in the log first."""


class Store(Protocol):
    def lines(self, after: int) -> Iterator[Line]: ...

    def keys(self) -> list[Key]: ...

    def append(self, after: int, lines: Sequence[Line], keys: Sequence[Key]) -> None:
        """All or nothing, and only if `after` is still the last record."""

    def links(self) -> list[SeatLink]: ...

    def add_link(self, after: int, link: SeatLink) -> None:
        """Only if there are still `after` links."""

    def close(self) -> None: ...
