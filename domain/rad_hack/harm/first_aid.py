"""Ending what can be washed off, doused, treated or woken from."""

from typing import Annotated

from ...commands import Action, Command, Typed, Who
from ...events import Event
from ..core.sides import allies
from ..core.turns import cannot_act, cannot_reach, close_in, end_action, under_orders
from ..state.conditions import TREATMENTS
from ..state.fighter import Fighter
from ..state.wasteland import Play, Wasteland


class TreatmentGiven(Event):
    who: str
    patient: str

    def tell(self) -> str:
        return f"{self.who} treats {'themselves' if self.patient == self.who else self.patient}."


class Treat(Action):
    """Wash off acid, douse flames, treat a poisoned wound or wake a sleeper who is Close."""

    verb = "treat"
    aliases = ("wake",)

    patient: Annotated[Who, Typed.BARE] = ""

    def check(self, game: Wasteland) -> str | None:
        helper = game.get(self.actor, Fighter)
        patient = game.get(self.patient or self.actor, Fighter)
        if not patient.totals.treatable:
            return f"{patient.name} has nothing that this would end."
        reason = cannot_act(game, helper) or under_orders(helper)
        return reason or cannot_reach(game, helper, patient, "close")

    def as_option(self, game: Wasteland) -> Command | None:
        """The options treat only one's own side."""
        patient = game.fighters[self.patient or self.actor]
        helped = patient in allies(game, game.fighters[self.actor])
        return Treat(self.actor, patient.name) if helped else None

    def run(self, table: Play) -> None:
        helper = table.game.fighters[self.actor]
        patient = table.game.fighters[self.patient or self.actor]
        close_in(table, helper, patient, "close")
        table.emit(TreatmentGiven(helper.name, patient.name))
        patient.lose(table, [it for it in patient.statuses if it.condition.until in TREATMENTS])
        end_action(table, helper)
