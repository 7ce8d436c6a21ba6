"""Medicine: stimpaks, RadAway, Rad-X and their like."""

from typing import Annotated

from ...commands import After, Command, Who
from ..events.healing import MedicineSeen, MedicineUsed
from ..events.time import EffectBegan
from ..gear.carrying import lacks_item
from ..harm.body_points import heal, remove_rads
from ..harm.crippling import cannot_cure, crippled_called, curable, cure
from ..picks import Carried, Location
from ..secrecy import emit_numbers, show
from ..state.effects import HOUR
from ..state.fighter import Fighter
from ..state.gear import Item
from ..state.wasteland import FalloutTable, Wasteland
from ..turns import TurnAction, cannot_reach, take_a_round
from .recovery import is_dead, looks_hurt, roll_healing


def needs(patient: Fighter, item: Item) -> bool:
    """Whether anybody can see that it would do some good."""
    return bool(
        (item.heals and (looks_hurt(patient) or patient.crippled))
        or (item.removes_rads and patient.radiation != "None")
        or (item.protects and "Rad-X" not in patient.effects and not patient.immune)
    )


class UseMedicine(TurnAction, tag="Use"):
    """Use a medicine. A stimpak also cures one location: the first Crippled, unless you say."""

    verb = "use"

    item: Carried
    target: Annotated[Who, After("on")] = ""
    location: Location = ""

    def obstacle(self, game: Wasteland, user: Fighter) -> str | None:
        patient = game.get(self.target or self.actor, Fighter)
        if reason := lacks_item(user, self.item):
            return reason
        item = user.items[self.item]
        if not item.is_medicine:
            return f"The {item.name} is no medicine."
        if not user.stock[item.name]:
            return f"{self.actor} has no {item.name} left."
        if reason := cannot_reach(user, patient) or is_dead(patient):
            return reason
        if patient.species == "robot":
            return "Medicine does nothing for a robot, which needs repair."
        if self.location and not item.heals:
            return f"The {item.name} cures no location."
        return cannot_cure(patient, self.location) if self.location else None

    def run(self, table: FalloutTable) -> None:
        game = table.game
        user, patient = game.fighters[self.actor], game.fighters[self.target or self.actor]
        item, now = user.items[self.item], game.now(patient)

        show(table, user, item)
        emit_numbers(table, user, MedicineUsed(user.name, item.name, patient.name))
        if user.sealed:
            table.emit(MedicineSeen(user.name, item.name, patient.name))
        if item.removes_rads:
            remove_rads(table, patient, roll_healing(table, user, "medicine", item.removes_rads))
        if item.heals:
            heal(table, patient, roll_healing(table, user, "medicine", item.heals))
            if hurt := curable(patient):
                cure(table, patient, crippled_called(patient, self.location or hurt[0]) or hurt[0])
        if item.protects:
            table.emit(EffectBegan(patient.name, "Rad-X", now, now + HOUR, item.protects))
        take_a_round(table, user)

    def as_option(self, game: Wasteland) -> Command | None:
        """Options name no location, and waste no medicine on an enemy or on the well."""
        user, patient = game.fighters[self.actor], game.fighters[self.target or self.actor]
        if self.location or patient.side != user.side or not needs(patient, user.items[self.item]):
            return None
        return UseMedicine(self.actor, self.item, patient.name)
