"""Noting which aggregates a game's events touch, so that only those need be read again."""

from collections.abc import Iterator, MutableMapping
from typing import Any, cast

from ..simulation.views import Watcher


class Touches(MutableMapping[str, Any]):
    """Stands in for a game's `named`. No event can change an aggregate without asking here."""

    def __init__(self, watcher: Watcher) -> None:
        """The watcher must be one that nobody else uses."""
        self.all = watcher.game.named
        self.touched = {*self.all}
        watcher.game.named = cast(Any, self)

    def __getitem__(self, name: str) -> Any:
        self.touched.add(name)
        return self.all[name]

    def __setitem__(self, name: str, aggregate: Any) -> None:
        self.touched.add(name)
        self.all[name] = aggregate

    def __delitem__(self, name: str) -> None:
        self.touched.add(name)
        del self.all[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.all)

    def __len__(self) -> int:
        return len(self.all)
