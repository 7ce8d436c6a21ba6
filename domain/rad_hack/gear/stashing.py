"""Gear on its way to and from the party's stash and the ground."""

import msgspec
from msgspec import structs

from ...refusal import AgainstTheRules
from ...text.names import plain
from ...values.gm_layer import Thing
from ..book.entries import SLUGS, Item
from ..state.catalogues import ITEMS
from ..state.hero import Hero
from ..state.wasteland import Play
from .inventory import add_slugs, cannot_carry, part_with, receive_many


def belongings(hero: Hero) -> dict[str, int]:
    gear = {name: it.count for name, it in hero.items.items()}
    return gear | {SLUGS: hero.slugs} if hero.slugs else gear


def lay_down(table: Play, hero: Hero, name: str, count: int) -> Thing:
    if name == SLUGS:
        add_slugs(table, hero, -count)
        return Thing(SLUGS, count)
    item = structs.replace(part_with(table, hero, name, count, ""), count=1)
    return Thing(name, count, msgspec.json.encode(item).decode())


def take_up(table: Play, hero: Hero, thing: Thing) -> None:
    """What the GM has stocked is found as loot is, or is a plain item if the book lacks it."""
    if plain(thing.name) == plain(SLUGS):
        add_slugs(table, hero, thing.count)
        return
    if thing.details:
        item = msgspec.json.decode(thing.details, type=Item)
    else:
        item = ITEMS.find(table.game, thing.name) or Item(thing.name)
        item = structs.replace(item, strange=item.tech)
    if reason := cannot_carry(hero, item, thing.count):
        raise AgainstTheRules(reason)
    receive_many(table, hero, item, thing.count)
