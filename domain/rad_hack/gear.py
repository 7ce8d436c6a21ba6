"""What characters carry."""

from typing import Literal

from ..events import Fact

Die = Literal[0, 4, 6, 8, 10, 12, 20]
"""A usage or quality die, by its sides; 0 is exhausted."""


class Item(Fact):
    name: str
    kind: Literal["melee", "ranged", "armour", "shield", "gear"] = "gear"
    ap: int = 0
    explodes: bool = False
    die: int | None = None
    """The quality die of a weapon or armour, or the usage die of a consumable."""


GEAR = {
    item.name: item
    for item in (
        Item("Light Melee", "melee", die=6),
        Item("Medium Melee", "melee", die=6),
        Item("Heavy Melee", "melee", explodes=True, die=6),
        Item("Light Ranged", "ranged", die=6),
        Item("Medium Ranged", "ranged", die=6),
        Item("Heavy Ranged", "ranged", explodes=True, die=6),
        Item("Light Armour", "armour", ap=2, die=6),
        Item("Medium Armour", "armour", ap=4, die=6),
        Item("Heavy Armour", "armour", ap=6, die=6),
        Item("Small Shield", "shield", ap=2, die=6),
        Item("Large Shield", "shield", ap=4, die=6),
        Item("Canned Food", die=8),
        Item("Fresh Water", die=8),
        Item("Lighter", die=6),
    )
}
