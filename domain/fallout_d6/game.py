"""Where the state meets the rules: all that the kernel asks of a game and of a fight."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import structs

from ..aggregates import Aggregate, Character
from ..commands import Command, Cue
from ..decisions import NO, YES
from ..refusal import AgainstTheRules
from ..sheet import Section, Sheet
from ..values.gm_layer import Thing
from .agent.care import care
from .agent.options import in_a_fight
from .characters.arriving import imagine
from .combat.driving import carry_crew, leave_if_elsewhere
from .combat.rounds import Rounds
from .dice.points import AFTER_FAILURE, BOOST, LUCK
from .events.time import TimePassed
from .gear.carrying import cannot_carry, gear_of, part_with, receive
from .gear.readying import Reload
from .harm.body_points import settle_levels
from .harm.crippling import end_what_is_cured
from .harm.expiry import run_out, scene_of
from .harm.radiation import expose_to_sources, exposed
from .harm.wounds import STAY_UP, STAY_UP_WITH, STUN, STUN_FORMS, settle_wreck
from .healing.rest import Wait
from .healing.treatment import FirstAid, Revive
from .sheets import car_sheet, fighter_sheet, hazard_row
from .state.car import Car
from .state.effects import ROUND
from .state.fighter import Fighter
from .state.wasteland import FalloutTable, Wasteland
from .world.newcomers import take_in
from .world.rulings import Wake
from .world.scenario import FalloutScenario


class Firefight(Rounds, kw_only=True):
    def options(self, game: Wasteland) -> Iterator[Command]:
        return in_a_fight(game, self, game.fighters[self.waiting[0]])

    def next_options(self, game: Wasteland) -> list[Command]:
        return [*self.options(game)]


class Fallout(Wasteland):
    ENCOUNTER = Firefight
    SCENARIO = FalloutScenario
    QUESTIONS = {
        AFTER_FAILURE: (YES, NO),
        BOOST: (YES, NO),
        LUCK: (YES, NO),
        STUN: STUN_FORMS,
        STAY_UP: STAY_UP_WITH,
    }
    TAG_EFFECTS = ("modifier",)

    def candidates(self, character: Character) -> Iterable[Command]:
        fighter = self.fighters[character.name]
        return () if fighter.sealed else (*care(self, fighter), Reload(fighter.name))

    def sheet(self, aggregate: Aggregate) -> Sheet:
        if isinstance(aggregate, Fighter):
            return fighter_sheet(aggregate, self)
        return car_sheet(aggregate, self) if isinstance(aggregate, Car) else aggregate.sheet(self)

    def surroundings(self) -> Sheet:
        hazards = Section("Hazards", tuple(map(hazard_row, self.sources.values())))
        light = () if self.visibility == "clear" else (self.visibility,)
        return structs.replace(super().surroundings(), conditions=light, sections=(hazards,))

    def cue_for_fallen(self, who: str) -> Cue:
        state = "dying" if "dying" in self.the(who, Fighter).effects else "down"
        return Cue(f"{who} is {state}.", (Wake(who),), (FirstAid, Revive, Wait))

    def settle(self, table: FalloutTable, aggregate: Aggregate) -> None:
        if isinstance(aggregate, Fighter):
            leave_if_elsewhere(table, aggregate)
            settle_levels(table, aggregate)
            end_what_is_cured(table, aggregate)
            run_out(table, scene_of(self, aggregate.encounter))  # They may have been away.
        elif isinstance(aggregate, Car):
            carry_crew(table, aggregate)
            settle_wreck(table, aggregate)

    def take_in(self, aggregate: Aggregate, clock: int | None) -> None:
        take_in(self, self.body(aggregate.name), self.clock if clock is None else clock)

    def warnings(self, character: Character) -> Iterator[str]:
        fighter = self.fighters[character.name]
        weapons = [it for it in fighter.items.values() if it.skill]
        for weapon in weapons:
            if not fighter.usable(weapon):
                yield f"{fighter.name} cannot use {weapon.name}, and has nothing to reload it with."
        if not any(map(fighter.usable, weapons)):
            yield f"{fighter.name} is unarmed."

    def imagine(self, table: FalloutTable, character: Character) -> bool:
        imagine(table, self.fighters[character.name])
        return True

    def gear_of(self, character: Character) -> Mapping[str, int]:
        return gear_of(self.fighters[character.name])

    def part_with(self, table: FalloutTable, character: Character, name: str, count: int) -> Thing:
        return part_with(table, self.fighters[character.name], name, count)

    def receive(self, table: FalloutTable, character: Character, thing: Thing) -> None:
        fighter = self.fighters[character.name]
        if reason := cannot_carry(self, fighter, thing):
            raise AgainstTheRules(reason)
        receive(table, fighter, thing)

    def dues(self) -> Iterable[int]:
        """A hazard strikes as each round ends."""
        return [self.clock + ROUND] if exposed(self) else super().dues()

    def advance(self, table: FalloutTable, now: int) -> None:
        table.emit(TimePassed(now - self.clock))
        expose_to_sources(table, self.each(Fighter))
        run_out(table, self.bodies())
