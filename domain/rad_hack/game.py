"""A Rad-Hack game: its state, joined to the rules of every chapter."""

from collections.abc import Iterable, Iterator

from ..aggregates import Aggregate, Character
from ..commands import Command
from ..decisions import NO, YES
from ..kit.clock import Duration
from ..sheet import Sheet
from .agent.candidates import at_ease
from .book.amounts import CALENDAR
from .book.effects import STATS
from .characters.levels import SWAP, TWICE, UPGRADE
from .core.precognition import PRECOGNITION, PrecognitionRestored
from .core.seats import let_go
from .effects.abilities import REACTION, offer_reactions
from .effects.scene import Scene
from .fight import Fight
from .harm.damage import settle_car
from .harm.falling import settle_fighter
from .harm.injury import CRIPPLED
from .scenario import RadHackScenario
from .sheets import car_sheet, creature_sheet, hero_sheet
from .state.creature import Creature
from .state.fighter import Fighter, afflicted
from .state.hero import Hero
from .state.vehicle import Car
from .state.wasteland import Play, Wasteland
from .world.clock import advance, dues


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
        if isinstance(aggregate, Hero):
            return hero_sheet(self, aggregate)
        if isinstance(aggregate, Creature):
            return creature_sheet(self, aggregate)
        return car_sheet(aggregate) if isinstance(aggregate, Car) else super().sheet(aggregate)

    def candidates(self, character: Character) -> Iterable[Command]:
        return at_ease(self, character) if isinstance(character, Hero) else ()

    def settle(self, table: Play, aggregate: Aggregate) -> None:
        if isinstance(aggregate, Fighter):
            settle_fighter(table, aggregate)
        elif isinstance(aggregate, Car):
            settle_car(table, aggregate)

    def depart(self, table: Play, aggregate: Aggregate) -> None:
        if isinstance(aggregate, Fighter | Car):
            let_go(table, aggregate)

    def begin_sitting(self, table: Play) -> None:
        for hero in self.each(Hero):
            if hero.kind == "Psionic" and not (hero.precognition or hero.dead):
                table.emit(PrecognitionRestored(hero.name))

    def before_defence(self, table: Play, who: str) -> None:
        offer_reactions(table, self.the(who, Hero))

    def after_defeat(self, table: Play, who: str) -> None:
        creature = self.the(who, Creature)
        Scene(table, creature, who).run(creature.on_defeat, [creature])

    def durations(self) -> Iterator[Duration]:
        for fighter in afflicted(self):
            for status in fighter.statuses:
                if status.ends is not None:
                    yield Duration(fighter.name, status.name, status.ends)

    def dues(self) -> Iterable[int]:
        return dues(self)

    def advance(self, table: Play, now: int) -> None:
        advance(table, now)
