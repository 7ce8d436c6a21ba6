"""Scenic time: scenes, missions, healing and hazards."""

from typing import Annotated

from ...commands import Action, Command, Text, Typed, any_of
from ...encounter import carry_on
from ...events import Modifiers
from ..basics.energy import lose, regain
from ..events.fighters import EnergyRegained
from ..events.scenes import Attempted, MissionBegan, RevivalFailed, SceneBegan, Treated
from ..state.fighters import AnyFighter, Extra, Fighter, FreeRad
from ..state.terms import Approach, Positive
from ..state.world import RadsTable, RadsWorld
from .approaches import USUAL, DayJob, Terms, not_at_leisure, scenic_test

_REVIVAL = 8
"""The target for reviving somebody, before their Energy below 0 is added."""

Title = Annotated[Text, Typed.BARE]


def _fight_under_way(game: RadsWorld) -> str | None:
    return f"{game.active[0]} is under way. End it first." if game.active else None


class BeginScene(Command, tag="Scene"):
    """Begin a scene. Every Free Rad at 0 Energy or more regains 1d6."""

    verb = "scene"
    routine = True

    title: Title = ""

    def check(self, game: RadsWorld) -> str | None:
        return _fight_under_way(game)

    def run(self, table: RadsTable) -> None:
        table.emit(SceneBegan(self.title))
        for rad in table.game.each(FreeRad):
            if 0 <= rad.energy < rad.max_energy:
                regain(table, rad, table.roll(rad.name, "recovery", (6,)))


class BeginMission(Command, tag="Mission"):
    """Begin a mission. Every living Free Rad starts it with full Energy."""

    verb = "mission"
    routine = True

    title: Title = ""

    def check(self, game: RadsWorld) -> str | None:
        return _fight_under_way(game)

    def run(self, table: RadsTable) -> None:
        table.emit(MissionBegan(self.title))
        for rad in table.game.each(FreeRad):
            if rad.energy < rad.max_energy and not rad.dead:
                table.emit(EnergyRegained(rad.name, rad.max_energy - rad.energy, rad.max_energy))


class Heal(Action):
    """In scenic time, revive a Free Rad whose Energy is negative, or treat an Extra."""

    verb = "heal"
    aliases = ("revive",)

    patient: Annotated[str, any_of(Fighter, "patient")]
    approach: Annotated[Approach | None, Typed.BARE] = None
    day_job: DayJob = None

    def check(self, game: RadsWorld) -> str | None:
        patient, who = game.get(self.patient, Fighter), self.patient
        names = (self.actor,) if type(patient) is Extra else (self.actor, who)
        if reason := not_at_leisure(game, names, "Healing"):
            return reason
        if type(patient) is Extra:
            if patient.encounter or patient.escaped:
                return f"{who} is {'gone' if patient.escaped else 'in a fight'}."
            return f"{who} has had this scene's one treatment." if patient.treated else None
        if patient.energy >= 0:
            return f"{who} is not below 0, and recovers with each scene."
        untreatable = game.rads[who].untreatable
        return f"{who} can regain no Energy in this scene." if untreatable else None

    def run(self, table: RadsTable) -> None:
        patient = table.game.fighters[self.patient]
        (self._treat if type(patient) is Extra else self._revive)(table, patient)

    def _passes(self, table: RadsTable, target: int, harder: Modifiers = ()) -> bool:
        healer = table.game.rads[self.actor]
        return scenic_test(
            table, healer, self.approach or healer.best, Terms(target, harder, self.day_job)
        )

    def _revive(self, table: RadsTable, patient: Fighter) -> None:
        table.emit(Attempted(self.actor, f"revive {patient.name}"))
        deficit = (("Energy below 0", -patient.energy),)
        if self._passes(table, _REVIVAL, deficit):
            faces = table.roll(patient.name, "revival", (6, 6))
            regain(table, patient, faces, (("revival", 6), *deficit))
        else:
            table.emit(RevivalFailed(patient.name))
            lose(table, patient, 1, means="the failed revival")

    def _treat(self, table: RadsTable, extra: Fighter) -> None:
        table.emit(Attempted(self.actor, f"heal {extra.name}"))
        table.emit(Treated(extra.name))
        if self._passes(table, USUAL):
            regain(table, extra, table.roll(self.actor, "healing", (6,)))


class Damage(Command):
    """Take Energy from anybody, as a hazard would."""

    verb = "damage"

    target: AnyFighter
    amount: Positive

    def check(self, game: RadsWorld) -> str | None:
        return f"{self.target} is down already." if game.get(self.target, Fighter).down else None

    def run(self, table: RadsTable) -> None:
        lose(table, table.game.fighters[self.target], self.amount, means="a hazard")
        carry_on(table)

    def is_secret(self, game: RadsWorld) -> bool:
        return game.find(self.target, Extra) is not None


class Restore(Command):
    """Give Energy back to anybody, with no test."""

    verb = "restore"

    target: AnyFighter
    amount: Positive

    def check(self, game: RadsWorld) -> str | None:
        return f"{self.target} is dead." if game.get(self.target, Fighter).dead else None

    def run(self, table: RadsTable) -> None:
        regain(table, table.game.fighters[self.target], (), (("the GM's word", self.amount),))
        carry_on(table)

    def is_secret(self, game: RadsWorld) -> bool:
        return game.find(self.target, Extra) is not None
