"""Spending, losing and regaining Energy, and what follows from it."""

from ...encounter import Died, Downed, Recovered
from ..events.fighters import EnergyLost, EnergyRegained, EnergySpent, NerveChanged
from ..state.fighters import Extra, Fighter, FreeRad
from ..state.terms import DEATH
from ..state.world import RadsTable
from .placing import deploy


def spend(table: RadsTable, rad: FreeRad, amount: int, purpose: str) -> None:
    table.emit(EnergySpent(rad.name, amount, rad.energy - amount, purpose))


def lose(table: RadsTable, fighter: Fighter, amount: int) -> None:
    """No one loss takes a Free Rad below -1, and from 0 down every loss is exactly 1."""
    if amount <= 0:
        return
    had = fighter.energy
    if isinstance(fighter, Extra):
        table.seal(EnergyLost(fighter.name, amount, had - amount if had > amount else 0))
    else:
        table.emit(EnergyLost(fighter.name, amount, max(had - amount, -1) if had > 0 else had - 1))
    settle_energy(table, fighter)


def regain(table: RadsTable, fighter: Fighter, amount: int) -> None:
    left = min(fighter.energy + amount, fighter.max_energy)
    regained = EnergyRegained(fighter.name, left - fighter.energy, left)
    (table.seal if isinstance(fighter, Extra) else table.emit)(regained)
    settle_energy(table, fighter)


def settle_energy(table: RadsTable, fighter: Fighter) -> None:
    """A Free Rad dies at -6. An Extra wavers at a quarter of its Energy, and is defeated at 0."""
    energy = fighter.energy
    if not isinstance(fighter, Extra):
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
    """While they were down, somebody may have taken their hex, or the map may have changed."""
    table.emit(Recovered(fighter.name))
    others = [it for it in table.game.each(Fighter) if it.encounter and it is not fighter]
    deploy(table, [*others, fighter] if fighter.encounter else [])
