"""The conditions that follow from what somebody wears, wields, carries and rides in."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import structs

from ..events import Change
from .catalogue import ARMOUR, Item
from .effects import Condition
from .fighter import Fighter, Play, Status
from .hero import Hero
from .vehicle import IN_MOTION, Car

if TYPE_CHECKING:
    from .game import RadHack

_WEIGHTS = {None: 0, "light": 1, "medium": 2, "heavy": 3}
_ENCUMBERED = Condition("encumbered", disadvantage=("any",), stops=("running",))
_UNSKILLED = Condition("unskilled weapon", disadvantage=("attacking", "defending"))


class ArmourChanged(Change):
    ap: int
    max_ap: int
    dents: int = 0

    def apply(self, hero: Hero) -> None:
        hero.ap, hero.max_ap, hero.dents = self.ap, self.max_ap, self.dents

    def tell(self) -> str:
        return f"{self.who} has {self.ap} of {self.max_ap} AP."


def skilled(hero: Hero, item: Item) -> bool:
    calling = hero.calling
    if item.kind in ARMOUR:
        most = calling.armour if item.kind == "armour" else calling.shields
    else:
        most = "heavy" if calling.favours and item.kind == hero.arms else calling.weapons
    return _WEIGHTS[item.weight] <= _WEIGHTS[most]


def in_use(hero: Hero) -> list[Item]:
    return [it for it in hero.items.values() if it.worn or it.name == hero.weapon]


def full_ap(hero: Hero) -> int:
    worn = [it.ap for it in hero.items.values() if it.worn and hero.works(it)]
    return hero.calling.own_ap + sum(worn)


def restore_ap(table: Play, hero: Hero) -> None:
    if hero.ap < hero.max_ap or hero.dents:
        table.emit(ArmourChanged(hero.name, hero.max_ap, hero.max_ap))


def _burdens(game: RadHack, fighter: Fighter) -> Iterator[Condition]:
    if isinstance(car := game.named.get(fighter.vehicle), Car):
        if car.moving:
            yield IN_MOTION
        if car.model.trait:
            yield structs.replace(car.model.trait, name=car.model.trait.name or car.model.name)
    if type(fighter) is not Hero:
        return
    used = in_use(fighter)
    for item in used:
        if item.trait and fighter.works(item):
            yield structs.replace(item.trait, name=item.name)
        if item.is_weapon and item.die and not skilled(fighter, item):
            yield _UNSKILLED
    worn = [it for it in used if it.worn]
    if not all(skilled(fighter, it) for it in worn) and (ap := sum(it.ap for it in worn)):
        yield Condition("unskilled armour", penalty=ap)


def _keep(table: Play, fighter: Fighter, wanted: list[Condition]) -> None:
    fighter.lose(
        table, [it for it in fighter.statuses if it.standing and it.condition not in wanted]
    )
    for condition in wanted:
        if not fighter.status(condition.name):
            fighter.gain(table, Status(condition, table.game.clock, ap=condition.ap, standing=True))


def review(table: Play, fighter: Fighter) -> None:
    """Call after any change to gear, stats or seat."""
    wanted = list(_burdens(table.game, fighter))
    was_encumbered = [_ENCUMBERED] if fighter.status(_ENCUMBERED.name) else []
    if wanted + was_encumbered != [it.condition for it in fighter.statuses if it.standing]:
        _keep(table, fighter, wanted + was_encumbered)
    if type(fighter) is not Hero:
        return
    # The load is judged second, as gear can change STR.
    encumbered = fighter.load() > fighter.load_limits()[0]
    if encumbered != bool(was_encumbered):
        _keep(table, fighter, wanted + [_ENCUMBERED] * encumbered)
    full = full_ap(fighter)
    if full != fighter.max_ap:
        spent = max(0, fighter.max_ap - fighter.ap) + fighter.dents
        ap = min(fighter.ap, full) if full < fighter.max_ap else max(fighter.ap, full - spent)
        table.emit(ArmourChanged(fighter.name, ap, full, max(0, spent - (full - ap))))
