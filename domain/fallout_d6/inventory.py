"""What a fighter carries, and readying it: drawing, reloading, changing a weapon's setting."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from ..events import Change
from ..refusal import AgainstTheRules
from ..text.names import counted, listed
from .anatomy import FUSION_CORE
from .codes import Code
from .fighter import Fighter
from .gear import AMMO, Ammo, Armour, Item, Mode, spare
from .turns import Carried, Deed, actor_of, spend_action, turn_of

if TYPE_CHECKING:
    from .game import Fallout, FalloutTable


def slots(codes: Mapping[str, Code]) -> int:
    return max(codes["Strength"].in_pips, codes["Endurance"].in_pips)


def slots_used(items: Iterable[Item]) -> int:
    return sum(item.slots for item in items)


def require_room(who: str, codes: Mapping[str, Code], items: Iterable[Item]) -> None:
    if (used := slots_used(items)) > slots(codes):
        raise AgainstTheRules(f"{who} has {slots(codes)} carrying slots, and that takes {used}.")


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


def item_of(fighter: Fighter, name: str) -> Item:
    if name not in fighter.items:
        raise AgainstTheRules(f"{fighter.name} has no {name}.")
    return fighter.items[name]


def _readying(game: Fallout, deed: Deed) -> Fighter:
    fighter = actor_of(game, deed)
    turn_of(game, fighter, "fighting")
    return fighter


class Draw(Deed):
    """Take a weapon in hand, or pick up one that was dropped."""

    verb = "draw"

    weapon: Carried

    def prepare(self, game: Fallout) -> Fighter:
        fighter = _readying(game, self)
        item = item_of(fighter, self.weapon)
        if not item.skill or item.natural:
            raise AgainstTheRules(f"The {item.name} is no weapon to take in hand.")
        if fighter.held == item.name:
            raise AgainstTheRules(f"{self.actor} already holds the {item.name}.")
        return fighter

    def run(self, table: FalloutTable) -> None:
        fighter = self.prepare(table.game)
        table.emit(WeaponDrawn(self.actor, self.weapon))
        spend_action(table, fighter)


class Reload(Deed):
    """Fill the weapon in hand from its spare rounds, of the same kind unless you name another."""

    verb = "reload"

    ammo: Ammo | None = None

    def prepare(self, game: Fallout) -> Reloaded:
        fighter = _readying(game, self)
        weapon, stock = fighter.weapon(), fighter.stock
        name = weapon.name
        if not weapon.rounds:
            raise AgainstTheRules(f"{self.actor} holds nothing that takes ammunition.")
        old, loaded = fighter.ammo.get(name, "standard"), stock[name]
        kinds: tuple[Ammo, ...] = (self.ammo,) if self.ammo else (old,) if loaded else (old, *AMMO)
        ammo: Ammo | None = next((kind for kind in kinds if stock.get(spare(name, kind))), None)
        if ammo is None:
            raise AgainstTheRules(f"{self.actor} has no spare {kinds[0]} rounds for the {name}.")
        if ammo == old and loaded == weapon.rounds:
            raise AgainstTheRules(f"The {name} is full.")
        counts = {spare(name, ammo): stock[spare(name, ammo)]}
        counts[spare(name, old)] = stock.get(spare(name, old), 0) + loaded
        counts[name] = min(weapon.rounds, counts[spare(name, ammo)])
        counts[spare(name, ammo)] -= counts[name]
        return Reloaded(self.actor, name, ammo, counts)

    def run(self, table: FalloutTable) -> None:
        table.emit(self.prepare(table.game))
        spend_action(table, table.game.named[self.actor])


class Switch(Deed):
    """Change the fire mode of the weapon in hand."""

    verb = "switch"

    mode: Mode

    def prepare(self, game: Fallout) -> Fighter:
        fighter = _readying(game, self)
        weapon = fighter.weapon()
        if self.mode not in weapon.modes:
            raise AgainstTheRules(f"The {weapon.name} has no {self.mode} fire.")
        if self.mode == fighter.mode_of(weapon):
            raise AgainstTheRules(f"The {weapon.name} is already set to {self.mode} fire.")
        return fighter

    def run(self, table: FalloutTable) -> None:
        fighter = self.prepare(table.game)
        table.emit(ModeSwitched(self.actor, fighter.weapon().name, self.mode))
        spend_action(table, fighter)
