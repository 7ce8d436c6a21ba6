"""A Rad-Hack game: its state, joined to the rules of every chapter."""

from collections.abc import Iterable, Mapping

from ..aggregates import Aggregate, Character
from ..commands import Command, Cue
from ..decisions import NO, YES
from ..kit.clock import Duration
from ..sheet import Sheet
from ..values.gm_layer import Thing
from .agent.options import at_ease
from .agent.warnings import warnings
from .book.amounts import CALENDAR, time_of_day
from .book.effects import STATS
from .characters.companions import dismiss_drones
from .characters.levels import SWAP, TWICE, UPGRADE
from .core.precognition import PRECOGNITION, PrecognitionRestored
from .core.seats import let_go
from .effects.abilities import REACTION, offer_reactions
from .effects.scene import Scene
from .fight import Fight
from .gear.stashing import belongings, lay_down, take_up
from .harm.damage import settle_car
from .harm.falling import settle_fighter
from .harm.injury import CRIPPLED, Recover
from .harm.radiation import ZoneEntered
from .scenario import RadHackScenario
from .sheets import car_sheet, creature_sheet, hero_sheet
from .state.creature import Creature
from .state.fighter import Fighter
from .state.hero import Hero
from .state.vehicle import Car
from .state.wasteland import Play, Wasteland
from .world.clock import advance, catch_up, dues, durations
from .world.enemies import imagine
from .world.newcomers import take_in


class RadHack(Wasteland):
    ENCOUNTER = Fight
    SCENARIO = RadHackScenario
    CALENDAR = CALENDAR
    QUESTIONS = {
        PRECOGNITION: (YES, NO),
        REACTION: (YES, NO),
        CRIPPLED: ("STR", "DEX"),
        SWAP: (NO,),
        TWICE: STATS,
        UPGRADE: ("die", NO),
    }

    def sheet(self, aggregate: Aggregate) -> Sheet:
        if type(aggregate) is Hero:
            return hero_sheet(self, aggregate)
        if type(aggregate) is Creature:
            return creature_sheet(self, aggregate)
        return car_sheet(aggregate) if type(aggregate) is Car else super().sheet(aggregate)

    def time_in_words(self) -> str:
        return time_of_day(self.clock)

    def cue_for_fallen(self, who: str) -> Cue:
        fates = Recover(who), Recover(who, "spared"), Recover(who, "lost")
        return Cue(f"{who} is Out of Action, and recovers once the danger is over.", fates)

    def candidates(self, character: Character) -> Iterable[Command]:
        return at_ease(self, character) if type(character) is Hero else ()

    def settle(self, table: Play, aggregate: Aggregate) -> None:
        if isinstance(aggregate, Fighter):
            catch_up(table, aggregate)
            settle_fighter(table, aggregate)
        elif type(aggregate) is Car:
            settle_car(table, aggregate)

    def depart(self, table: Play, aggregate: Aggregate) -> None:
        if type(aggregate) is Hero:
            dismiss_drones(table, aggregate)
            if aggregate.zone:
                table.emit(ZoneEntered(aggregate.name, 0))
        if isinstance(aggregate, Fighter | Car):
            let_go(table, aggregate)

    def take_in(self, aggregate: Aggregate, clock: int | None) -> None:
        take_in(self, aggregate, self.clock if clock is None else clock)

    def begin_sitting(self, table: Play) -> None:
        for hero in self.each(Hero):
            if hero.kind == "Psionic" and not (hero.precognition or hero.dead):
                table.emit(PrecognitionRestored(hero.name))

    def before_defence(self, table: Play, who: str) -> None:
        offer_reactions(table, self.the(who, Hero))

    def after_defeat(self, table: Play, who: str) -> None:
        creature = self.the(who, Creature)
        if creature.on_defeat:
            Scene(table, creature, "on defeat").run(creature.on_defeat, [creature])

    def warnings(self, character: Character) -> Iterable[str]:
        return warnings(self, character) if type(character) is Hero else ()

    def imagine(self, table: Play, character: Character) -> bool:
        imagine(table, self.the(character.name, Creature))
        return True

    def gear_of(self, character: Character) -> Mapping[str, int] | None:
        return belongings(character) if type(character) is Hero else None

    def part_with(self, table: Play, character: Character, name: str, count: int) -> Thing:
        return lay_down(table, self.the(character.name, Hero), name, count)

    def receive(self, table: Play, character: Character, thing: Thing) -> None:
        take_up(table, self.the(character.name, Hero), thing)

    def durations(self) -> Iterable[Duration]:
        return durations(self)

    def dues(self) -> Iterable[int]:
        return dues(self)

    def advance(self, table: Play, now: int) -> None:
        advance(table, now)
