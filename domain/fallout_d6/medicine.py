"""Medicine: stimpaks, RadAway, Rad-X and their like."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from ..commands import After, Who
from ..events import Change
from ..refusal import AgainstTheRules
from .codes import Code
from .condition import heal, remove_rads
from .crippling import Location, crippled_called, curable, cure
from .effects import HOUR, EffectBegan
from .fighter import Fighter
from .inventory import item_of
from .turns import Carried, Deed, actor_of, require_reach, spend_action, turn_of
from .wild import roll_plain

if TYPE_CHECKING:
    from .game import Fallout, FalloutTable


class MedicineUsed(Change):
    item: str
    patient: str

    def apply(self, fighter: Fighter) -> None:
        fighter.stock[self.item] -= 1

    def tell(self) -> str:
        on = "" if self.patient == self.who else f" on {self.patient}"
        return f"{self.who} uses the {self.item}{on}."


class Use(Deed):
    """Use a medicine. A stimpak also cures one location: the first Crippled, unless you say."""

    verb = "use"

    item: Carried
    target: Annotated[Who, After("on")] = ""
    location: Location = ""

    def prepare(self, game: Fallout) -> tuple[Fighter, Fighter]:
        user, patient = actor_of(game, self), game.get(self.target or self.actor, Fighter)
        turn_of(game, user)
        item = item_of(user, self.item)
        if not item.is_medicine:
            raise AgainstTheRules(f"The {item.name} is no medicine.")
        if not user.stock[item.name]:
            raise AgainstTheRules(f"{self.actor} has no {item.name} left.")
        require_reach(user, patient)
        patient.require_living()
        if patient.species == "robot":
            raise AgainstTheRules("Medicine does nothing for a robot, which needs repair.")
        if self.location and not item.heals:
            raise AgainstTheRules(f"The {item.name} cures no location.")
        if self.location:
            crippled_called(patient, self.location)
        return user, patient

    def run(self, table: FalloutTable) -> None:
        user, patient = self.prepare(table.game)
        item, now = user.items[self.item], patient.now(table.game)

        def dose(code: Code) -> int:
            return max(0, roll_plain(table, user.name, "medicine", code.dice) + code.pips)

        table.emit(MedicineUsed(user.name, item.name, patient.name))
        if item.removes_rads:
            remove_rads(table, patient, dose(item.removes_rads))
        if item.heals:
            heal(table, patient, dose(item.heals))
            if hurt := curable(patient):
                cure(table, patient, crippled_called(patient, self.location or hurt[0]))
        if item.protects:
            table.emit(EffectBegan(patient.name, "Rad-X", now, now + HOUR, item.protects))
        spend_action(table, user)
