"""Healing by skill and by time: first aid, doctor, repair, revival and rest."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, ClassVar, Final, Literal

from ..commands import Command, Typed, Who
from ..events import Change
from ..refusal import AgainstTheRules
from .clock import pass_time, require_peace
from .codes import Code
from .condition import Healed, heal, knock_out, note, remove_rads, settle
from .crippling import AimedDamageHealed, Location, crippled_called, curable, cure, part_called
from .effects import DAY, HOUR, MINUTE, ROUND, EffectEnded
from .fighter import Fighter
from .pools import Pool, pool_of
from .rolls import Points, check, require_usable, roll_total
from .turns import Deed, actor_of, require_reach, spend_action, turn_of
from .vehicles import Car, Target, target_named
from .wild import roll_plain

if TYPE_CHECKING:
    from .game import Fallout, FalloutTable

REVIVAL: Final = 20
SURGERY: Final = 15
SURGERY_TIME: Final = 10 * MINUTE
DEFUSING: Final = 15

Activity = Literal["full", "light", "strenuous"]
_REST_DICE: Final[dict[Activity, int]] = {"full": 1, "light": 0, "strenuous": -1}


class Treated(Change):
    """A treatment that is given once a day."""

    treatment: str
    day: int

    def apply(self, patient: Fighter | Car) -> None:
        patient.treated[self.treatment] = self.day


class VehicleRepaired(Change):
    amount: int

    def apply(self, car: Car) -> None:
        car.health += self.amount

    def tell(self) -> str:
        return f"The {self.who} regains {self.amount} BP."


class RescueTried(Change):
    rescuer: str
    revived: bool

    def apply(self, fighter: Fighter) -> None:
        fighter.rescuers += (self.rescuer,)
        fighter.dead = not self.revived

    def tell(self) -> str:
        return f"{self.rescuer} {'brings' if self.revived else 'cannot bring'} {self.who} back."


def healing(table: FalloutTable, healer: Fighter, total: int) -> int:
    """What a healing roll's total restores: 2, and then a die for each 5 beyond the first."""
    if total <= 5:
        return 2 if total > 0 else 0
    return roll_plain(table, healer.name, "healing", min(6, (total - 1) // 5), healer.sealed)


def _heal_thoroughly(table: FalloutTable, patient: Fighter, amount: int) -> None:
    """With the last wound, rest or a doctor's care cures every location."""
    heal(table, patient, amount)
    if not patient.injury:
        for location in curable(patient):
            cure(table, patient, location)
        if patient.aimed_damage:
            note(table, patient, AimedDamageHealed(patient.name))


def care_of(healer: str) -> str:
    """First aid, doctor and repair count as one treatment."""
    return f"{healer}'s care"


def had_today(game: Fallout, patient: Fighter | Car, treatment: str) -> bool:
    return patient.treated.get(treatment) == game.clock // DAY


def _require_first_today(game: Fallout, patient: Fighter | Car, treatment: str) -> None:
    if had_today(game, patient, treatment):
        raise AgainstTheRules(
            f"{patient.name} has already had {treatment} today. 'wait 1 day' brings the next."
        )


def _with_kit(game: Fallout, healer: Fighter, skill: str, luck: bool) -> Pool:
    kits = [it for it in healer.items.values() if skill in it.aids and healer.stock[it.name]]
    best = sorted(kits, key=lambda kit: kit.bonus.in_pips)[-1:]
    return pool_of(game, healer, skill, "action", tuple((it.name, it.bonus) for it in best), luck)


class _Care(Deed):
    skill: ClassVar[str] = ""

    target: Target
    luck: bool = False
    points: Points = 0

    def _attend(self, game: Fallout, skill: str) -> tuple[Fighter, Fighter | Car]:
        healer, patient = actor_of(game, self), target_named(game, self.target)
        turn_of(game, healer)
        require_reach(healer, patient)
        require_usable(game, healer, skill, self.luck, self.points)
        return healer, patient


class _Treatment(_Care):
    def _treatment(self) -> str:
        return care_of(self.actor)

    def _location(self) -> str:
        return ""

    def prepare(self, game: Fallout) -> tuple[Fighter, Fighter | Car]:
        healer, patient = self._attend(game, self.skill)
        machine = isinstance(patient, Car) or patient.species == "robot"
        if machine != (self.skill == "repair"):
            needs = "repair" if machine else "first aid or a doctor"
            raise AgainstTheRules(f"{patient.name} needs {needs}.")
        if isinstance(patient, Fighter):
            patient.require_living()
        elif patient.exploded or self._location():
            raise AgainstTheRules(f"There is no such thing left of the {patient.name} to repair.")
        elif "overheating" in patient.effects:
            raise AgainstTheRules(f"The {patient.name} is about to explode: 'defuse' it first.")
        if isinstance(patient, Fighter) and self._location():
            crippled_called(patient, self._location())
            require_peace(game, "Ten minutes of work on a location")
        else:
            _require_first_today(game, patient, self._treatment())
        return healer, patient

    def run(self, table: FalloutTable) -> None:
        game = table.game
        healer, patient = self.prepare(game)
        pool = _with_kit(game, healer, self.skill, self.luck)
        if isinstance(patient, Fighter) and self._location():
            if check(table, healer, self.skill, pool, SURGERY, self.points):
                cure(table, patient, crippled_called(patient, self._location()))
            pass_time(table, SURGERY_TIME)
            return
        table.emit(Treated(patient.name, self._treatment(), game.clock // DAY))
        total = roll_total(table, healer, self.skill, pool, self.points) if pool.dice else 0
        self._restore(table, patient, healing(table, healer, total))
        spend_action(table, healer)

    def _restore(self, table: FalloutTable, patient: Fighter | Car, amount: int) -> None:
        if isinstance(patient, Car):
            missing = patient.full_health - patient.health
            table.emit(VehicleRepaired(patient.name, min(amount, missing)))
            patient.settle(table)
        else:
            (heal if self.skill == "first aid" else _heal_thoroughly)(table, patient, amount)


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

    def _treatment(self) -> str:
        return care_of(self.actor) + " for Rads" * self.rads

    def _location(self) -> str:
        if self.rads and self.location:
            raise AgainstTheRules("A doctor treats Rads or a location, one at a time.")
        return self.location

    def prepare(self, game: Fallout) -> tuple[Fighter, Fighter | Car]:
        healer, patient = super().prepare(game)
        if self.rads and isinstance(patient, Fighter) and patient.radiation == "None":
            raise AgainstTheRules(f"{patient.name} has no Rads to treat.")
        return healer, patient

    def _restore(self, table: FalloutTable, patient: Fighter | Car, amount: int) -> None:
        if self.rads and isinstance(patient, Fighter):
            remove_rads(table, patient, amount)
        else:
            super()._restore(table, patient, amount)


class Revive(_Care):
    """Bring back somebody who died within the hour. Each rescuer has one try."""

    verb = "revive"

    def prepare(self, game: Fallout) -> tuple[Fighter, Fighter, str]:
        patient = game.get(self.target, Fighter)
        skill = "repair" if patient.species == "robot" else "first aid"
        if not patient.dead:
            raise AgainstTheRules(f"{patient.name} is not dead.")
        healer, _ = self._attend(game, skill)
        if patient.now(game) - patient.died_at > HOUR:
            raise AgainstTheRules(f"{patient.name} has been dead for more than an hour.")
        if healer.name in patient.rescuers:
            raise AgainstTheRules(f"{healer.name} has already tried to bring {patient.name} back.")
        return healer, patient, skill

    def run(self, table: FalloutTable) -> None:
        healer, patient, skill = self.prepare(table.game)
        pool = _with_kit(table.game, healer, skill, self.luck)
        revived = check(table, healer, "revival", pool, REVIVAL, self.points)
        table.emit(RescueTried(patient.name, healer.name, revived))
        if revived:
            note(table, patient, Healed(patient.name, 1, 1, patient.max_bp - 1))
            settle(table, patient)
            knock_out(table, patient)
        spend_action(table, healer)


class CountdownStopped(EffectEnded):
    def tell(self) -> str:
        return f"{self.who} will not explode after all."


class Defuse(_Care):
    """Stop the countdown of a fusion core or a wrecked vehicle, with repair."""

    verb = "defuse"

    def prepare(self, game: Fallout) -> tuple[Fighter, Fighter | Car]:
        if "overheating" not in target_named(game, self.target).effects:
            raise AgainstTheRules(f"{self.target} is not about to explode.")
        return self._attend(game, "repair")

    def run(self, table: FalloutTable) -> None:
        mechanic, target = self.prepare(table.game)
        pool = _with_kit(table.game, mechanic, "repair", self.luck)
        if check(table, mechanic, "repair", pool, DEFUSING, self.points):
            table.emit(CountdownStopped(target.name, "overheating"))
            if isinstance(target, Fighter):
                cure(table, target, part_called(target, "fusion core").name)
        if mechanic.encounter:
            spend_action(table, mechanic)
        elif not table.game.active:
            pass_time(table, ROUND)


class Rest(Command):
    """A day's natural healing, for those named or all who have had none. `wait` ends the day."""

    verb = "rest"

    sleepers: Annotated[tuple[Who, ...], Typed.BARE] = ()
    activity: Activity = "full"

    def run(self, table: FalloutTable) -> None:
        game, treatment = table.game, "natural healing"
        require_peace(game, "Rest")
        named = [game.get(who, Fighter) for who in dict.fromkeys(self.sleepers)]
        party = [
            it for it in game.each(Fighter) if not (it.sealed or it.dead or it.species == "robot")
        ]
        sleepers = named or [it for it in party if not had_today(game, it, treatment)] or party
        for sleeper in sleepers:
            sleeper.require_living()
            _require_first_today(game, sleeper, treatment)
            if sleeper.species == "robot":
                raise AgainstTheRules(f"{sleeper.name} needs repair.")
        bonus = ((f"{self.activity} rest", Code(_REST_DICE[self.activity])),)
        for sleeper in sleepers:
            table.emit(Treated(sleeper.name, treatment, game.clock // DAY))
            pool = pool_of(game, sleeper, "Endurance", "resistance", bonus)
            total = roll_total(table, sleeper, treatment, pool) if pool.dice else 0
            _heal_thoroughly(table, sleeper, healing(table, sleeper, total))
