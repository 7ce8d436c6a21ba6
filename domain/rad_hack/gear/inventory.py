"""Coming by gear and losing it."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Annotated

from msgspec import structs

from ...commands import Pick
from ...events import Beat, Change
from ...text.names import counted, plain
from ..book.entries import SCRAP, Item
from ..core.burdens import review
from ..core.throws import roll_amount
from ..state.hero import Hero
from ..state.wasteland import Play, Wasteland

_QUALITY = (4, 4, 4, 6, 6, 8, 8, 10)


def _carried(game: Wasteland, said: Mapping[str, str]) -> Iterable[str]:
    return game.get(said["actor"], Hero).items


Carried = Annotated[str, Pick("item", _carried)]


def _so_many(item: Item) -> str:
    return f"{item.count} x {item.name}" if item.count > 1 else item.name


def label(item: Item) -> str:
    return f"{_so_many(item)}{f' (d{item.die})' if item.die else ''}"


class ItemGained(Change):
    item: Item
    find: bool = False
    """Whether it is loot."""

    def apply(self, hero: Hero) -> None:
        item, held = self.item, hero.items.get(self.item.name)
        hero.items[item.name] = (
            structs.replace(held, count=held.count + item.count) if held else item
        )

    def tell(self) -> str:
        return f"{self.who} gets {label(self.item)}."

    def deed(self) -> str:
        return f"gets {_so_many(self.item)}"

    def story_beat(self) -> Beat | None:
        return "find" if self.find else None


class ItemLost(Change):
    item: str
    count: int
    how: str = ""

    def apply(self, hero: Hero) -> None:
        held = hero.items[self.item]
        if held.count > self.count:
            hero.items[self.item] = structs.replace(held, count=held.count - self.count)
            return
        del hero.items[self.item]
        if hero.weapon == self.item:
            hero.weapon = ""

    def tell(self) -> str:
        many = f"{self.count} x " if self.count > 1 else ""
        return self.how and f"{self.who} {self.how} {many}{self.item}."


class ItemChanged(Change):
    item: Item
    how: str = ""

    def apply(self, hero: Hero) -> None:
        hero.items[self.item.name] = self.item

    def tell(self) -> str:
        return self.how and f"{self.who}'s {self.item.name} {self.how}."


class Wielded(Change):
    weapon: str

    def apply(self, hero: Hero) -> None:
        hero.weapon = self.weapon

    def tell(self) -> str:
        return f"{self.who} wields {self.weapon or 'nothing'}."


class SlugsChanged(Change):
    amount: int
    slugs: int

    def apply(self, hero: Hero) -> None:
        hero.slugs = self.slugs

    def tell(self) -> str:
        verb = "gets" if self.amount > 0 else "spends"
        return f"{self.who} {verb} {counted(abs(self.amount), 'Slug')} and has {self.slugs:,}."


def cannot_pay(hero: Hero, slugs: int) -> str | None:
    if slugs <= hero.slugs:
        return None
    return f"That takes {slugs:,} Slugs, and {hero.name} has {hero.slugs:,}."


def lacks(hero: Hero, name: str, many: int = 1) -> str | None:
    if hero.holds(name) >= many:
        return None
    return f"That takes {many} {name}, and {hero.name} has {hero.holds(name)}."


def cannot_carry(hero: Hero, item: Item, many: int) -> str | None:
    if many <= room_for(hero, item):
        return None
    return (
        f"Nobody carries more than twice their STR in items: {hero.name} has {hero.load()} "
        f"of {hero.load_limits()[1]}."
    )


def tech_is_idle(hero: Hero, item: Item) -> str | None:
    if item.strange:
        return f"Tech must be understood before use. Type: {hero.name} study {item.name}"
    if item.powered and not hero.first("pack"):
        return f"{item.name} does nothing without an Energy Pack."
    return None


def add_slugs(table: Play, hero: Hero, amount: int) -> None:
    if amount:
        table.emit(SlugsChanged(hero.name, amount, hero.slugs + amount))


def wield(table: Play, hero: Hero, name: str) -> None:
    table.emit(Wielded(hero.name, name))
    review(table, hero)


def change_item(table: Play, hero: Hero, name: str, how: str = "", **changes: object) -> None:
    table.emit(ItemChanged(hero.name, structs.replace(hero.items[name], **changes), how))


def found(table: Play, who: str, item: Item) -> Item:
    """An entry of the catalogue as it turns up, with whatever is not yet settled rolled."""
    changes: dict[str, object] = {}
    if item.die is None and item.has_quality:
        changes["die"] = _QUALITY[table.die(who, "quality found", 6 if item.tech else 8) - 1]
    elif item.die is None and item.usage:
        changes["die"] = item.usage
    if item.rounds and item.ammo is None:
        changes["ammo"] = roll_amount(table, who, "rounds", item.rounds)
    if item.loads and not item.poison:
        changes["poison"] = item.loads[table.die(who, "poison found", len(item.loads)) - 1]
    return structs.replace(item, **changes)


def room_for(hero: Hero, item: Item) -> int:
    """How many more of this they can carry."""
    spare = hero.load_limits()[1] - hero.load()
    if item.carries and not any(it.carries for it in hero.items.values()):
        spare += item.carries + 1
    return max(0, spare * item.bundle + -hero.holds(item.name) % item.bundle)


def free_name(taken: Iterable[str], name: str) -> str:
    taken = set(map(plain, taken))
    names = (f"{name} {n}" if n > 1 else name for n in count(1))
    return next(it for it in names if plain(it) not in taken)


def worn_instead(items: Iterable[Item], item: Item) -> list[Item]:
    """One suit of armour and one shield are worn at a time."""
    return [it for it in items if it.worn and it.kind == item.kind and not (it.over or item.over)]


def stack(held: Item | None, item: Item) -> Item | None:
    """Both as one, if they are alike. Only one of a stack can be in use, and part used up."""
    if held is None or item.has_quality:
        return None
    used = [it.die for it in (held, item) if it.die not in (None, it.usage)]
    same = structs.replace(item, count=held.count, die=held.die, strange=held.strange) == held
    if not same or len(used) > 1:
        return None
    return structs.replace(held, count=held.count + item.count, die=used[0] if used else held.die)


def receive(table: Play, hero: Hero, item: Item, find: bool = False) -> None:
    """Like things stack. A first weapon goes to hand, and armour onto a bare back."""
    both = stack(hero.items.get(item.name), item)
    if both is None:
        dons = item.is_armour and not hero.encounter and not worn_instead(hero.items.values(), item)
        item = structs.replace(item, name=free_name(hero.items, item.name), worn=dons)
    table.emit(ItemGained(hero.name, item, find))
    if both and both != hero.items[item.name]:
        table.emit(ItemChanged(hero.name, both))
    if item.is_weapon and not hero.weapon and not item.strange:
        table.emit(Wielded(hero.name, item.name))
    review(table, hero)


def receive_many(table: Play, hero: Hero, item: Item, count: int, find: bool = False) -> None:
    """Each weapon and piece of armour has a quality of its own, and so comes by itself."""
    for many in [1] * count if item.has_quality else [count]:
        receive(table, hero, found(table, hero.name, structs.replace(item, count=many)), find)


def as_found(table: Play, who: str, item: Item, many: int = 1) -> Item:
    """Tech that turns up has yet to be understood."""
    return found(table, who, structs.replace(item, count=many, strange=item.tech))


def part_with(table: Play, hero: Hero, name: str, many: int, how: str) -> Item:
    """Returns what left their hands. Of a stack, the one in use goes last."""
    held = hero.items[name]
    table.emit(ItemLost(hero.name, name, many, how))
    review(table, hero)
    die = held.usage if held.usage and many < held.count else held.die
    return structs.replace(held, count=many, die=die, worn=False)


def spend_scrap(table: Play, hero: Hero, many: int) -> None:
    part_with(table, hero, SCRAP, many, "uses up")
