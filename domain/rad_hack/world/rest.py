"""Letting time pass, and resting."""

from itertools import count
from typing import Annotated

from ...commands import Action, Command, Pick, Typed, Who
from ...events import Change, Event
from ...refusal import PastLimit
from ...text.names import listed, resolve
from ..book.amounts import CALENDAR, DAY, HOUR
from ..book.effects import Positive
from ..book.entries import SCRAP
from ..characters.learning import AbilityDieSet
from ..core.burdens import end_condition, restore_ap
from ..core.precognition import own_die
from ..core.throws import one_die
from ..core.turns import not_at_ease
from ..gear.inventory import lacks, spend_scrap
from ..state.fighter import UsedToday
from ..state.hero import DRONE, Hero, heroes
from ..state.wasteland import Play, Wasteland

LONG_REST = "long rest"
SELF_REPAIR = "self-repair"
_LONGEST_WAIT = 3_650 * DAY
_MOST_STOPS = 5_000


def _units(_: object = None, __: object = None) -> list[str]:
    return [f"{unit.lower()}s" for unit in (*reversed([*CALENDAR.units]), "round")]


class Rested(Change):
    long: bool = False
    again: bool = False
    """It was a second long rest in one day."""

    def tell(self) -> str:
        if self.again:
            return f"{self.who} has had a long rest today already, so this one restores only AP."
        return f"{self.who} has had a {'long' if self.long else 'short'} rest."


class WaitCutShort(Event):
    fallen: tuple[str, ...]
    left: int

    def tell(self) -> str:
        return f"With {listed(self.fallen)} down, play resumes {CALENDAR.words(self.left)} early."


def _time_is_not_free(game: Wasteland) -> str | None:
    return "In a fight, time passes a Moment with each round." if game.active else None


def _let_pass(table: Play, moments: int) -> bool:
    """Whether it all passes. The table gets to act as soon as a character falls or dies."""
    game, stops = table.game, count()
    until = game.clock + moments
    before = [(hero, hero.down) for hero in heroes(game) if hero.kind != DRONE]

    def casualties() -> list[str]:
        if next(stops) >= _MOST_STOPS:
            raise PastLimit(
                f"More than {_MOST_STOPS:,} things would happen in that time. Let less of it pass."
            )
        return [hero.name for hero, down in before if hero.dead or hero.down != down]

    game.pass_time(table, until, casualties)
    if game.clock < until:
        table.emit(WaitCutShort(tuple(casualties()), until - game.clock))
    return game.clock == until


class Wait(Command):
    """Let time pass, from Moments to months: wait 3 hours. It stops when a character falls."""

    verb = "wait"
    routine = True

    amount: Positive
    unit: Annotated[str, Pick("unit of time", _units)]

    def check(self, game: Wasteland) -> str | None:
        return _time_is_not_free(game)

    def run(self, table: Play) -> None:
        moments = self.amount * (CALENDAR.ticks(resolve(self.unit, _units(), "unit of time")) or 0)
        if moments > _LONGEST_WAIT:
            raise PastLimit("At most ten years pass at once.")
        _let_pass(table, moments)


class Rest(Command):
    """An hour's rest restores AP. Once a day a `long` one, of six, restores the ability die and
    heals a hit die. Those named rest, or else the whole party."""

    verb = "rest"
    routine = True

    who: Annotated[tuple[Who, ...], Typed.BARE] = ()
    long: bool = False

    def check(self, game: Wasteland) -> str | None:
        return _time_is_not_free(game)

    def run(self, table: Play) -> None:
        resting = heroes(table.game, self.who)
        if not _let_pass(table, 6 * HOUR if self.long else HOUR):
            return
        day = table.game.day
        for hero in resting:
            if not hero.down:
                long = self.long and (LONG_REST, day) not in hero.daily
                table.emit(Rested(hero.name, long, self.long and not long))
                restore_ap(table, hero)
                if long:
                    table.emit(UsedToday(hero.name, LONG_REST, day))
                    _sleep(table, hero)


def _sleep(table: Play, hero: Hero) -> None:
    for status in hero.statuses:
        if status.condition.until == LONG_REST:
            end_condition(table, hero, status)
    if hero.ability_die < hero.full_ability_die:
        table.emit(AbilityDieSet(hero.name, hero.full_ability_die, hero.full_ability_die))
    if not hero.machine and hero.hp < hero.max_hp:
        hero.heal(table, one_die(own_die(table, hero, "rest", hero.calling.hit_die)))


class Mend(Action):
    """A Robot spends 1 Scrap on itself and regains 1d10 HP, once a day."""

    verb = "mend"

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.actor, Hero)
        if reason := not_at_ease(hero, "repairs"):
            return reason
        if not hero.machine:
            return "Only a Robot repairs itself; others heal by a long rest."
        if (SELF_REPAIR, game.day) in hero.daily:
            return "A Robot repairs itself once a day."
        return f"{hero.name} is unhurt." if hero.hp == hero.max_hp else lacks(hero, SCRAP)

    def run(self, table: Play) -> None:
        hero = table.game.the(self.actor, Hero)
        spend_scrap(table, hero, 1)
        table.emit(UsedToday(hero.name, SELF_REPAIR, table.game.day))
        hero.heal(table, one_die(table.die(hero.name, SELF_REPAIR, hero.calling.hit_die)))
