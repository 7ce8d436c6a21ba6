"""Healing: medicine, first aid, doctor, repair, rest, and bringing back the dead."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, ClassVar, Final, Literal

from ..commands import After, Command, Typed, Who
from ..events import Change
from ..refusal import AgainstTheRules
from .clock import pass_time, require_peace
from .codes import Code
from .condition import Healed, heal, knock_out, note, remove_rads, settle
from .crippling import AimedDamageHealed, Location, curable, cure, part_called
from .effects import DAY, HOUR, MINUTE, ROUND, EffectBegan, EffectEnded
from .fighter import Fighter
from .inventory import item_of
from .pools import Pool, pool_of
from .rolls import Points, check, require_usable, roll_total
from .turns import Carried, Deed, actor_of, require_reach, spend_action, turn_of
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


class MedicineUsed(Change):
    item: str
    patient: str

    def apply(self, fighter: Fighter) -> None:
        fighter.stock[self.item] -= 1

    def tell(self) -> str:
        on = "" if self.patient == self.who else f" on {self.patient}"
        return f"{self.who} uses a {self.item}{on}."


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
    return roll_plain(table, healer.name, "healing", min(6, (total - 1) // 5), healer.SEALED)


def _heal_thoroughly(table: FalloutTable, patient: Fighter, amount: int) -> None:
    """With the last wound, rest or a doctor's care cures every location."""
    heal(table, patient, amount)
    if not patient.injury:
        for location in curable(patient):
            cure(table, patient, location)
        if patient.aimed_damage:
            note(table, patient, AimedDamageHealed(patient.name))


def _crippled(patient: Fighter, name: str) -> str:
    """The Crippled location meant: 'arm' is whichever arm needs it."""
    part, hurt = part_called(patient, name), curable(patient)
    for it in (part, *patient.parts) if part.name != name else (part,):
        if it.kind == part.kind and it.name in hurt:
            return it.name
    raise AgainstTheRules(f"{patient.name} has no Crippled {name} that this can cure.")


def _require_living(patient: Fighter) -> None:
    if patient.dead:
        raise AgainstTheRules(f"{patient.name} is dead. Within the hour, try: revive")


def _require_first_today(game: Fallout, patient: Fighter | Car, treatment: str) -> None:
    if patient.treated.get(treatment) == game.clock // DAY:
        raise AgainstTheRules(f"{patient.name} has already had {treatment} today.")


class Use(Deed):
    """Use a medicine. A stimpak also cures one location: the first Crippled, unless you say."""

    verb = "use"

    item: Carried
    target: Annotated[Who, After("on")] = ""
    location: Location = ""

    def check(self, game: Fallout) -> tuple[Fighter, Fighter]:
        user, patient = actor_of(game, self), game.get(self.target or self.actor, Fighter)
        turn_of(game, user)
        item = item_of(user, self.item)
        if not item.is_medicine:
            raise AgainstTheRules(f"The {item.name} is no medicine.")
        if not user.stock[item.name]:
            raise AgainstTheRules(f"{self.actor} has no {item.name} left.")
        require_reach(user, patient)
        _require_living(patient)
        if patient.species == "robot":
            raise AgainstTheRules("Medicine does nothing for a robot, which needs repair.")
        if self.location and not item.heals:
            raise AgainstTheRules(f"The {item.name} cures no location.")
        if self.location:
            _crippled(patient, self.location)
        return user, patient

    def run(self, table: FalloutTable) -> None:
        user, patient = self.check(table.game)
        item, now = user.items[self.item], patient.now(table.game)

        def dose(code: Code) -> int:
            return max(0, roll_plain(table, user.name, "medicine", code.dice) + code.pips)

        table.emit(MedicineUsed(user.name, item.name, patient.name))
        if item.removes_rads:
            remove_rads(table, patient, dose(item.removes_rads))
        if item.heals:
            heal(table, patient, dose(item.heals))
            chosen = [_crippled(patient, self.location)] if self.location else curable(patient)
            if chosen:
                cure(table, patient, chosen[0])
        if item.protects:
            table.emit(EffectBegan(patient.name, "Rad-X", now, now + HOUR, item.protects))
        spend_action(table, user)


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
        return f"{self.actor}'s care"

    def _location(self) -> str:
        return ""

    def check(self, game: Fallout) -> tuple[Fighter, Fighter | Car]:
        healer, patient = self._attend(game, self.skill)
        machine = isinstance(patient, Car) or patient.species == "robot"
        if machine != (self.skill == "repair"):
            needs = "repair" if machine else "first aid or a doctor"
            raise AgainstTheRules(f"{patient.name} needs {needs}.")
        if isinstance(patient, Fighter):
            _require_living(patient)
        elif patient.exploded or self._location():
            raise AgainstTheRules(f"There is no such thing left of the {patient.name} to repair.")
        if isinstance(patient, Fighter) and self._location():
            _crippled(patient, self._location())
            require_peace(game, "Ten minutes of work on a location")
        else:
            _require_first_today(game, patient, self._treatment())
        return healer, patient

    def run(self, table: FalloutTable) -> None:
        game = table.game
        healer, patient = self.check(game)
        pool = _with_kit(game, healer, self.skill, self.luck)
        if isinstance(patient, Fighter) and self._location():
            if check(table, healer, self.skill, pool, SURGERY, self.points):
                cure(table, patient, _crippled(patient, self._location()))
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
        return f"{self.actor}'s care for Rads" if self.rads else super()._treatment()

    def _location(self) -> str:
        if self.rads and self.location:
            raise AgainstTheRules("A doctor treats Rads or a location, one at a time.")
        return self.location

    def _restore(self, table: FalloutTable, patient: Fighter | Car, amount: int) -> None:
        if self.rads and isinstance(patient, Fighter):
            remove_rads(table, patient, amount)
        else:
            super()._restore(table, patient, amount)


class Revive(_Care):
    """Bring back somebody who died within the hour. Each rescuer has one try."""

    verb = "revive"

    def check(self, game: Fallout) -> tuple[Fighter, Fighter, str]:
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
        healer, patient, skill = self.check(table.game)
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

    def check(self, game: Fallout) -> tuple[Fighter, Fighter | Car]:
        if "overheating" not in target_named(game, self.target).effects:
            raise AgainstTheRules(f"{self.target} is not about to explode.")
        return self._attend(game, "repair")

    def run(self, table: FalloutTable) -> None:
        mechanic, target = self.check(table.game)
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
    """A day's natural healing, for those named or the whole party. `wait` moves the day on."""

    verb = "rest"

    sleepers: Annotated[tuple[Who, ...], Typed.BARE] = ()
    activity: Activity = "full"

    def run(self, table: FalloutTable) -> None:
        game, treatment = table.game, "natural healing"
        require_peace(game, "Rest")
        named = [game.get(who, Fighter) for who in dict.fromkeys(self.sleepers)]
        sleepers = named or [
            it for it in game.each(Fighter) if not (it.SEALED or it.dead or it.species == "robot")
        ]
        for sleeper in sleepers:
            _require_living(sleeper)
            _require_first_today(game, sleeper, treatment)
            if sleeper.species == "robot":
                raise AgainstTheRules(f"{sleeper.name} needs repair.")
        bonus = ((f"{self.activity} rest", Code(_REST_DICE[self.activity])),)
        for sleeper in sleepers:
            table.emit(Treated(sleeper.name, treatment, game.clock // DAY))
            pool = pool_of(game, sleeper, "Endurance", "resistance", bonus)
            total = roll_total(table, sleeper, treatment, pool) if pool.dice else 0
            _heal_thoroughly(table, sleeper, healing(table, sleeper, total))
