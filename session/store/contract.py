"""What a game needs of the place that keeps its lines and keys."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from ...domain.refusal import BadFile
from .codec import Key, Line, Link


class LostTheRace(Exception):
    """Another writer took that place in the log first."""


class Store(Protocol):
    def lines(self, after: int) -> Iterator[Line]: ...

    def keys(self) -> list[Key]: ...

    def append(self, after: int, lines: Sequence[Line], keys: Sequence[Key]) -> None:
        """All or nothing, and only if `after` is still the last record."""

    def links(self) -> list[Link]: ...

    def add_link(self, after: int, link: Link) -> None:
        """Only if there are still `after` links."""

    def close(self) -> None: ...


class MemoryStore:
    """A game with no file, or an export, which may be read but not played."""

    def __init__(self, lines: Iterable[Line] = (), keys: Iterable[Key] = (), frozen: str = ""):
        self._lines, self._keys, self._frozen = list(lines), list(keys), frozen
        self._links: list[Link] = []

    def lines(self, after: int) -> Iterator[Line]:
        return iter(self._lines[after:])

    def keys(self) -> list[Key]:
        return list(self._keys)

    def append(self, after: int, lines: Sequence[Line], keys: Sequence[Key]) -> None:
        if self._frozen:
            raise BadFile(self._frozen)
        if after != len(self._lines):
            raise LostTheRace
        self._lines += lines
        self._keys += keys

    def links(self) -> list[Link]:
        return list(self._links)

    def add_link(self, after: int, link: Link) -> None:
        self._links.append(link)

    def close(self) -> None:
        pass
