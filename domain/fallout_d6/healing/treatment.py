"""Healing by skill: first aid, doctor, repair, revival, and stopping a countdown."""

from typing import ClassVar, Final

from ...aggregates import Removed
from ...commands import Action, Command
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
from ..turns import cannot_act, cannot_reach, must_wait_for_peace, take_a_round
from .recovery import had_today, heal_thoroughly, healing, is_dead, looks_hurt

REVIVAL: Final = 20
SURGERY: Final = 15
SURGERY_TIME: Final = 10 * MINUTE
DEFUSING: Final = 15


class _Care(Action):
    target: Target
    luck: bool = False
    points: Points = 0

    def _cannot_attend(self, game: Wasteland, skill: str) -> str | None:
        healer = game.get(self.actor, Fighter)
        return (
            cannot_act(game, healer)
            or cannot_reach(healer, game.body(self.target))
            or cannot_roll(game, healer, skill, self.luck, self.points)
        )

    def as_option(self, game: Wasteland) -> Command | None:
        """Options care for friends and vehicles, and keep Luck for attacks."""
        patient = game.find(self.target, Fighter)
        friendly = not patient or patient.side == game.fighters[self.actor].side
        return self if friendly and not self.luck else None

    def _passes(self, table: FalloutTable, skill: str, purpose: str, difficulty: int) -> bool:
        healer = table.game.fighters[self.actor]
        pool = pool_of(table.game, healer, skill, luck=self.luck)
        return roll_against(table, healer, purpose, pool, difficulty, self.points)


class _Treatment(_Care):
    skill: ClassVar[str] = ""

    def _treatment(self, game: Wasteland) -> str:
        """First aid, doctor and repair count as one, and a new name brings no second try."""
        return f"{game.rollers.get(self.actor, self.actor)}'s care"

    def _location(self) -> str:
        return ""

    def check(self, game: Wasteland) -> str | None:
        patient, location = game.body(self.target), self._location()
        machine = not isinstance(patient, Fighter) or patient.species == "robot"
        if machine != (self.skill == "repair"):
            return f"{patient.name} needs {'repair' if machine else 'first aid or a doctor'}."
        if reason := self._cannot_attend(game, self.skill):
            return reason
        if isinstance(patient, Fighter):
            if (reason := is_dead(patient)) or location:
                work = "Ten minutes of work on a location"
                return reason or cannot_cure(patient, location) or must_wait_for_peace(game, work)
        elif patient.exploded or location:
            return f"There is no such thing left of the {patient.name} to repair."
        elif "overheating" in patient.effects:
            return f"The {patient.name} is about to explode: 'defuse' it first."
        return had_today(game, patient, self._treatment(game))

    def run(self, table: FalloutTable) -> None:
        game, location = table.game, self._location()
        healer, patient = game.fighters[self.actor], game.body(self.target)
        if location and isinstance(patient, Fighter):
            if self._passes(table, self.skill, self.skill, SURGERY):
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
        return super()._treatment(game) + " for Rads" * self.rads

    def check(self, game: Wasteland) -> str | None:
        if self.rads and self.location:
            return "A doctor treats Rads or a location, one at a time."
        if (reason := super().check(game)) or not self.rads:
            return reason
        well = game.fighters[self.target].radiation == "None"
        return f"{self.target} has no Rads to treat." if well else None

    def _restore(self, table: FalloutTable, patient: Body, amount: Sum) -> None:
        if self.rads and isinstance(patient, Fighter):
            remove_rads(table, patient, amount)
        else:
            super()._restore(table, patient, amount)


def _revival_skill(patient: Fighter) -> str:
    return "repair" if patient.species == "robot" else "first aid"


class Revive(_Care):
    """Bring back somebody who died within the hour. Each rescuer has one try."""

    verb = "revive"

    def check(self, game: Wasteland) -> str | None:
        patient = game.get(self.target, Fighter)
        if not patient.dead:
            return f"{patient.name} is not dead."
        if reason := self._cannot_attend(game, _revival_skill(patient)):
            return reason
        if game.now(patient) - patient.died_at > HOUR:
            return f"{patient.name} has been dead for more than an hour."
        if self.actor in patient.rescuers:
            return f"{self.actor} has already tried to bring {patient.name} back."
        return None

    def run(self, table: FalloutTable) -> None:
        patient = table.game.fighters[self.target]
        revived = self._passes(table, _revival_skill(patient), "revival", REVIVAL)
        table.emit(RescueTried(patient.name, self.actor, revived))
        if revived:
            emit_numbers(table, patient, Healed(patient.name, 1, 1, patient.max_bp - 1))
            settle_levels(table, patient)
            knock_out(table, patient)
        take_a_round(table, table.game.fighters[self.actor])


class Defuse(_Care):
    """Stop the countdown of a fusion core or a wrecked vehicle, with repair."""

    verb = "defuse"

    def check(self, game: Wasteland) -> str | None:
        if "overheating" not in game.body(self.target).effects:
            return f"{self.target} is not about to explode."
        return self._cannot_attend(game, "repair")

    def run(self, table: FalloutTable) -> None:
        game = table.game
        mechanic, target = game.fighters[self.actor], game.body(self.target)
        if self._passes(table, "repair", "repair", DEFUSING):
            table.emit(CountdownStopped(target.name, "overheating"))
            if isinstance(target, Fighter):
                cure(table, target, target.part_called(FUSION_CORE.name).name)
            elif isinstance(target, ShedSuit):
                table.emit(Removed(target.name))
                table.emit(ThingLeft(self.actor, thing_of(Kept(target.suit), 1), GROUND))
        take_a_round(table, mechanic)
