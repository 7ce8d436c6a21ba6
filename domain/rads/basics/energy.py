"""Spending, losing and regaining Energy, and what follows from it."""

from ...encounter import Died, Downed, Recovered
from ...events import Modifiers
from ..events.fighters import EnergyLost, EnergyRegained, EnergySpent, NerveChanged
from ..events.wording import Faces
from ..state.fighters import Extra, Fighter, FreeRad
from ..state.terms import DEATH
from ..state.world import RadsTable
from .placing import make_room


def spend(table: RadsTable, rad: FreeRad, amount: int, purpose: str) -> None:
    table.emit(EnergySpent(rad.name, amount, rad.energy - amount, purpose))


def lose(
    table: RadsTable,
    fighter: Fighter,
    amount: int,
    dealer: str = "",
    means: str = "",
    parts: Modifiers = (),
) -> None:
    """No one loss takes a Free Rad below -1, and from 0 down every loss is exactly 1."""
    if amount <= 0:
        return
    had = fighter.energy
    if type(fighter) is Extra:
        record, left = table.seal, had - amount if had > amount else 0
    else:
        record, left = table.emit, max(had - amount, -1) if had > 0 else had - 1
    record(EnergyLost(fighter.name, amount, left, dealer, means, parts))
    settle_energy(table, fighter)


def regain(table: RadsTable, fighter: Fighter, faces: Faces, added: Modifiers = ()) -> None:
    left = fighter.energy + sum(faces) + sum(amount for _, amount in added)
    if left > fighter.max_energy:
        added += ((f"at most {fighter.max_energy}", fighter.max_energy - left),)
        left = fighter.max_energy
    regained = EnergyRegained(fighter.name, left - fighter.energy, left, faces, added)
    (table.seal if type(fighter) is Extra else table.emit)(regained)
    settle_energy(table, fighter)


def settle_energy(table: RadsTable, fighter: Fighter) -> None:
    """A Free Rad dies at -6. An Extra wavers at a quarter of its Energy, and is defeated at 0."""
    energy = fighter.energy
    if type(fighter) is not Extra:
        if energy <= DEATH and not fighter.dead:
            table.emit(Died(fighter.name))
        elif energy > DEATH and fighter.dead:
            _recover(table, fighter)
    elif energy:
        if fighter.down and not fighter.escaped:
            _recover(table, fighter)
        wavering = energy * 4 <= fighter.max_energy and not fighter.fearless
        if wavering != fighter.wavering:
            table.emit(NerveChanged(fighter.name, wavering))
    elif not fighter.down:
        table.emit(Downed(fighter.name))


def _recover(table: RadsTable, fighter: Fighter) -> None:
    table.emit(Recovered(fighter.name))
    if fighter.encounter:
        make_room(table, fighter)
