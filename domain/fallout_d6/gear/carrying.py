"""Carrying slots, and the GM's giving and taking of gear."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from ...commands import Command, Pick, Who
from ...refusal import AgainstTheRules
from ..events.gear import ArmourChanged, ItemGained, ItemLost, WeaponRated
from ..secrecy import as_seen, emit_numbers
from ..state.codes import Code
from ..state.fighter import Fighter
from ..state.gear import Ammo, Armour, Item, spare
from ..state.tables import Positive
from ..state.wasteland import FalloutTable, Wasteland
from .catalogue import GEAR, CarriedEntry, Gear, require_free_names


def slots(codes: Mapping[str, Code]) -> int:
    return max(codes["Strength"].in_pips, codes["Endurance"].in_pips)


def slots_used(items: Iterable[Item]) -> int:
    return sum(item.slots for item in items)


def require_room(who: str, codes: Mapping[str, Code], items: Iterable[Item]) -> None:
    if (used := slots_used(items)) > slots(codes):
        raise AgainstTheRules(f"{who} has {slots(codes)} carrying slots, and that takes {used}.")


def lacks_item(fighter: Fighter, name: str) -> str | None:
    return None if name in fighter.items else f"{fighter.name} has no {name}."


class Give(Command):
    """Give gear. To one who has the gun already it gives `count` rounds, or a magazine."""

    verb = "give"

    who: Who
    item: Gear
    count: Positive | None = None
    ammo: Ammo | None = None

    def run(self, table: FalloutTable) -> None:
        fighter, item = table.game.get(self.who, Fighter), GEAR.get(table.game, self.item)
        owned = fighter.items.get(item.name)
        if self.ammo and not (owned and owned.rounds):
            raise AgainstTheRules(f"{self.who} has no {item.name} that takes ammunition.")
        if owned and not owned.rounds and (owned.skill or any(owned.armour)):
            raise AgainstTheRules(f"{self.who} already has the {item.name}.")
        if owned:
            name = spare(item.name, self.ammo or "standard") if owned.rounds else item.name
            table.emit(ItemGained(self.who, owned, {name: self.count or owned.rounds or 1}))
            return
        stock = CarriedEntry(item.name, self.count or 1).stock(item)
        names = [*{**fighter.stock, **stock}, *[part.name for part in fighter.parts]]
        require_free_names(self.who, names, table.game)
        if item.fusion_core and any(it.fusion_core for it in fighter.items.values()):
            raise AgainstTheRules(f"{self.who} already wears power armour.")
        if not fighter.sealed:
            require_room(self.who, fighter.codes, (*fighter.items.values(), item))
        table.emit(ItemGained(self.who, as_seen(item) if fighter.sealed else item, stock))
        if fighter.sealed and item.skill:
            table.seal(WeaponRated(self.who, item.name, item.damage))
        if any(item.armour):
            plates = item.armour if item.fusion_core else fighter.plates
            armour = fighter.armour.layered(item.armour)
            emit_numbers(table, fighter, ArmourChanged(self.who, armour, plates))


def _owned(game: Wasteland, said: Mapping[str, Any]) -> Iterable[str]:
    return game.get(said["who"], Fighter).items


class Confiscate(Command):
    """Take an item away."""

    verb = "confiscate"

    who: Who
    item: Annotated[str, Pick("item", _owned)]

    def check(self, game: Wasteland) -> str | None:
        return lacks_item(game.get(self.who, Fighter), self.item)

    def run(self, table: FalloutTable) -> None:
        fighter = table.game.the(self.who, Fighter)
        item = fighter.items[self.item]
        if fighter.sealed:
            item = GEAR.find(table.game, item.name) or item
        table.emit(ItemLost(self.who, item.name))
        if any(item.armour):
            plates = Armour() if item.fusion_core else fighter.plates
            armour = fighter.armour.layered(item.armour, -1)
            emit_numbers(table, fighter, ArmourChanged(self.who, armour, plates))
