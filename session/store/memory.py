"""A game that is kept in memory."""

from collections.abc import Iterable, Iterator, Sequence

from ...domain.refusal import BadFile
from .codec import IN_MEMORY, Key, Line
from .interface import LostTheRace, SeatLink
from .pictures import Picture


class MemoryStore:
    """It holds a game that has no file, or an export, which may be read but not played."""

    def __init__(
        self,
        lines: Iterable[Line] = (),
        keys: Iterable[Key] = (),
        pictures: Iterable[Picture] = (),
        export: str = "",
    ) -> None:
        """`export` names the file that the records came from, if they are only to be read."""
        self.name = export or "memory"
        self._lines, self._keys, self._export = list(lines), list(keys), export
        self._pictures = {it.hash: it for it in pictures if it.media_type}
        self._links: list[SeatLink] = []

    def lines(self, after: int) -> Iterator[Line]:
        return iter(self._lines[after:])

    def home(self) -> str:
        return IN_MEMORY

    def keys(self) -> list[Key]:
        return list(self._keys)

    def picture(self, hash: str) -> Picture | None:
        return self._pictures.get(hash)

    def append(
        self,
        after: int,
        lines: Sequence[Line],
        keys: Sequence[Key],
        pictures: Sequence[Picture] = (),
    ) -> None:
        if self._export:
            raise BadFile(f"{self._export} is an export. To play on, import it into a new game.")
        if after != len(self._lines):
            raise LostTheRace
        self._lines += lines
        self._keys += keys
        self._pictures |= {it.hash: it for it in pictures}

    def links(self) -> list[SeatLink]:
        return list(self._links)

    def add_link(self, after: int, link: SeatLink) -> None:
        self._links.append(link)

    def close(self) -> None:
        pass
