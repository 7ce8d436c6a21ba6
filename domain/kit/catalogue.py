"""A catalogue: the book's entries of one kind, and the GM's own, found by name."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Generic, Protocol, TypeVar

import msgspec

from ..commands import Pick, Suggest
from ..game import Game
from ..refusal import NotUnderstood
from ..text.names import known_as, meant, require_distinct, spelled, unknown


class Named(Protocol):
    @property
    def name(self) -> str: ...


G = TypeVar("G", bound=Game)
E = TypeVar("E", bound=Named)


def read_book(path: Path, heading: str, kind: type[E]) -> list[E]:
    """The entries under one heading of a TOML file that ships with a system."""
    return msgspec.convert(msgspec.toml.decode(path.read_bytes())[heading], list[kind])


class Catalogue(Generic[G, E]):
    """`book` is read when first needed. `own` gives the GM's entries that a game holds."""

    def __init__(
        self, noun: str, book: Callable[[], Iterable[E]], own: Callable[[G], Iterable[E]]
    ) -> None:
        self.noun = noun
        self._read_book = book
        self._own = own
        self.pick = Pick(noun, self._among)
        """Marks a command's field that names an entry."""
        self.suggest = Suggest(self.names)

    @cached_property
    def book(self) -> dict[str, E]:
        return {it.name: it for it in self._read_book()}

    def by_name(self, game: G) -> dict[str, E]:
        """In the book's order. An entry of the GM's takes the place of one with its name."""
        entries = self.book
        if own := [*self._own(game)]:
            entries = entries.copy()
            for entry in own:
                entries[known_as(entry.name, entries)] = entry
        return entries

    def entries(self, game: G) -> list[E]:
        return [*self.by_name(game).values()]

    def names(self, game: G) -> list[str]:
        return [it.name for it in self.entries(game)]

    def find(self, game: G, name: str) -> E | None:
        """The entry that `name` spells out, in any letter case and spacing."""
        entries = self.by_name(game)
        return entries.get(name) or entries.get(meant(name, entries) or name)

    def get(self, game: G, name: str) -> E:
        """Like `find`, but refuses a name that leads nowhere, and suggests the nearest."""
        entries = self.by_name(game)
        return entries.get(name) or entries[spelled(name, entries, self.noun)]

    def require(self, game: G, name: str, otherwise: str) -> None:
        """Refuse a name that leads nowhere, and say how to make it an entry of one's own."""
        if not self.find(game, name):
            hint = unknown(name, self.names(game), self.noun)
            raise NotUnderstood(f"{hint} For one of your own, {otherwise}", name=name)

    def spellings(self, game: G, names: Iterable[str]) -> Iterator[str]:
        """The names under which a file's entries are kept. Each may be given only once."""
        names = [*names]
        require_distinct(names, self.noun)
        known = self.names(game)
        return (known_as(name, known) for name in names)

    def _among(self, game: G, _: object) -> list[str]:
        return self.names(game)
