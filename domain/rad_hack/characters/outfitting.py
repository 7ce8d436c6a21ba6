"""Levels and a sensible kit for a character that a file rolls up. The book has neither rule."""

from collections.abc import Iterable

from msgspec import structs

from ..book.entries import SCRAP, Item
from ..core.burdens import skilled
from ..core.throws import roll_amount
from ..gear.inventory import add_slugs, receive, wield
from ..state.catalogues import ITEMS
from ..state.hero import Hero
from ..state.wasteland import Play
from .levels import gain_level, upgrade_price

_WEAPONS = {
    "melee": ("Fire Axe", "Machete", "Knife"),
    "ranged": ("Sniper Rifle", "Rifle", "Crossbow"),
}
"""Here and below, the best comes first."""
_PROTECTION = ("Heavy Armour", "Medium Armour", "Light Armour"), ("Large Shield", "Small Shield")
_AMMUNITION = 20
"""The Slugs that the owner of a gun keeps to shoot with."""
_QUALITY = 6


def rise_to(table: Play, hero: Hero, level: int) -> None:
    """Each level brings their starting Slugs again, and a Robot the Scrap for its upgrade."""
    while hero.level < level:
        if hero.calling.learns == "module":
            scrap = ITEMS.get(table.game, SCRAP)
            receive(table, hero, structs.replace(scrap, count=upgrade_price(hero.level + 1)))
        gain_level(table, hero, unasked=True)
        add_slugs(table, hero, roll_amount(table, hero.name, "Slugs", hero.calling.purse))


def buy_kit(table: Play, hero: Hero) -> None:
    """At list prices: a weapon with up to half their Slugs, then armour, shield and Stimpack."""
    kind = "ranged" if hero.stats["DEX"] > hero.stats["STR"] else "melee"
    own = hero.weapon_called(hero.weapon)
    if not (own and own.kind == kind and skilled(hero, own)):
        weapons = _WEAPONS[kind]
        bought = _buy(table, hero, weapons, hero.slugs // 2)
        if not (bought or own):
            _buy(table, hero, (weapons[-1], "Knife"))
        elif bought and hero.weapon != bought.name:
            wield(table, hero, bought.name)
    held = hero.weapon_called(hero.weapon)
    kept = _AMMUNITION if held and held.slugs else 0
    for names in _PROTECTION:
        if not hero.first(ITEMS.get(table.game, names[0]).kind):
            _buy(table, hero, names, hero.slugs - kept)
    if not hero.machine:
        _buy(table, hero, ("Stimpack",), hero.slugs - kept)


def _buy(table: Play, hero: Hero, names: Iterable[str], budget: int | None = None) -> Item | None:
    """The first that they can use, pay for and carry unencumbered."""
    for item in (ITEMS.get(table.game, it) for it in names):
        cost, usable = item.cost or 0, not item.has_quality or skilled(hero, item)
        fits = hero.load() + 2 <= hero.load_limits()[0] or not hero.items
        if usable and fits and cost <= (hero.slugs if budget is None else budget):
            add_slugs(table, hero, -cost)
            receive(table, hero, structs.replace(item, die=_QUALITY if item.has_quality else None))
            return item
    return None
