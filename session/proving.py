"""The part of a Session that settles a dispute."""

from __future__ import annotations

import os
from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING, overload

from msgspec import Struct

from ..domain.text.seats import GM, SPECTATOR
from . import seats
from .diagnostics import report
from .keys import Keyring
from .open_game import OpenGame
from .store.files import user_path

if TYPE_CHECKING:
    from ..projections.abandoned import AbandonedLine
    from ..projections.audit import GameAudit
    from ..projections.preview import Preview
    from ..projections.roll_audit import RollAudit
    from ..projections.why import Why
    from .verify import Verification


class HashedRecord(Struct, frozen=True):
    hash: str
    """SHA-256 of the hash before it and `public`."""
    public: str


class Prover(OpenGame):
    def verify(self, *, receipt: str | None = None, seat: str = GM) -> Verification:
        """Opening has checked the chain; this checks the dice and, for the GM, the rules."""
        from .verify import verify

        with self._reading_snapshot(seat) as (log, seat):
            view, keys = log.view(seat), log.keyring().held() if seat == GM else ()
            found = verify(view, Keyring(view.register, keys), log.whole and seat == GM, receipt)
        facts = {"ok": found.ok, "record": found.record, "proven": found.proven}
        report("verified", game=log.store.name, seat=seat, **facts)
        return found

    @overload
    def audit(self, roll: None = None, *, seat: str = GM) -> GameAudit: ...
    @overload
    def audit(self, roll: str | int, *, seat: str = GM) -> RollAudit: ...
    def audit(self, roll: str | int | None = None, *, seat: str = GM) -> GameAudit | RollAudit:
        """All about one roll, such as 7 or "s2", or what a sceptic would ask of the whole game."""
        from ..projections.audit import audit_game
        from ..projections.roll_audit import audit_roll

        with self.snapshot(seat=seat) as view:
            return audit_game(view) if roll is None else audit_roll(view, str(roll))

    def why(self, who: str, field: str, *, seat: str = GM) -> Why:
        """The events and rolls behind a value on a sheet."""
        from ..projections.why import why

        with self._reading_snapshot(seat) as (log, seat):
            return why(log.view(seat), who, field, log.whole and seat == GM)

    def abandoned(self, *, seat: str = GM) -> list[AbandonedLine]:
        """The branches of play that undo and amend have left behind."""
        from ..projections.abandoned import abandoned

        with self._reading_snapshot(seat) as (log, seat):
            return abandoned(log.view(seat))

    def replay_with(
        self, house: str | os.PathLike[str] | Mapping[str, object], *, seat: str = GM
    ) -> Preview:
        """Which recorded outcomes these house rules, or those of a file, would have changed."""
        from .amend.what_if import checked, read_house_rules, what_if

        with self._reading_snapshot(seat) as (log, seat):
            seats.require_gm(seat, "replay under other rules, as that shows hidden numbers")
            log.require_whole()
            if isinstance(house, str | os.PathLike):
                return what_if(
                    log.history, log.keyring(), read_house_rules(log.history, user_path(house))
                )
            return what_if(log.history, log.keyring(), checked(log.history, house))

    def chain(self, *, after: int = 0, most: int | None = None) -> list[HashedRecord]:
        """The bytes from which anybody can work the hashes out. They hold no secret."""
        with self._reading(SPECTATOR) as (log, _):
            lines = islice(log.store.lines(max(after, 0)), most and max(most, 0))
        return [HashedRecord(it.hash, bytes(it.public).decode()) for it in lines]
