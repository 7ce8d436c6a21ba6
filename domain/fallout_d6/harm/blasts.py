"""Explosions, which strike everybody near, and the harder the nearer."""

from collections.abc import Iterable, Sequence
from typing import Final

from msgspec import structs

from ...aggregates import Removed
from ...events import Sum
from ...kit.line import band
from ..belongings import lose_item, set_worn
from ..dice.wild import roll_harm
from ..events.wounds import Exploded
from ..state.car import Body, Car, ShedSuit
from ..state.codes import Code
from ..state.fighter import Fighter
from ..state.wasteland import FalloutTable
from .wounds import Blow, strike

CORE_DAMAGE: Final = Code(6)
CORE_RADIATION: Final = 10
CORE_ZONES: Final = (3, 8, 16)


def blast(
    table: FalloutTable, scene: Iterable[Body], position: int, zones: Sequence[int], blow: Blow
) -> None:
    """The damage is whole in the first zone, half in the second and a quarter in the third."""
    for victim in scene:
        metres = abs(victim.position - position)
        zone = band(metres, zones)
        intact = victim.health > 0 if isinstance(victim, Car) else not victim.dead
        if zone < len(zones) and intact:
            damage, share = blow.damage >> zone, ("", "halved", "quartered")[zone]
            made = ("blast", blow.damage), (f"{share} at {metres} m", damage - blow.damage)
            working = Sum(damage, (), made) if zone else None
            strike(table, victim, structs.replace(blow, damage=damage), working)


def explode(table: FalloutTable, scene: Iterable[Body], source: Body) -> None:
    """A fusion core or a wrecked vehicle goes up. A suit's plates go first."""
    damage = roll_harm(table, source.name, "blast", CORE_DAMAGE)
    table.emit(Exploded(source.name, damage))
    if isinstance(source, Fighter):
        for suit in source.power_armour():
            set_worn(table, source, structs.replace(suit, armour=source.plates), False, told=False)
            lose_item(table, source, suit.name, destroyed=True)
    elif isinstance(source, ShedSuit):
        table.emit(Removed(source.name))
    blow = Blow(damage, "physical", CORE_RADIATION, means=f"blast of {source.name}")
    blast(table, scene, source.position, CORE_ZONES, blow)
