"""What every kind of care shares: the healing table, and treatments that come once a day."""

from ...events import Sum
from ..dice.wild import roll_amount
from ..events.healing import AimedDamageHealed, HealingEarned
from ..harm.body_points import heal
from ..harm.crippling import curable, cure
from ..secrecy import emit_numbers
from ..state.car import Body
from ..state.codes import Code
from ..state.effects import DAY
from ..state.fighter import Fighter
from ..state.wasteland import FalloutTable, Wasteland


def healing(table: FalloutTable, healer: Fighter, total: int) -> Sum:
    """What a healing roll's total restores: 2, and then a die for each 5 beyond the first."""
    code = Code(min(6, (total - 1) // 5)) if total > 5 else Code(0, 2 if total > 0 else 0)
    emit_numbers(table, healer, HealingEarned(healer.name, total, code))
    return roll_healing(table, healer, "healing", code)


def roll_healing(table: FalloutTable, healer: Fighter, purpose: str, code: Code) -> Sum:
    """Of an enemy's dice, a patient learns only the total."""
    amount = roll_amount(table, healer.name, purpose, code, healer.sealed)
    if healer.sealed or not code.dice:
        return Sum(amount.total, (), (("healing", amount.total),))
    return amount


def heal_thoroughly(table: FalloutTable, patient: Fighter, amount: Sum) -> None:
    """With the last wound, rest or a doctor's care cures every location."""
    heal(table, patient, amount)
    if not patient.injury:
        for location in curable(patient):
            cure(table, patient, location)
        if patient.aimed_damage:
            emit_numbers(table, patient, AimedDamageHealed(patient.name))


def looks_hurt(patient: Body) -> bool:
    if not isinstance(patient, Fighter):
        return patient.health < patient.full_health
    if patient.sealed:
        return patient.wound != "Unhurt"
    return patient.injury > 0 or patient.bp < patient.cap


def is_dead(patient: Fighter) -> str | None:
    return f"{patient.name} is dead. Within the hour, 'revive' may help." if patient.dead else None


def had_today(game: Wasteland, patient: Body, treatment: str) -> str | None:
    if patient.treated.get(treatment) != game.clock // DAY:
        return None
    return f"{patient.name} has already had {treatment} today. 'wait 1 day' brings the next."
