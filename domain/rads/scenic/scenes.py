"""Scenic time: scenes, missions, healing and hazards."""

from typing import Annotated

from ...commands import Action, Command, Text, Typed, any_of
from ...common.rulings import carry_on
from ..basics.energy import lose, regain
from ..events.scenes import Attempted, MissionBegan, RevivalFailed, SceneBegan, Treated
from ..state.fighters import AnyFighter, Extra, Fighter, FreeRad
from ..state.terms import Approach, Positive
from ..state.world import RadsTable, RadsWorld
from .approaches import USUAL, DayJob, not_at_leisure, scenic_test

Title = Annotated[Text, Typed.BARE]


def _fight_under_way(game: RadsWorld) -> str | None:
    return f"{game.active[0]} is under way. End it first, with: end" if game.active else None


class BeginScene(Command, tag="Scene"):
    """Begin a scene. Every Free Rad at 0 Energy or more regains 1d6."""

    verb = "scene"

    title: Title = ""

    def check(self, game: RadsWorld) -> str | None:
        return _fight_under_way(game)

    def run(self, table: RadsTable) -> None:
        table.emit(SceneBegan(self.title))
        for rad in table.game.each(FreeRad):
            if 0 <= rad.energy < rad.max_energy:
                regain(table, rad, table.die(rad.name, "recovery", 6))


class BeginMission(Command, tag="Mission"):
    """Begin a mission. Every living Free Rad starts it with full Energy."""

    verb = "mission"

    title: Title = ""

    def check(self, game: RadsWorld) -> str | None:
        return _fight_under_way(game)

    def run(self, table: RadsTable) -> None:
        table.emit(MissionBegan(self.title))
        for rad in table.game.each(FreeRad):
            if rad.energy < rad.max_energy and not rad.dead:
                regain(table, rad, rad.max_energy - rad.energy)


class Heal(Action):
    """In scenic time, revive a Free Rad whose Energy is negative, or treat an Extra."""

    verb = "heal"
    aliases = ("revive",)

    patient: Annotated[str, any_of(Fighter, "patient")]
    approach: Annotated[Approach | None, Typed.BARE] = None
    day_job: DayJob = None

    def check(self, game: RadsWorld) -> str | None:
        patient, who = game.get(self.patient, Fighter), self.patient
        names = (self.actor,) if isinstance(patient, Extra) else (self.actor, who)
        if reason := not_at_leisure(game, names, "Healing"):
            return reason
        if isinstance(patient, Extra):
            if patient.encounter or patient.escaped:
                return f"{who} is {'gone' if patient.escaped else 'in a fight'}."
            return f"{who} has had this scene's one treatment." if patient.treated else None
        if patient.energy >= 0:
            return f"{who} is not below 0, and recovers with each scene."
        untreatable = game.the(who, FreeRad).untreatable
        return f"{who} can regain no Energy in this scene." if untreatable else None

    def run(self, table: RadsTable) -> None:
        patient = table.game.the(self.patient, Fighter)
        (self._treat if isinstance(patient, Extra) else self._revive)(table, patient)

    def _passes(self, table: RadsTable, target: int) -> bool:
        healer = table.game.the(self.actor, FreeRad)
        return scenic_test(table, healer, self.approach or healer.best, target, self.day_job)

    def _revive(self, table: RadsTable, patient: Fighter) -> None:
        table.emit(Attempted(self.actor, f"revive {patient.name}"))
        if self._passes(table, 8 - patient.energy):
            rolled = sum(table.roll(patient.name, "revival", (6, 6)))
            regain(table, patient, rolled + 6 - patient.energy)
        else:
            table.emit(RevivalFailed(patient.name))
            lose(table, patient, 1)

    def _treat(self, table: RadsTable, extra: Fighter) -> None:
        table.emit(Attempted(self.actor, f"heal {extra.name}"))
        table.emit(Treated(extra.name))
        if self._passes(table, USUAL):
            regain(table, extra, table.die(self.actor, "healing", 6))


class Damage(Command):
    """Take Energy from anybody, as a hazard would."""

    verb = "damage"

    target: AnyFighter
    amount: Positive

    def check(self, game: RadsWorld) -> str | None:
        return f"{self.target} is down already." if game.get(self.target, Fighter).down else None

    def run(self, table: RadsTable) -> None:
        lose(table, table.game.the(self.target, Fighter), self.amount)
        carry_on(table)

    def is_secret(self, game: RadsWorld) -> bool:
        return game.find(self.target, Extra) is not None
