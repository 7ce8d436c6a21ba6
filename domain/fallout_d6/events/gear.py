"""Gear comes and goes, and weapons and armour are readied."""

from ...events import Beat, Change, Event
from ...text.names import counted, listed
from ..state.codes import Code
from ..state.fighter import Fighter
from ..state.gear import Ammo, Armour, Item, Mode, extra


def some(name: str, count: int) -> str:
    """'the Knife', or 'Stimpak (2)'."""
    return f"the {name}" if count == 1 else f"{name} ({count:,})"


class ItemGained(Change):
    item: Item
    stock: dict[str, int]
    """What is added to each count."""
    stowed: bool = False
    """Whether it is armour, and is not put on."""
    ammo: Ammo = "standard"
    dents: int = 0
    told: bool = True
    """False if another event says how it was come by."""

    def apply(self, fighter: Fighter) -> None:
        name = self.item.name
        fighter.items[name] = self.item
        for kind, count in self.stock.items():
            fighter.stock[kind] = fighter.stock.get(kind, 0) + count
        if self.stowed:
            fighter.stowed.add(name)
        if self.ammo != "standard":
            fighter.ammo[name] = self.ammo
        if self.dents:
            fighter.dents[name] = self.dents
        fighter.sum_up_gear()

    def tell(self) -> str:
        name, count = self.item.name, self.stock.get(self.item.name)
        if not self.told:
            return ""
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
    told: bool = True

    def apply(self, fighter: Fighter) -> None:
        name = self.item
        del fighter.items[name]
        for counts in (fighter.stock, fighter.modes, fighter.ammo, fighter.dents):
            counts.pop(name, None)
        fighter.stock.pop(extra(name), None)
        fighter.stowed.discard(name)
        fighter.shown.discard(name)
        if fighter.held == name:
            fighter.held = ""
        fighter.sum_up_gear()

    def tell(self) -> str:
        if self.destroyed:
            return ItemDestroyed(self.who, self.item).tell()
        return f"{self.who} no longer has the {self.item}." if self.told else ""


class StockChanged(Change):
    """Another event says why."""

    name: str
    by: int

    def apply(self, fighter: Fighter) -> None:
        fighter.stock[self.name] = fighter.stock.get(self.name, 0) + self.by


class ItemShown(Change):
    """Players learn that an enemy has it."""

    item: Item

    def apply(self, enemy: Fighter) -> None:
        enemy.items.setdefault(self.item.name, self.item)
        enemy.shown.add(self.item.name)


class ItemDestroyed(Change):
    """If there is another of its kind, that one is whole, and has yet to be drawn."""

    item: str

    def apply(self, fighter: Fighter) -> None:
        fighter.dents.pop(self.item, None)
        if fighter.held == self.item:
            fighter.held = ""
            fighter.sum_up_gear()

    def tell(self) -> str:
        return f"{self.who}'s {self.item} is destroyed."


class Confiscated(Event):
    who: str
    item: str
    count: int

    def tell(self) -> str:
        return f"The GM takes {some(self.item, self.count)} from {self.who}."


class Handed(Event):
    who: str
    item: str
    count: int
    receiver: str

    def tell(self) -> str:
        return f"{self.who} hands {some(self.item, self.count)} to {self.receiver}."


class Looted(Event):
    who: str
    victim: str
    found: dict[str, int]

    def tell(self) -> str:
        found = listed(some(*it) for it in self.found.items()) if self.found else "nothing"
        return f"{self.who} searches {self.victim}, and finds {found}."

    def story_beat(self) -> Beat | None:
        return "find" if self.found else None


class Traded(Event):
    who: str
    item: str
    count: int
    caps: int
    """What was paid."""
    sold: bool
    left: int

    def tell(self) -> str:
        deal = f"{'sells' if self.sold else 'buys'} {some(self.item, self.count)}"
        return f"{self.who} {deal} for {counted(self.caps, 'cap')}, and has {self.left:,}."


class Paid(Event):
    who: str
    caps: int
    left: int

    def tell(self) -> str:
        return f"{self.who} pays {counted(self.caps, 'cap')}, and has {self.left:,}."


class ArmourWorn(Change):
    item: str
    worn: bool
    told: bool = True

    def apply(self, fighter: Fighter) -> None:
        (fighter.stowed.discard if self.worn else fighter.stowed.add)(self.item)
        fighter.sum_up_gear()

    def tell(self) -> str:
        does = "puts on" if self.worn else "takes off"
        return f"{self.who} {does} the {self.item}." if self.told else ""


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


class ReloadSeen(Event):
    """What players learn of an enemy's reloading."""

    who: str
    weapon: str

    def tell(self) -> str:
        return f"{self.who} is seen to reload the {self.weapon}."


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
