"""A game one record at a time, with the sheets as they then stood."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import overload

from msgspec import Struct

from ..domain.sheet import Sheet
from .history import History
from .sheets import sheets
from .timeline import TimelineEntry, latest_first


class Frame(Struct, frozen=True):
    entry: TimelineEntry
    sheets: list[Sheet]


class Replay(Sequence[Frame]):
    """Steps in either direction. It applies recorded events, and never rolls or judges again."""

    def __init__(
        self, history: History, undone: bool, lock: AbstractContextManager[object]
    ) -> None:
        self._lock = lock
        self._history = history
        self._entries = list(latest_first(history, undone))[::-1]
        self._undone = undone
        self._live = [0, *sorted(history.line())]

    def __len__(self) -> int:
        return len(self._entries)

    @overload
    def __getitem__(self, step: int) -> Frame: ...
    @overload
    def __getitem__(self, step: slice) -> list[Frame]: ...
    def __getitem__(self, step: int | slice) -> Frame | list[Frame]:
        if isinstance(step, slice):
            return [self[one] for one in range(len(self))[step]]
        entry = self._entries[step]
        with self._lock:
            game = self._history.state(self._tip(entry))
        return Frame(entry, sheets(game))

    def __iter__(self) -> Iterator[Frame]:
        states = self._history.states(map(self._tip, self._entries))
        for entry in self._entries:
            with self._lock:
                game = next(states)
            yield Frame(entry, sheets(game))

    def _tip(self, entry: TimelineEntry) -> int:
        if self._undone:
            return self._history.tip_after(entry.n)
        # A note may have been written while an action stood that was later undone.
        return self._live[bisect_right(self._live, entry.n) - 1]
