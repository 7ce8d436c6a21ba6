"""Letting time pass, and resting."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from ..commands import Action, Command, Pick, Typed, Who
from ..events import Change, Event
from ..refusal import AgainstTheRules, PastLimit
from ..text.names import listed, resolve
from .amounts import DAY, HOUR, UNITS, span
from .burdens import restore_ap
from .clock import end, leap
from .effects import Positive
from .fighter import Play, UsedToday
from .gear import spend_scrap
from .hero import DRONE, Hero
from .learning import AbilityDieSet
from .precognition import own_die
from .turns import at_ease, refuse

LONG_REST = "long rest"
SELF_REPAIR = "self-repair"
_LONGEST_WAIT = 3_650 * DAY
_MOST_STOPS = 5_000


def _units(_: Any, __: Mapping[str, Any]) -> Iterable[str]:
    return [f"{unit}s" for unit in UNITS]


class Rested(Change):
    long: bool = False

    def tell(self) -> str:
        return f"{self.who} has had a {'long' if self.long else 'short'} rest."


class WaitCutShort(Event):
    fallen: tuple[str, ...]
    left: int

    def tell(self) -> str:
        return f"With {listed(self.fallen)} down, play resumes {span(self.left)} early."


def _let_pass(table: Play, moments: int) -> bool:
    """Whether it all passes. The table gets to act as soon as a character falls or dies."""
    game = table.game
    if game.active:
        raise AgainstTheRules("In a fight, time passes a Moment with each round.")
    until = game.clock + moments
    before = [(hero, hero.down) for hero in game.heroes() if hero.kind != DRONE]
    for _ in range(_MOST_STOPS):
        leap(table, until, told=True)
        if game.clock == until:
            return True
        if fallen := [hero.name for hero, down in before if hero.dead or hero.down != down]:
            table.emit(WaitCutShort(tuple(fallen), until - game.clock))
            return False
    raise PastLimit(
        f"More than {_MOST_STOPS:,} things would happen in that time. Let less of it pass."
    )


class Wait(Command):
    """Let time pass, from Moments to months: wait 3 hours. It stops when a character falls."""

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
        if not _let_pass(table, 6 * HOUR if self.long else HOUR):
            return
        day = table.game.clock // DAY
        for hero in heroes:
            if not hero.down:
                long = self.long and (LONG_REST, day) not in hero.daily
                table.emit(Rested(hero.name, long))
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
