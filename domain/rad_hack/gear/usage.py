"""Usage dice, among them quality and ability dice: a 1 or a 2 drops the die a step."""

from typing import Final

from msgspec import structs

from ...events import Change
from ..book.entries import Item
from ..core.burdens import end_condition, review
from ..core.precognition import own_die
from ..state.conditions import Status
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.wasteland import Play
from .inventory import ItemLost, change_item

SMALLER: Final = {20: 12, 12: 10, 10: 8, 8: 6, 6: 4, 4: 0, 0: 0}
LARGER: Final = {0: 4, 4: 6, 6: 8, 8: 10, 10: 12, 12: 20, 20: 20}


class DieDowngraded(Change):
    """Without an `item`, it is the ability die."""

    item: str
    was: int
    now: int

    def apply(self, owner: Hero) -> None:
        if self.item:
            owner.items[self.item] = structs.replace(owner.items[self.item], die=self.now)
        else:
            owner.ability_die = self.now

    def tell(self) -> str:
        what = f"{self.who}'s {self.item or 'ability die'}"
        return (
            f"{what} drops from d{self.was} to d{self.now}." if self.now else f"{what} gives out."
        )


def drops(table: Play, roller: Fighter, purpose: str, die: int, advantage: str = "") -> bool:
    """Check a usage die. High is good here, so Advantage keeps the higher."""
    return own_die(table, roller, purpose, die, max, (1, 2), advantage) <= 2


def wear(table: Play, hero: Hero, item: Item) -> None:
    """Check an item's usage or quality die."""
    if item.die and drops(table, hero, "quality" if item.has_quality else "usage", item.die):
        step_down(table, hero, item)


def step_down(table: Play, hero: Hero, item: Item) -> None:
    """A broken weapon or armour stays, to be repaired. A consumable is gone."""
    now = SMALLER[item.die or 0]
    table.emit(DieDowngraded(hero.name, item.name, item.die or 0, now))
    if now:
        return
    if not item.has_quality:
        table.emit(ItemLost(hero.name, item.name, 1))
        if item.name in hero.items:
            change_item(table, hero, item.name, die=item.usage or 4)
        hero.lose(table, [it for it in hero.statuses if it.condition.drains == item.name])
    review(table, hero)


def check_ability_die(table: Play, user: Fighter, cost: int = 0) -> None:
    if user.ability_die and drops(table, user, "ability die", user.ability_die):
        cost += 1
    lower_ability_die(table, user, cost)


def lower_ability_die(table: Play, user: Fighter, steps: int) -> None:
    now = user.ability_die
    for _ in range(min(steps, len(SMALLER))):
        now = SMALLER[now]
    if now != user.ability_die:
        table.emit(DieDowngraded(user.name, "", user.ability_die, now))


def batter_armour(table: Play, hero: Hero) -> None:
    """A fumbled defence checks the body armour or, with none, the shield."""
    worn = [it for it in hero.items.values() if it.worn and it.die]
    if worn:
        wear(table, hero, min(worn, key=lambda item: (item.kind != "armour", item.over)))


def drain(table: Play, fighter: Fighter, status: Status) -> None:
    if status.condition.drains and type(fighter) is Hero:
        if item := fighter.items.get(status.condition.drains):
            wear(table, fighter, item)
        else:
            end_condition(table, fighter, status)
