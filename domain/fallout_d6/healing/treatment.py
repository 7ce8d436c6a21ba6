"""Healing by skill: first aid, doctor, repair, revival, and stopping a countdown."""

from typing import ClassVar, Final

from ...aggregates import Removed
from ...commands import Command
from ...common.stash import GROUND, ThingLeft
from ...events import Sum
from ..dice.modifiers import pool_of
from ..dice.rolls import cannot_roll, roll_against, roll_total
from ..events.healing import CountdownStopped, Healed, RescueTried, Treated, VehicleRepaired
from ..gear.carrying import Kept, thing_of
from ..harm.body_points import heal, knock_out, limited, remove_rads, settle_levels
from ..harm.crippling import cannot_cure, crippled_called, cure
from ..harm.wounds import settle_wreck
from ..picks import Location, Points, Target
from ..secrecy import emit_numbers
from ..state.anatomy import FUSION_CORE
from ..state.car import Body, Car, ShedSuit
from ..state.effects import DAY, HOUR, MINUTE
from ..state.fighter import Fighter
from ..state.wasteland import FalloutTable, Wasteland
from ..turns import TurnAction, cannot_reach, must_wait_for_peace, take_a_round
from .recovery import had_today, heal_thoroughly, healing, is_dead, looks_hurt

REVIVAL: Final = 20
SURGERY: Final = 15
SURGERY_TIME: Final = 10 * MINUTE
DEFUSING: Final = 15


def is_machine(patient: Body) -> bool:
    return not isinstance(patient, Fighter) or patient.species == "robot"


class Care(TurnAction):
    """It takes a patient within reach, whom it can help, and dice in the skill."""

    target: Target
    luck: bool = False
    points: Points = 0

    def skill_for(self, patient: Body) -> str:
        raise NotImplementedError

    def cannot_help(self, game: Wasteland, patient: Body) -> str | None:
        raise NotImplementedError

    def obstacle(self, game: Wasteland, healer: Fighter) -> str | None:
        patient = game.body(self.target)
        return (
            self.cannot_help(game, patient)
            or cannot_reach(healer, patient)
            or cannot_roll(game, healer, self.skill_for(patient), self.luck, self.points)
        )

    def as_option(self, game: Wasteland) -> Command | None:
        """Options care for friends and vehicles, and keep Luck for attacks."""
        patient = game.find(self.target, Fighter)
        friendly = not patient or patient.side == game.fighters[self.actor].side
        return self if friendly and not self.luck else None

    def _passes(self, table: FalloutTable, purpose: str, difficulty: int) -> bool:
        game, healer = table.game, table.game.fighters[self.actor]
        pool = pool_of(game, healer, self.skill_for(game.body(self.target)), luck=self.luck)
        return roll_against(table, healer, purpose, pool, difficulty, self.points)


