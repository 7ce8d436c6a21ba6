"""Scenic time: scenes, missions and healing."""

from typing import Annotated, Any

from ..commands import Action, Command, Text, Typed, any_of
from ..common.rulings import carry_on
from ..events import Change, Event
from ..refusal import AgainstTheRules
from ..table import Table
from .approaches import USUAL, Attempted, DayJob, at_leisure, scenic_test
from .extra import Extra
from .fighter import Fighter
from .free_rad import FreeRad
from .terms import Approach, Positive

Title = Annotated[Text, Typed.BARE]


def _open(table: Table[Any], opening: "SceneBegan") -> list[FreeRad]:
    """Begin a scene or a mission, and return the living."""
    if table.game.active:
        raise AgainstTheRules(f"{table.game.active[0]} is under way.", ("end",))
    table.emit(opening)
    return [rad for rad in table.game.each(FreeRad) if not rad.dead]


class Scene(Command):
    """Begin a scene. Every Free Rad at 0 Energy or more regains 1d6."""

    verb = "scene"

    title: Title = ""

    def run(self, table: Table[Any]) -> None:
        for rad in _open(table, SceneBegan(self.title)):
            if 0 <= rad.energy < rad.max_energy:
                rad.regain(table, table.die(rad.name, "recovery", 6))


class Mission(Command):
    """Begin a mission. Every living Free Rad starts it with full Energy."""

    verb = "mission"

    title: Title = ""

    def run(self, table: Table[Any]) -> None:
        for rad in _open(table, MissionBegan(self.title)):
            if rad.energy < rad.max_energy:
                rad.regain(table, rad.max_energy - rad.energy)


class Heal(Action):
    """In scenic time, revive a Free Rad whose Energy is negative, or treat an Extra."""

    verb = "heal"
    aliases = ("revive",)

    patient: Annotated[str, any_of(Fighter, "patient")]
    approach: Annotated[Approach | None, Typed.BARE] = None
    day_job: DayJob = None

    def run(self, table: Table[Any]) -> None:
        patient = table.game.get(self.patient, Fighter)
        if isinstance(patient, Extra):
            (healer,) = at_leisure(table.game, (self.actor,), "Healing")
            self._treat(table, healer, patient)
        else:
            self._revive(table, *at_leisure(table.game, (self.actor, self.patient), "Healing"))

    def _passes(self, table: Table[Any], healer: FreeRad, target: int) -> bool:
        return scenic_test(table, healer, self.approach or healer.best, target, self.day_job)

    def _revive(self, table: Table[Any], healer: FreeRad, patient: FreeRad) -> None:
        if patient.energy >= 0:
            raise AgainstTheRules(f"{patient.name} is not below 0, and recovers with each scene.")
        if patient.untreatable:
            raise AgainstTheRules(f"{patient.name} can regain no Energy in this scene.")
        table.emit(Attempted(healer.name, f"revive {patient.name}"))
        if self._passes(table, healer, 8 - patient.energy):
            rolled = sum(table.roll(patient.name, "revival", (6, 6)))
            patient.regain(table, rolled + 6 - patient.energy)
        else:
            table.emit(RevivalFailed(patient.name))
            patient.lose(table, 1)

    def _treat(self, table: Table[Any], healer: FreeRad, extra: Extra) -> None:
        if extra.encounter or extra.escaped:
            raise AgainstTheRules(f"{extra.name} is {'gone' if extra.escaped else 'in a fight'}.")
        if extra.treated:
            raise AgainstTheRules(f"{extra.name} has had this scene's one treatment.")
        table.emit(Attempted(healer.name, f"heal {extra.name}"))
        table.emit(Treated(extra.name))
        if self._passes(table, healer, USUAL):
            extra.regain(table, table.die(healer.name, "healing", 6))


class Damage(Command):
    """Take Energy from anybody, as a hazard would."""

    verb = "damage"

    target: Annotated[str, any_of(Fighter, "target")]
    amount: Positive

    def run(self, table: Table[Any]) -> None:
        target: Fighter = table.game.get(self.target, Fighter)
        if target.down:
            raise AgainstTheRules(f"{target.name} is down already.")
        target.lose(table, self.amount)
        carry_on(table)

    def is_secret(self, game: Any) -> bool:
        return isinstance(game.named.get(self.target), Extra)


class SceneBegan(Event):
    title: str = ""

    def apply(self, game: Any) -> None:
        for it in game.named.values():
            if isinstance(it, FreeRad):
                it.untreatable = False
            elif isinstance(it, Extra):
                it.treated = False

    def tell(self) -> str:
        return f"A new scene begins{f': {self.title}' if self.title else ''}."


class MissionBegan(SceneBegan):
    def tell(self) -> str:
        return f"A new mission begins{f': {self.title}' if self.title else ''}."


class ScenicTimeResumed(Event):
    def tell(self) -> str:
        return "Scenic time follows, with a chance to heal."


class RevivalFailed(Change):
    def apply(self, rad: FreeRad) -> None:
        rad.untreatable = True

    def tell(self) -> str:
        return f"{self.who} can regain no Energy in this scene."


class Treated(Change):
    def apply(self, extra: Extra) -> None:
        extra.treated = True
