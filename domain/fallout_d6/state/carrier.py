"""The part of a fighter that is gear: what is carried, what is worn, and what is in hand."""

from operator import attrgetter

from ...aggregates import Character
from .codes import Code
from .gear import AMMO, FISTS, Ammo, Item, Mode, extra, spare

_rounds = attrgetter("rounds")


class Carrier(Character, kw_only=True):
    WORDS = frozenset((
        "items", "stock", "held", "stowed", "shown", "modes", "ammo", "dents", "damage", "weapon",
        "other_weapons", "medicines", "kits",
    ))  # fmt: skip

    items: dict[str, Item] = {}
    stock: dict[str, int] = {}
    """Rounds in each weapon, spare rounds, and how many of each other item."""
    held: str = ""
    stowed: set[str] = set()
    """The armour that is carried and not worn."""
    shown: set[str] = set()
    """The items of an enemy's that players know of."""
    modes: dict[str, Mode] = {}
    ammo: dict[str, Ammo] = {}
    dents: dict[str, int] = {}
    """The damage that each weapon has taken."""
    damage: dict[str, Code] = {}
    """Of each of an enemy's weapons, which the GM can set."""

    # These follow from the fields above. Events work them out again when those change.
    weapon: Item = FISTS
    """The one in hand, or else what nature gave."""
    other_weapons: tuple[Item, ...] = ()
    """What else there is to fight with, bare or from the pack."""
    medicines: tuple[Item, ...] = ()
    kits: dict[str, Item] = {}
    """The best kit for each skill that one aids."""

    def sum_up_gear(self) -> None:
        arms = self.bare_weapons()
        self.weapon = self.items[self.held] if self.held else arms[0]
        self.medicines, self.kits = (), {}
        for item in self.items.values():
            if item.skill and not item.natural:
                arms.append(item)
            if item.is_medicine:
                self.medicines += (item,)
            for skill in item.aids if item.aids and self.stock[item.name] else ():
                if item.bonus.in_pips >= self.kits.get(skill, item).bonus.in_pips:
                    self.kits[skill] = item
        self.other_weapons = tuple([it for it in arms if it is not self.weapon])

    def bare_weapons(self) -> list[Item]:
        """The natural weapons, and fists unless one of those can never run dry."""
        natural = [it for it in self.items.values() if it.natural]
        return [*natural, FISTS] if all(map(_rounds, natural)) else natural

    def weapon_called(self, name: str) -> Item:
        """With no name, the one in hand."""
        return self.items.get(name, FISTS) if name else self.weapon

    def name_for(self, weapon: Item) -> str:
        """In a command, the one in hand goes without saying."""
        return "" if weapon is self.weapon else weapon.name

    def count_of(self, name: str) -> int:
        if name in self.items and self.items[name].rounds:
            return 1 + self.stock.get(extra(name), 0)
        return self.stock.get(name, 0)

    def wears(self, item: Item) -> bool:
        return item.is_armour and item.name not in self.stowed

    def loaded(self, weapon: Item) -> bool:
        """Whether a gun has a round in it, or there is one left of any other weapon."""
        return self.stock.get(weapon.name, 1) > 0

    def spare_kinds(self, gun: Item) -> tuple[Ammo, ...]:
        """The kinds of which there are spare rounds."""
        return tuple([it for it in AMMO if self.stock.get(spare(gun.name, it))])

    def usable(self, weapon: Item) -> bool:
        """Now, or after reloading."""
        return self.loaded(weapon) or bool(self.spare_kinds(weapon))

    def main_weapon(self) -> Item:
        """The one in hand or, once that has run dry, the first bare one that has not."""
        if self.usable(self.weapon):
            return self.weapon
        return next(filter(self.usable, self.bare_weapons()), FISTS)

    def ready_weapons(self) -> list[Item]:
        """The main weapon, and the others that need no drawing, apart from fists."""
        main = self.main_weapon()
        ready = [main]
        for it in self.other_weapons:
            if (it.natural or it.thrown) and it is not main and it is not FISTS:
                ready.append(it)
        return ready

    def mode_of(self, weapon: Item) -> Mode:
        return self.modes.get(weapon.name) or weapon.modes[0]
