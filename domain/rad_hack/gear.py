"""Coming by gear and losing it."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Annotated, Any

from msgspec import structs

from ..commands import Pick
from ..events import Change
from ..refusal import AgainstTheRules
from ..text.names import counted, plain
from .amounts import read_amount
from .catalogue import Item
from .fighter import Play
from .hero import SCRAP, Hero

_QUALITY = (4, 4, 4, 6, 6, 8, 8, 10)


def _carried(game: Any, said: Mapping[str, Any]) -> Iterable[str]:
    return game.get(said["actor"], Hero).items


Carried = Annotated[str, Pick("item", _carried)]


def label(item: Item) -> str:
    many = f"{item.count} x " if item.count > 1 else ""
    return f"{many}{item.name}{f' (d{item.die})' if item.die else ''}"


class ItemGained(Change):
    item: Item

    def apply(self, hero: Hero) -> None:
        item, held = self.item, hero.items.get(self.item.name)
        hero.items[item.name] = (
            structs.replace(held, count=held.count + item.count) if held else item
        )

    def tell(self) -> str:
        return f"{self.who} gets {label(self.item)}."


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


def add_slugs(table: Play, hero: Hero, amount: int) -> None:
    if hero.slugs + amount < 0:
        raise AgainstTheRules(f"That takes {-amount:,} Slugs, and {hero.name} has {hero.slugs:,}.")
    if amount:
        table.emit(SlugsChanged(hero.name, amount, hero.slugs + amount))


def carried(hero: Hero, name: str, many: int = 1) -> Item:
    if hero.holds(name) < many:
        raise AgainstTheRules(f"That takes {many} {name}, and {hero.name} has {hero.holds(name)}.")
    return hero.items[name]


def change_item(table: Play, hero: Hero, name: str, how: str = "", **changes: object) -> None:
    table.emit(ItemChanged(hero.name, structs.replace(hero.items[name], **changes), how))


def roll_amount(table: Play, who: str, purpose: str, text: str | int) -> int:
    """An amount that is only dice and numbers."""
    amount = read_amount(text)
    return amount.scaled(sum(table.roll(who, purpose, amount.dice)) + amount.flat)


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


def require_room(hero: Hero, item: Item, many: int) -> None:
    if many > room_for(hero, item):
        raise AgainstTheRules(
            f"Nobody carries more than twice their STR in items: {hero.name} has {hero.load()} "
            f"of {hero.load_limits()[1]}."
        )


def free_name(taken: Iterable[str], name: str) -> str:
    taken = set(map(plain, taken))
    names = (f"{name} {n}" if n > 1 else name for n in count(1))
    return next(it for it in names if plain(it) not in taken)


def worn_instead(items: Iterable[Item], item: Item) -> list[Item]:
    """One suit of armour and one shield are worn at a time."""
    return [it for it in items if it.worn and it.kind == item.kind and not (it.over or item.over)]


def receive(table: Play, hero: Hero, item: Item) -> None:
    """Like things stack. A first weapon goes to hand, and armour onto a bare back."""
    held = hero.items.get(item.name)
    stacks = held and not item.has_quality and item.die in (None, item.usage)
    if not (held and stacks and structs.replace(held, count=item.count, die=item.die) == item):
        dons = item.is_armour and not hero.encounter and not worn_instead(hero.items.values(), item)
        item = structs.replace(item, name=free_name(hero.items, item.name), worn=dons)
    table.emit(ItemGained(hero.name, item))
    if item.is_weapon and not hero.weapon and not item.strange:
        table.emit(Wielded(hero.name, item.name))
    table.game.review(table, hero)


def part_with(table: Play, hero: Hero, name: str, many: int, how: str) -> Item:
    """Returns what left their hands. Of a stack, the one in use goes last."""
    held = carried(hero, name, many)
    table.emit(ItemLost(hero.name, name, many, how))
    table.game.review(table, hero)
    die = held.usage if held.usage and many < held.count else held.die
    return structs.replace(held, count=many, die=die, worn=False)


def spend_scrap(table: Play, hero: Hero, many: int) -> None:
    part_with(table, hero, SCRAP, many, "uses up")
