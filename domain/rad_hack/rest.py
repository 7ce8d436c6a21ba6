"""Letting time pass, and resting."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from ..commands import Action, Command, Pick, Typed, Who
from ..events import Change
from ..names import resolve
from ..refusal import AgainstTheRules, PastLimit
from .amounts import DAY, HOUR, UNITS
from .burdens import restore_ap
from .clock import end, pass_time
from .effects import Positive
from .fighter import Play, UsedToday
from .gear import spend_scrap
from .hero import Hero
from .learning import AbilityDieSet
from .precognition import own_die
from .turns import at_ease, refuse

LONG_REST = "long rest"
SELF_REPAIR = "self-repair"
_LONGEST_WAIT = 3_650 * DAY


def _units(_: Any, __: Mapping[str, Any]) -> Iterable[str]:
    return [f"{unit}s" for unit in UNITS]


class Rested(Change):
    long: bool = False

    def tell(self) -> str:
        return f"{self.who} has had a {'long' if self.long else 'short'} rest."


def _let_pass(table: Play, moments: int) -> None:
    if table.game.active:
        raise AgainstTheRules("In a fight, time passes a Moment with each round.")
    pass_time(table, table.game.clock + moments, told=True)


class Wait(Command):
    """Let time pass, from Moments to months: wait 3 hours."""

    verb = "wait"

    amount: Positive
    unit: Annotated[str, Pick("unit of time", _units)]

    def run(self, table: Play) -> None:
        moments = self.amount * UNITS[resolve(self.unit, _units(None, {}), "unit of time")[:-1]]
        if moments > _LONGEST_WAIT:
            raise PastLimit("At most ten years pass at once.")
        _let_pass(table, moments)


class Rest(Command):
    """An hour's rest restores AP. Once a day a `long` one, of six, restores the ability die and
    heals a hit die. Those named rest, or else the whole party."""

    verb = "rest"

    who: Annotated[tuple[Who, ...], Typed.BARE] = ()
    long: bool = False

    def run(self, table: Play) -> None:
        heroes = table.game.heroes(self.who)
        _let_pass(table, 6 * HOUR if self.long else HOUR)
        day = table.game.clock // DAY
        for hero in heroes:
            if not hero.down:
                long = self.long and (LONG_REST, day) not in hero.daily
                table.record(Rested(hero.name, long))
                restore_ap(table, hero)
                if long:
                    table.emit(UsedToday(hero.name, LONG_REST, day))
                    _sleep(table, hero)


def _sleep(table: Play, hero: Hero) -> None:
    for status in hero.statuses:
        if status.condition.until == LONG_REST:
            end(table, hero, status)
    if hero.ability_die < hero.full_ability_die:
        table.emit(AbilityDieSet(hero.name, hero.full_ability_die, hero.full_ability_die))
    if not hero.machine and hero.hp < hero.max_hp:
        hero.heal(table, own_die(table, hero, "rest", hero.calling.hit_die))


def mending_fault(hero: Hero, day: int) -> str:
    if not hero.machine:
        return "Only a Robot repairs itself; others heal by a long rest."
    if (SELF_REPAIR, day) in hero.daily:
        return "A Robot repairs itself once a day."
    return f"{hero.name} is unhurt." if hero.hp == hero.max_hp else ""


class Mend(Action):
    """A Robot spends 1 Scrap on itself and regains 1d10 HP, once a day."""

    verb = "mend"

    def run(self, table: Play) -> None:
        hero, day = at_ease(table.game, self.actor, "repairs"), table.game.clock // DAY
        refuse(mending_fault(hero, day))
        spend_scrap(table, hero, 1)
        table.emit(UsedToday(hero.name, SELF_REPAIR, day))
        hero.heal(table, table.die(hero.name, SELF_REPAIR, hero.calling.hit_die))
