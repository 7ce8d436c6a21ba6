"""Making a skill or attribute roll, against a difficulty or for its total."""

from ...events import Modifiers
from ..events.rolls import Checked, CheckSeen, Totalled, working
from ..secrecy import emit_numbers
from ..state.fighter import Fighter
from ..state.gear import Item
from ..state.wasteland import FalloutTable, Wasteland
from .modifiers import Pool, RollUse, needs_sight, pool_of, total_of
from .points import cannot_spend, throw_with_points, wants_luck
from .wild import roll_plain


def cannot_roll(
    game: Wasteland,
    fighter: Fighter,
    skill: str,
    luck: bool = False,
    points: int = 0,
    weapon: Item | None = None,
) -> str | None:
    """An enemy's dice are secret, so one without any may try, and fails."""
    if (luck or points) and (reason := cannot_spend(game, fighter, luck, points)):
        return reason
    if fighter.sealed:
        return None
    return lacks_dice(fighter, pool_of(game, fighter, skill, luck=luck, weapon=weapon))


def lacks_dice(fighter: Fighter, pool: Pool) -> str | None:
    if pool.dice:
        return None
    made = f"{pool.code}{working(pool.dice_modifiers, 'D')}"
    return f"{fighter.name}'s {pool.skill} is down to 0D ({made}), and cannot be used."


def roll_total(
    table: FalloutTable,
    fighter: Fighter,
    purpose: str,
    pool: Pool,
    points: int = 0,
    least: int | None = None,
) -> int:
    """A roll with no difficulty."""
    total, faces, added = throw_with_points(table, fighter, purpose, pool, points)
    if least is not None and total < least:
        total, added = least, (*added, (f"no less than {least}", least - total))
    event = Totalled(fighter.name, purpose, total, pool.code, pool.dice_modifiers, added, faces)
    emit_numbers(table, fighter, event)
    return total


def harder(table: FalloutTable, fighter: Fighter, cause: str, dice: int) -> tuple[str, int]:
    """A difficulty modifier in dice: 3 for each, or rolled under that house rule."""
    if table.game.house.roll_difficulty_modifiers:
        return cause, roll_plain(table, fighter.name, "difficulty", dice)
    return cause, 3 * dice


def poor_sight(table: FalloutTable, fighter: Fighter) -> Modifiers:
    """What blindness or Crippled senses add to a difficulty."""
    if "blind" in fighter.effects:
        return (harder(table, fighter, "blind", 4),)
    condition = fighter.condition
    count = condition.crippled.count("senses") + condition.crippled.count("sensor")
    return (("Crippled senses", 2 * count),) if count and not condition.incapacitated else ()


def roll_against(
    table: FalloutTable,
    fighter: Fighter,
    purpose: str,
    pool: Pool,
    against: int,
    points: int = 0,
    use: RollUse = "action",
) -> bool:
    """A roll succeeds at or above its difficulty. With no dice it fails."""
    difficulty: Modifiers = (("difficulty", against),)
    if needs_sight(table.game.skill(pool.skill), use):
        difficulty += poor_sight(table, fighter)
        against = total_of(difficulty)
    total, faces, added = throw_with_points(table, fighter, purpose, pool, points, against)
    success = total >= against and pool.dice > 0
    verdict = Checked(
        fighter.name, total, against, success, added,
        skill=pool.skill, code=pool.code, dice=pool.dice_modifiers, difficulty=difficulty,
        faces=faces, purpose=purpose,
    )  # fmt: skip
    emit_numbers(table, fighter, verdict)
    if fighter.sealed:
        table.emit(CheckSeen(fighter.name, purpose, success))
    return success


def resist(table: FalloutTable, fighter: Fighter) -> int:
    """An Endurance roll, which is free and never fails."""
    luck = wants_luck(table, fighter, "resistance")
    pool = pool_of(table.game, fighter, "Endurance", "resistance", luck)
    return roll_total(table, fighter, "resistance", pool)
