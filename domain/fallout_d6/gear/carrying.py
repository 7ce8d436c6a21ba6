"""Carrying slots, and how gear leaves one fighter and reaches another as it was."""

import msgspec
from msgspec import structs

from ...events import Fact
from ...text.names import meant
from ...values.gm_layer import Thing
from ..belongings import lose_item, set_worn
from ..events.gear import ItemGained, StockChanged, WeaponRated
from ..secrecy import emit_numbers
from ..state.fighter import Fighter
from ..state.gear import FISTS, Ammo, Item, extra, spare
from ..state.wasteland import FalloutTable, Wasteland
from .catalogue import GEAR, name_in_use, spare_rounds


class Kept(Fact):
    """What goes with each one of an item when it changes hands."""

    item: Item
    loaded: int = 0
    ammo: Ammo = "standard"
    dents: int = 0


def slots(fighter: Fighter) -> int:
    return max(fighter.codes["Strength"].in_pips, fighter.codes["Endurance"].in_pips)


def slots_used(fighter: Fighter) -> int:
    return sum(it.slots_for(fighter.count_of(name)) for name, it in fighter.items.items())


def lacks_item(fighter: Fighter, name: str) -> str | None:
    return None if name in fighter.items else f"{fighter.name} has no {name}."


def gear_of(fighter: Fighter) -> dict[str, int]:
    """How many they can part with of each item, and of each kind of spare rounds."""
    stuck = {extra(name) for name in fighter.items}
    stuck |= {name for name, it in fighter.items.items() if it.natural or fighter.overheats(it)}
    counts = {name: fighter.count_of(name) for name in (*fighter.items, *fighter.stock)}
    return {name: count for name, count in counts.items() if count and name not in stuck}


def cannot_part_with(fighter: Fighter, name: str, count: int) -> str | None:
    if name in fighter.items and fighter.overheats(fighter.items[name]):
        return f"The {name} is overheating: 'defuse' it, or 'take off' the suit."
    has = gear_of(fighter).get(name, 0)
    return f"{fighter.name} has {f'only {has:,}' if has else 'no'} {name}." if has < count else None


def whole_item(game: Wasteland, fighter: Fighter, name: str) -> Item:
    """With the numbers that an enemy keeps apart, and that an older game's armour lacks."""
    item, listed = fighter.items[name], GEAR.find(game, name)
    if listed and any(listed.armour) and not item.layer:
        armour = item.armour if any(item.armour) else listed.armour
        item = structs.replace(item, armour=armour, layer=listed.layer)
    return structs.replace(item, damage=fighter.damage.get(name, item.damage))


def part_with(table: FalloutTable, fighter: Fighter, name: str, count: int) -> Thing:
    """The last of a kind is no longer worn. Alone, it takes along its rounds and its dents."""
    kept = Kept(whole_item(table.game, fighter, name)) if name in fighter.items else None
    if kept and count >= fighter.count_of(name):
        loaded = fighter.stock[name] if kept.item.rounds else 0
        ammo = fighter.ammo.get(name, "standard")
        if count == 1:
            kept = Kept(kept.item, loaded, ammo, fighter.dents.get(name, 0))
        elif loaded:
            emit_numbers(table, fighter, StockChanged(fighter.name, spare(name, ammo), loaded))
        if fighter.wears(kept.item):
            set_worn(table, fighter, kept.item, False)
    lose_item(table, fighter, name, count)
    return thing_of(kept or name, count)


def thing_of(what: Kept | str, count: int) -> Thing:
    """An item as it is kept or, by their name, spare rounds."""
    if isinstance(what, str):
        return Thing(what, count, "null")
    return Thing(what.item.name, count, msgspec.json.encode(what).decode())


def _unpack(game: Wasteland, thing: Thing) -> tuple[str, Kept | None]:
    """Spare rounds are only a count. What the GM has made up is a plain item."""
    if thing.details:
        return thing.name, msgspec.json.decode(thing.details, type=Kept | None)
    if item := GEAR.find(game, thing.name):
        return item.name, Kept(item, item.rounds)
    if rounds := meant(thing.name, spare_rounds(game)):
        return rounds, None
    return thing.name, Kept(Item(thing.name))


def cannot_carry(game: Wasteland, fighter: Fighter, thing: Thing) -> str | None:
    """An enemy's slots would tell its dice, so they are not counted."""
    name, kept = _unpack(game, thing)
    if not kept:
        return None
    if name not in fighter.items or fighter.items[name].natural:
        own = [it.name for it in (*fighter.parts, *fighter.bare_weapons()) if it is not FISTS]
        if reason := name_in_use(game, fighter.name, [*own, name]):
            return reason
    has = fighter.count_of(name)
    more = kept.item.slots_for(has + thing.count) - kept.item.slots_for(has)
    return is_overloaded(fighter, more) if more and not fighter.sealed else None


def is_overloaded(fighter: Fighter, more: int = 0) -> str | None:
    if (used := slots_used(fighter) + more) <= slots(fighter):
        return None
    return f"{fighter.name} has {slots(fighter)} carrying slots, and that takes {used}."


def receive(table: FalloutTable, fighter: Fighter, thing: Thing) -> None:
    """Armour goes into the pack, and the rounds of a second gun among the spares."""
    name, kept = _unpack(table.game, thing)
    if not kept:
        emit_numbers(table, fighter, StockChanged(fighter.name, name, thing.count))
        return
    stock = kept.item.stock_of(thing.count, kept.loaded, name in fighter.items, kept.ammo)
    gain(table, fighter, kept, stock, told=False)


def gain(
    table: FalloutTable, fighter: Fighter, kept: Kept, stock: dict[str, int], told: bool
) -> None:
    who, item = fighter.name, kept.item
    if item.name in fighter.items:
        emit_numbers(table, fighter, ItemGained(who, fighter.items[item.name], stock, told=told))
        return
    gained = ItemGained(who, item, stock, item.is_armour, kept.ammo, kept.dents, told)
    emit_numbers(table, fighter, gained)
    if fighter.sealed and item.skill:
        table.seal(WeaponRated(who, item.name, item.damage))
