"""The base of a Session: one log, and the lock that threads take to reach it.

The parts of a Session import their larger views on use, so that one command starts quickly.
"""

import secrets
import time
from collections.abc import Generator
from contextlib import contextmanager
from threading import Condition, local
from typing import Self

from ..domain.refusal import MISFITS, BadFile, Damaged, Refused
from ..domain.ruleset import Ruleset
from ..domain.text.seats import GM
from ..projections.history import History
from .log import Log
from .snapshots import Snapshots
from .store.interface import Store
from .writer import Clock

_MOMENT = 0.001


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


def new_id() -> str:
    return secrets.token_hex(8)


class _Depth(local):
    blocks = 0
    """How many of `_reading` this thread is inside."""


class OpenGame:
    def __init__(self, store: Store, clock: Clock = wall_clock) -> None:
        try:
            self._log = Log(store)
        except BaseException:
            store.close()
            raise
        self._clock = clock
        self._turn = Condition()
        self._depth = _Depth()
        self._closed = False
        self._snapshots = Snapshots(self._held)

    def close(self) -> None:
        with self._turn:
            self._closed = True
            self._log.store.close()
            self._turn.notify_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def rules(self) -> Ruleset:
        return self._log.rules

    @property
    def playable(self) -> bool:
        """False for a player's export, which lacks the secrets that the rules need."""
        return self._log.whole

    def seat(self, typed: str) -> str:
        """A seat's proper name."""
        with self._reading(typed) as (_, seat):
            return seat

    @contextmanager
    def history(self, *, seat: str = GM) -> Generator[History]:
        """All that the seat may see, to be read and never changed, and only inside the block.

        No other thread can read or write meanwhile, so several calls see the same game.
        """
        with self._reading(seat) as (log, seat):
            yield log.view(seat)

    @contextmanager
    def snapshot(self, *, seat: str = GM) -> Generator[History]:
        """Like `history`, for long work. Others play on meanwhile, and it shows none of that."""
        with self._reading_snapshot(seat) as (log, seat):
            yield log.view(seat)

    def read_ahead(self) -> None:
        """Work out now what the first command, and a player's first look, would wait for."""
        with self._reading(GM) as (log, _):
            log.read_ahead()

    @contextmanager
    def _held(self) -> Generator[None]:
        with self._turn:
            self._require_open()
            yield

    @contextmanager
    def _reading(self, seat: str, to_write: bool = False) -> Generator[tuple[Log, str]]:
        """The log, up to date and under the lock, and the seat's proper name.

        Inside another such block, only a write takes in what other processes have written.
        """
        with self._held():
            self._depth.blocks += 1
            try:
                if to_write or self._depth.blocks == 1:
                    self._log.catch_up()
                yield self._log, self._log.history.register.seat(seat)
            except MISFITS as error:
                _blame_a_forgery(self._log, error)
                raise
            finally:
                self._depth.blocks -= 1

    def _give_way(self) -> None:
        """Let other threads in for a moment, unless the caller holds the lock in a block of its
        own."""
        if self._depth.blocks == 1:
            self._turn.notify_all()
            self._turn.wait(_MOMENT)
            self._require_open()

    def _require_open(self) -> None:
        if self._closed:
            raise BadFile("The session is closed.")

    @contextmanager
    def _reading_snapshot(self, seat: str) -> Generator[tuple[Log, str]]:
        """Like `_reading`, but with a snapshot of the log, and without the lock."""
        with self._reading(seat) as (live, seat):
            log = self._snapshots.lend(live)
        try:
            yield log, seat
        except Refused:
            self._snapshots.keep(log)
            raise
        except MISFITS as error:
            _blame_a_forgery(log, error)
            raise
        # Anything else, such as Ctrl-C, may have left an index half made.
        self._snapshots.keep(log)


def _blame_a_forgery(log: Log, error: Exception) -> None:
    """Forged events can make a state that no rule expects. In a sound game, the fault is ours."""
    from .verify import verify

    verification = verify(log.history, log.keyring(), log.whole, None)
    if not verification.ok:
        # The verification's own words are left out, as they may quote a secret.
        n = verification.record or 0
        raise Damaged(f"Record {n} does not verify, and the rules cannot go on.", n) from error
    if not verification.rerun:
        raise BadFile("These rules cannot work with what the game holds.") from error