class _Treatment(Care):
    skill: ClassVar[str] = ""

    def _treatment(self, game: Wasteland) -> str:
        """First aid, doctor and repair count as one, and a new name brings no second try."""
        return f"{game.rollers.get(self.actor, self.actor)}'s care"

    def _location(self) -> str:
        return ""

    def skill_for(self, patient: Body) -> str:
        return self.skill

    def cannot_help(self, game: Wasteland, patient: Body) -> str | None:
        location, machine = self._location(), is_machine(patient)
        if machine != (self.skill == "repair"):
            return f"{patient.name} needs {'repair' if machine else 'first aid or a doctor'}."
        if isinstance(patient, Fighter):
            if (reason := is_dead(patient)) or location:
                work = "Ten minutes of work on a location"
                return reason or cannot_cure(patient, location) or must_wait_for_peace(game, work)
        elif patient.exploded or location:
            return f"There is no such thing left of the {patient.name} to repair."
        elif "overheating" in patient.effects:
            return f"The {patient.name} is about to explode: 'defuse' it first."
        return had_today(game, patient, self._treatment(game)) if patient.treated else None

    def run(self, table: FalloutTable) -> None:
        game, location = table.game, self._location()
        healer, patient = game.fighters[self.actor], game.body(self.target)
        if location and isinstance(patient, Fighter):
            if self._passes(table, self.skill, SURGERY):
                cure(table, patient, crippled_called(patient, location) or location)
            game.pass_time(table, game.clock + SURGERY_TIME)
            return
        pool = pool_of(game, healer, self.skill, luck=self.luck)
        table.emit(Treated(patient.name, self._treatment(game), game.clock // DAY))
        total = roll_total(table, healer, self.skill, pool, self.points) if pool.dice else 0
        self._restore(table, patient, healing(table, healer, total))
        take_a_round(table, healer)

    def as_option(self, game: Wasteland) -> Command | None:
        return super().as_option(game) if looks_hurt(game.body(self.target)) else None

    def _restore(self, table: FalloutTable, patient: Body, amount: Sum) -> None:
        if isinstance(patient, Car):
            amount = limited(amount, patient.full_health - patient.health, "more than it lacked")
            table.emit(VehicleRepaired(patient.name, amount.total, amount))
            settle_wreck(table, patient)
        else:
            (heal if self.skill == "first aid" else heal_thoroughly)(table, patient, amount)


class FirstAid(_Treatment):
    """Restore Body Points, once a day for each patient. It cures no location."""

    verb = skill = "first aid"


class Repair(_Treatment):
    """Restore a robot's or vehicle's Body Points once a day, or mend one location."""

    verb = skill = "repair"

    location: Location = ""

    def _location(self) -> str:
        return self.location


class Doctor(Repair):
    """Restore Body Points or remove `rads`, each once a day, or cure one location."""

    verb = skill = "doctor"

    rads: bool = False

    def _treatment(self, game: Wasteland) -> str:
        return super()._treatment(game) + (" for Rads" if self.rads else "")

    def cannot_help(self, game: Wasteland, patient: Body) -> str | None:
        if self.rads and self.location:
            return "A doctor treats Rads or a location, one at a time."
        if (reason := super().cannot_help(game, patient)) or not self.rads:
            return reason
        well = game.fighters[self.target].radiation == "None"
        return f"{self.target} has no Rads to treat." if well else None

    def _restore(self, table: FalloutTable, patient: Body, amount: Sum) -> None:
        if self.rads and isinstance(patient, Fighter):
            remove_rads(table, patient, amount)
        else:
            super()._restore(table, patient, amount)


class Revive(Care):
    """Bring back somebody who died within the hour. Each rescuer has one try."""

    verb = "revive"

    def skill_for(self, patient: Body) -> str:
        return "repair" if is_machine(patient) else "first aid"

    def cannot_help(self, game: Wasteland, patient: Body) -> str | None:
        if not (isinstance(patient, Fighter) and patient.dead):
            return f"{patient.name} is not dead."
        if game.now(patient) - patient.died_at > HOUR:
            return f"{patient.name} has been dead for more than an hour."
        if self.actor in patient.rescuers:
            return f"{self.actor} has already tried to bring {patient.name} back."
        return None

    def run(self, table: FalloutTable) -> None:
        patient = table.game.fighters[self.target]
        revived = self._passes(table, "revival", REVIVAL)
        table.emit(RescueTried(patient.name, self.actor, revived))
        if revived:
            emit_numbers(table, patient, Healed(patient.name, 1, 1, patient.max_bp - 1))
            settle_levels(table, patient)
            knock_out(table, patient)
        take_a_round(table, table.game.fighters[self.actor])


class Defuse(Care):
    """Stop the countdown of a fusion core or a wrecked vehicle, with repair."""

    verb = "defuse"

    def skill_for(self, patient: Body) -> str:
        return "repair"

    def cannot_help(self, game: Wasteland, patient: Body) -> str | None:
        hot = "overheating" in patient.effects
        return None if hot else f"{patient.name} is not about to explode."

    def run(self, table: FalloutTable) -> None:
        game = table.game
        mechanic, target = game.fighters[self.actor], game.body(self.target)
        if self._passes(table, "repair", DEFUSING):
            table.emit(CountdownStopped(target.name, "overheating"))
            if isinstance(target, Fighter):
                cure(table, target, target.part_called(FUSION_CORE.name).name)
            elif isinstance(target, ShedSuit):
                table.emit(Removed(target.name))
                table.emit(ThingLeft(self.actor, thing_of(Kept(target.suit), 1), GROUND))
        take_a_round(table, mechanic)
