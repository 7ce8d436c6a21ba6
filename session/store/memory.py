"""A game that is kept in memory."""

from collections.abc import Iterable, Iterator, Sequence

from ...domain.refusal import BadFile
from .codec import Key, Line
from .interface import LostTheRace, SeatLink


class MemoryStore:
    """A game with no file, or an export, which may be read but not played."""

    def __init__(self, lines: Iterable[Line] = (), keys: Iterable[Key] = (), frozen: str = ""):
        self._lines, self._keys, self._frozen = list(lines), list(keys), frozen
        self._links: list[SeatLink] = []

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

    def links(self) -> list[SeatLink]:
        return list(self._links)

    def add_link(self, after: int, link: SeatLink) -> None:
        self._links.append(link)

    def close(self) -> None:
        pass
