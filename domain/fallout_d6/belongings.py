"""Gear that is used up or destroyed, and armour that goes on and comes off."""

from .events.gear import ArmourChanged, ArmourWorn, ItemDestroyed, ItemLost, StockChanged
from .secrecy import emit_numbers, show
from .state.fighter import Fighter
from .state.gear import Armour, Item, extra
from .state.wasteland import FalloutTable


def lose_item(
    table: FalloutTable, fighter: Fighter, name: str, count: int = 1, destroyed: bool = False
) -> None:
    """Of several guns of one kind, the loaded one goes last. The caller tells why they go."""
    who, item = fighter.name, fighter.items.get(name)
    if destroyed:
        table.emit(ItemDestroyed(who, name))
    if not item or count < fighter.count_of(name):
        counted_as = extra(name) if item and item.rounds else name
        emit_numbers(table, fighter, StockChanged(who, counted_as, -count))
    elif fighter.sealed and name not in fighter.shown:
        table.seal(ItemLost(who, name, told=False))
    else:
        table.emit(ItemLost(who, name, told=False))


def set_worn(
    table: FalloutTable, fighter: Fighter, item: Item, worn: bool, told: bool = True
) -> None:
    """Anybody can see power armour, as its fusion core is a target."""
    who, event = fighter.name, ArmourWorn(fighter.name, item.name, worn, told)
    plates = fighter.plates
    if item.fusion_core:
        show(table, fighter, item)
        table.emit(event)
        plates = item.armour if worn else Armour()
    else:
        emit_numbers(table, fighter, event)
    armour = fighter.armour.layered(item.armour, 1 if worn else -1)
    emit_numbers(table, fighter, ArmourChanged(who, armour, plates))
