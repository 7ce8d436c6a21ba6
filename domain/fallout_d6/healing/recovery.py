"""What every kind of care shares: the healing table, and treatments that come once a day."""

from ..dice.wild import roll_plain
from ..events.healing import AimedDamageHealed
from ..harm.body_points import heal
from ..harm.crippling import curable, cure
from ..secrecy import emit_numbers
from ..state.car import Body
from ..state.effects import DAY
from ..state.fighter import Fighter
from ..state.wasteland import FalloutTable, Wasteland


def healing(table: FalloutTable, healer: Fighter, total: int) -> int:
    """What a healing roll's total restores: 2, and then a die for each 5 beyond the first."""
    if total <= 5:
        return 2 if total > 0 else 0
    return roll_plain(table, healer.name, "healing", min(6, (total - 1) // 5), healer.sealed)


def heal_thoroughly(table: FalloutTable, patient: Fighter, amount: int) -> None:
    """With the last wound, rest or a doctor's care cures every location."""
    heal(table, patient, amount)
    if not patient.injury:
        for location in curable(patient):
            cure(table, patient, location)
        if patient.aimed_damage:
            emit_numbers(table, patient, AimedDamageHealed(patient.name))


def is_dead(patient: Fighter) -> str | None:
    return f"{patient.name} is dead. Within the hour, 'revive' may help." if patient.dead else None


def had_today(game: Wasteland, patient: Body, treatment: str) -> str | None:
    if patient.treated.get(treatment) != game.clock // DAY:
        return None
    return f"{patient.name} has already had {treatment} today. 'wait 1 day' brings the next."
