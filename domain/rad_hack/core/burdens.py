"""The conditions that follow from what somebody wears, wields, carries and rides in."""

from collections.abc import Iterator

from msgspec import structs

from ...events import Change, Event
from ..book.effects import Condition
from ..book.entries import ARMOUR, Item
from ..state.conditions import Status
from ..state.fighter import ConditionEnded, ConditionGained, Fighter, in_sight
from ..state.hero import Hero
from ..state.vehicle import IN_MOTION, Car
from ..state.wasteland import Play, Wasteland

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


def restore_ap(table: Play, hero: Hero) -> None:
    if hero.ap < hero.max_ap or hero.dents:
        table.emit(ArmourChanged(hero.name, hero.max_ap, hero.max_ap))


def review(table: Play, fighter: Fighter) -> None:
    """Call after any change to gear, stats or seat."""
    for event in overdue(table.game, fighter):
        table.emit(event)


def overdue(game: Wasteland, fighter: Fighter) -> Iterator[Event]:
    """The events that bring somebody's burdens up to date. Each is applied before the next."""
    wanted = [*_burdens(game, fighter)]
    was_encumbered = bool(fighter.status(_ENCUMBERED.name))
    yield from _keeping(game, fighter, wanted + ([_ENCUMBERED] if was_encumbered else []))
    if type(fighter) is not Hero:
        return
    # The load is judged second, as gear can change STR.
    encumbered = fighter.load() > fighter.load_limits()[0]
    if encumbered != was_encumbered:
        yield from _keeping(game, fighter, wanted + ([_ENCUMBERED] if encumbered else []))
    worn = [it.ap for it in fighter.items.values() if it.worn and fighter.works(it)]
    full = fighter.calling.own_ap + sum(worn)
    if full != fighter.max_ap:
        spent = max(0, fighter.max_ap - fighter.ap) + fighter.dents
        ap = min(fighter.ap, full) if full < fighter.max_ap else max(fighter.ap, full - spent)
        yield ArmourChanged(fighter.name, ap, full, max(0, spent - (full - ap)))


def _burdens(game: Wasteland, fighter: Fighter) -> Iterator[Condition]:
    if car := game.find(fighter.vehicle, Car):
        if car.moving:
            yield IN_MOTION
        if car.model.trait:
            yield structs.replace(car.model.trait, name=car.model.trait.name or car.model.name)
    if type(fighter) is not Hero:
        return
    used = [it for it in fighter.items.values() if it.worn or it.name == fighter.weapon]
    for item in used:
        if item.trait and fighter.works(item):
            yield structs.replace(item.trait, name=item.name)
        if item.is_weapon and item.die and not skilled(fighter, item):
            yield _UNSKILLED
    worn = [it for it in used if it.worn]
    if not all(skilled(fighter, it) for it in worn) and (ap := sum(it.ap for it in worn)):
        yield Condition("unskilled armour", penalty=ap)


def _keeping(game: Wasteland, fighter: Fighter, wanted: list[Condition]) -> Iterator[Event]:
    for status in fighter.statuses:
        if status.standing and status.condition not in wanted:
            yield ConditionEnded(fighter.name, status.name)
    for it in wanted:
        if not fighter.status(it.name):
            yield ConditionGained(fighter.name, Status(it, game.clock, ap=it.ap, standing=True))


def end_condition(table: Play, fighter: Fighter, status: Status) -> None:
    if fighter.status(status.name):
        fighter.lose(table, [status])
        if status.condition.stats:
            review(table, fighter)


def release(table: Play, name: str) -> None:
    """End the holds that somebody has on others, and the marks on them."""
    for other in in_sight(table.game, table.game.lasting):
        for it in other.statuses:
            if (
                (it.condition.held or it.condition.obeys) and it.source == name
            ) or it.versus == name:
                end_condition(table, other, it)
