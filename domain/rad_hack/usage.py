"""Usage dice, quality dice among them: a 1 or a 2 drops the die a step."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from msgspec import structs

from ..commands import Action, Pick
from ..events import Change
from ..refusal import AgainstTheRules
from ..table import Table
from .checks import able
from .gear import Item
from .hero import Hero
from .precognition import foresees

SMALLER = {20: 12, 12: 10, 10: 8, 8: 6, 6: 4, 4: 0}


class DieDowngraded(Change):
    item: str
    was: int
    now: int
    ap: int | None = None
    """The armour points left, when it was armour that broke."""

    def apply(self, hero: Hero) -> None:
        hero.items[self.item] = structs.replace(hero.items[self.item], die=self.now)
        if self.ap is not None:
            hero.ap = self.ap

    def tell(self) -> str:
        if not self.now:
            return f"{self.who}'s {self.item} gives out."
        return f"{self.who}'s {self.item} drops from d{self.was} to d{self.now}."


def drops(table: Table[Any], hero: Hero, purpose: str, die: int, advantage: bool = False) -> bool:
    """Check a usage die. High is good here, so Advantage keeps the higher."""
    face = max(table.roll(hero.name, purpose, (die, die) if advantage else (die,)))
    if hero.precognition and foresees(table, hero, purpose, face, face <= 2):
        return drops(table, hero, purpose, die, advantage=True)
    return face <= 2


def wear(table: Table[Any], hero: Hero, item: Item) -> None:
    if item.die and drops(table, hero, "usage" if item.kind == "gear" else "quality", item.die):
        now = SMALLER[item.die]
        ap = min(hero.ap, hero.full_ap() - item.ap) if item.ap and not now else None
        table.emit(DieDowngraded(hero.name, item.name, item.die, now, ap))


def _carried(game: Any, said: Mapping[str, Any]) -> Iterable[str]:
    return game.get(said["actor"], Hero).items


Carried = Annotated[str, Pick("item", _carried)]


class Use(Action):
    """Use an item, and check its usage or quality die."""

    verb = "use"

    item: Carried

    def run(self, table: Table[Any]) -> None:
        hero = able(table.game, self.actor)
        item = hero.items.get(self.item)
        if not item or not item.die:
            raise AgainstTheRules(f"{hero.name} has no {self.item} with a die left to check.")
        wear(table, hero, item)
