"""Logs for long work, which goes on outside the session's lock so that play need not wait."""

from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import cast

from .log import Log
from .store.interface import Store

_MOST_KEPT = 2

Hold = Callable[[], AbstractContextManager[object]]


class Snapshots:
    """Lends each snapshot to one reader at a time, and keeps it afterwards for its indexes."""

    def __init__(self, hold: Hold) -> None:
        self._hold = hold
        self._kept = deque[Log](maxlen=_MOST_KEPT)

    def lend(self, live: Log) -> Log:
        """Call it with the lock held. A kept one has only the latest records to take in."""
        if not self._kept:
            return live.snapshot(cast(Store, _HeldStore(live.store, self._hold)))
        snapshot = self._kept.pop()
        snapshot.follow(live)
        return snapshot

    def keep(self, snapshot: Log) -> None:
        self._kept.append(snapshot)


class _HeldStore:
    """There is only one store, so a snapshot takes the lock for each call to it."""

    def __init__(self, store: Store, hold: Hold) -> None:
        self.name, self._store, self._hold = store.name, store, hold

    def __getattr__(self, method: str) -> Callable[..., object]:
        def held(*given: object) -> object:
            with self._hold():
                return getattr(self._store, method)(*given)

        return held
