"""Explosions, which strike everybody near, and the harder the nearer."""

from collections.abc import Iterable, Sequence
from typing import Final

from msgspec import structs

from ...kit.line import band
from ..dice.wild import roll_wild
from ..events.gear import ArmourChanged, ItemLost
from ..events.wounds import Exploded
from ..secrecy import emit_numbers
from ..state.car import Body, Car
from ..state.fighter import Fighter
from ..state.gear import Armour
from ..state.wasteland import FalloutTable
from .wounds import Blow, strike

CORE_DICE: Final = 6
CORE_RADIATION: Final = 10
CORE_ZONES: Final = (3, 8, 16)


def blast(
    table: FalloutTable, scene: Iterable[Body], position: int, zones: Sequence[int], blow: Blow
) -> None:
    """The damage is whole in the first zone, half in the second and a quarter in the third."""
    for victim in scene:
        zone = band(abs(victim.position - position), zones)
        intact = victim.health > 0 if isinstance(victim, Car) else not victim.dead
        if zone < len(zones) and intact:
            strike(table, victim, structs.replace(blow, damage=blow.damage >> zone))


def explode(table: FalloutTable, scene: Iterable[Body], source: Body) -> None:
    """A fusion core or a wrecked vehicle goes up. A suit's plates go first."""
    damage = roll_wild(table, source.name, "blast", CORE_DICE)
    table.emit(Exploded(source.name, damage))
    if isinstance(source, Fighter):
        for suit in [it.name for it in source.items.values() if it.fusion_core]:
            table.emit(ItemLost(source.name, suit, destroyed=True))
        left = source.armour.layered(source.plates, -1)
        emit_numbers(table, source, ArmourChanged(source.name, left, Armour()))
    blast(table, scene, source.position, CORE_ZONES, Blow(damage, "physical", CORE_RADIATION))
