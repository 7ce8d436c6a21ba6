"""Gear comes and goes, and weapons are readied."""

from ...events import Change
from ...text.names import counted, listed
from ..state.anatomy import FUSION_CORE
from ..state.codes import Code
from ..state.fighter import Fighter
from ..state.gear import Ammo, Armour, Item, Mode


class ItemGained(Change):
    item: Item
    stock: dict[str, int]
    """What is added to each count."""

    def apply(self, fighter: Fighter) -> None:
        fighter.items[self.item.name] = self.item
        for name, count in self.stock.items():
            fighter.stock[name] = fighter.stock.get(name, 0) + count
        if self.item.fusion_core and FUSION_CORE not in fighter.parts:
            fighter.parts += (FUSION_CORE,)
        fighter.sum_up_gear()

    def tell(self) -> str:
        name, count = self.item.name, self.stock.get(self.item.name)
        if not self.item.rounds:
            return f"{self.who} gets the {name}{'' if count == 1 else f' ({count})'}."
        rounds = listed(
            f"{n} {kind.removeprefix(name).strip() or 'loaded'}" for kind, n in self.stock.items()
        )
        gets = "ammunition for the" if count is None else "the"
        return f"{self.who} gets {gets} {name}: {rounds}."


class ItemLost(Change):
    item: str
    destroyed: bool = False

    def apply(self, fighter: Fighter) -> None:
        if fighter.items.pop(self.item).fusion_core:
            fighter.cripple(FUSION_CORE.name, 0)
            fighter.parts = tuple(part for part in fighter.parts if part != FUSION_CORE)
            fighter.aimed_damage.pop(FUSION_CORE.name, None)
            fighter.effects.pop("overheating", None)
        for counts in (fighter.stock, fighter.modes, fighter.ammo, fighter.dents):
            counts.pop(self.item, None)
        if fighter.held == self.item:
            fighter.held = ""
        fighter.sum_up_gear()

    def tell(self) -> str:
        if self.destroyed:
            return f"{self.who}'s {self.item} is destroyed."
        return f"{self.who} no longer has the {self.item}."


class ArmourChanged(Change):
    armour: Armour
    plates: Armour

    def apply(self, fighter: Fighter) -> None:
        fighter.armour, fighter.plates = self.armour, self.plates

    def tell(self) -> str:
        physical, energy, radiation = self.armour
        return (
            f"{self.who}'s armour is {physical} physical, {energy} energy, {radiation} radiation."
        )


class WeaponDrawn(Change):
    weapon: str

    def apply(self, fighter: Fighter) -> None:
        fighter.held = self.weapon
        fighter.sum_up_gear()

    def tell(self) -> str:
        return f"{self.who} takes the {self.weapon} in hand."


class Reloaded(Change):
    weapon: str
    ammo: Ammo
    stock: dict[str, int]
    """The counts that have changed, as they now stand."""

    def apply(self, fighter: Fighter) -> None:
        fighter.stock.update(self.stock)
        fighter.ammo[self.weapon] = self.ammo

    def tell(self) -> str:
        rounds = counted(self.stock[self.weapon], f"{self.ammo} round")
        return f"{self.who} reloads the {self.weapon}, which holds {rounds}."


class ModeSwitched(Change):
    weapon: str
    mode: Mode

    def apply(self, fighter: Fighter) -> None:
        fighter.modes[self.weapon] = self.mode

    def tell(self) -> str:
        return f"{self.who} sets the {self.weapon} to {self.mode} fire."


class WeaponRated(Change):
    """The damage of an enemy's new weapon, which is sealed."""

    weapon: str
    damage: Code

    def apply(self, enemy: Fighter) -> None:
        enemy.damage[self.weapon] = self.damage
