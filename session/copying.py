"""The part of a Session that makes exports, backups, forks and other copies."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Self

from ..domain.refusal import BadFile
from ..domain.text.seats import GM, SPECTATOR
from ..projections.status import GameStatus, status
from . import seats
from .keys import Keyring
from .log import Log
from .open_game import OpenGame, new_id
from .retracting import carried_over
from .store.codec import Draft, Key
from .store.files import Place, user_path, write_new

if TYPE_CHECKING:
    from .scenario_files.loading import ScenarioFile


class Copier(OpenGame):
    def export(self, path: Place, *, with_keys: bool = False, seat: str = GM) -> GameStatus:
        """Write the records to a new file. A player's has only the sealed parts that are theirs."""
        from .store.exports import write_export

        with self._reading_snapshot(seat) as (log, seat):
            if with_keys:
                seats.require_gm(seat, "export the keys")
            keys = log.keyring().held() if with_keys else ()
            write_export(user_path(path), _exported(log, seat, keys))
            return status(log.view(seat))

    def export_bytes(self, *, seat: str = GM) -> bytes:
        """What `export` would write, with no file and never a key."""
        with self._reading_snapshot(seat) as (log, seat):
            return b"".join(_exported(log, seat))

    def party(
        self, path: Place | None = None, *, with_secrets: bool = False, seat: str = GM
    ) -> ScenarioFile:
        """The party as it now stands, as a scenario and, given a path, as a new TOML file.

        Secret trackers and the GM's notes on allies are left out, unless `with_secrets`.
        """
        from .party import as_toml, party_of
        from .scenario_files.loading import check_scenario

        with self._reading_snapshot(seat) as (log, seat):
            seats.require_gm(seat, "write out the party")
            if not log.whole:
                raise BadFile("This copy holds only what players see. Use the GM's game.")
            tables = party_of(log.history, log.view(SPECTATOR), with_secrets)
        if path is not None:
            write_new(path, as_toml(tables).encode())
        return check_scenario("party", tables, self.rules)

    def backup(self, path: Place, *, seat: str = GM) -> GameStatus:
        """Copy the game as it now stands, keys and all, to a new one."""
        with self._reading_snapshot(seat) as (log, seat):
            seats.require_gm(seat, "make a backup, as it holds the keys")
            log.save_as(path).close()
            return status(log.history)

    def fork(self, path: Place, *, at: int | None = None, seat: str = GM) -> GameStatus:
        """Make a new game, with keys of its own, from this one as it stood after record `at`."""
        from .forking import forked

        with self._reading_snapshot(seat) as (log, seat):
            fork = forked(log, seat, at, new_id(), self._clock())
            fork.save_as(path, moving=True).close()
            return status(fork.history)

    def copy(self, *, at: int | None = None, seed: str | None = None, seat: str = GM) -> Self:
        """A game in memory, read afresh from this one's records, up to record `at`.

        With `at` or `seed` it leaves the real keys behind, and so cannot foresee this game's dice.
        """
        with self._reading_snapshot(seat) as (real, seat):
            seats.require_gm(seat, "copy the game, as it holds the secrets")
            if seed is None and at is None:
                return type(self)(real.in_memory(keys=real.store.keys()), self._clock)
            log = Log(real.in_memory(None if at is None else real.history.record(at).n))
            retracted = carried_over(real.history.retracted, log.history)
        keyring = Keyring(log.history.register, (), seed)
        draft = Draft("aside", None, [*retracted, *keyring.renew()])
        log.append([draft], keyring.made, "", GM, self._clock())
        return type(self)(log.store, self._clock)

    def unrevealed_keys(self, *, seat: str = GM) -> list[str]:
        """Whoever has these can foresee every roll."""
        with self._reading(seat) as (log, seat):
            seats.require_gm(seat, "see the keys")
            revealed = log.history.register.revealed
            return [it.secret for it in log.keyring().held() if it.key not in revealed]


def _exported(log: Log, seat: str, keys: Iterable[Key] = ()) -> Iterator[bytes]:
    from .store.exports import as_json_lines

    lines = log.lines(seat=seat)
    return as_json_lines(lines, log.pictures(lines), keys)
