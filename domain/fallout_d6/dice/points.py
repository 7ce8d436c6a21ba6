"""Character Points, which buy a die each, and Luck, which doubles a character's own dice."""

from typing import Final

from ...decisions import NO, YES
from ...text.names import counted
from ..events.rolls import CharacterPointSpent
from ..state.fighter import Fighter
from ..state.wasteland import FalloutTable, Wasteland
from .modifiers import Pool
from .wild import RollResult, throw

AFTER_FAILURE: Final = "character point"
BOOST: Final = "boost"
"""A Character Point on a roll that neither passes nor fails, such as resistance."""
LUCK: Final = "luck"
NEAR_MISS: Final = 3


def cannot_spend(game: Wasteland, fighter: Fighter, luck: bool, points: int) -> str | None:
    limit = game.house.character_points_per_roll
    if luck and points:
        return "Luck and Character Points are not mixed on one roll."
    if luck and not fighter.luck_points:
        return f"{fighter.name} has no Luck point."
    if points > fighter.character_points:
        return f"{fighter.name} has {counted(fighter.character_points, 'Character Point')}."
    if limit and points > limit:
        return f"A roll takes at most {counted(limit, 'Character Point')}."
    return None


def wants_luck(table: FalloutTable, fighter: Fighter, purpose: str) -> bool:
    """For the rolls that no command announces."""
    if not fighter.luck_points:
        return False
    question = f"Spend a Luck point on the {purpose} roll?"
    return table.ask(fighter.name, LUCK, question, (YES, NO), NO) == YES


def throw_with_points(
    table: FalloutTable,
    fighter: Fighter,
    purpose: str,
    pool: Pool,
    points: int = 0,
    against: int | None = None,
    secret_difficulty: bool = False,
) -> RollResult:
    """Throw, and then add the dice of Character Points: the `points` said, and any asked for."""
    total, faces, added = throw(table, fighter.name, purpose, pool, fighter.sealed)
    limit, spent = table.game.house.character_points_per_roll, 0
    while (
        fighter.character_points and pool.dice and not pool.lucky and (spent < limit or not limit)
    ):
        if spent >= points and not _buys(
            table, fighter, purpose, total, against, secret_difficulty
        ):
            break
        table.emit(CharacterPointSpent(fighter.name))
        bought = sum(table.pool(fighter.name, "Character Point", 1, 6))
        total, added, spent = total + bought, (*added, ("Character Point", bought)), spent + 1
    return total, faces, added


def _buys(
    table: FalloutTable, hero: Fighter, purpose: str, total: int, against: int | None, secret: bool
) -> bool:
    """Unless they ask for more, players hear the question only after a near miss."""
    if against is None:
        topic, result, near = BOOST, "", False
    elif total >= against:
        return False
    elif secret:
        topic, result, near = AFTER_FAILURE, " and fails", False
    else:
        topic, result, near = AFTER_FAILURE, f" against {against}", against - total <= NEAR_MISS
    question = f"The {purpose} roll comes to {total}{result}. Spend a Character Point?"
    return table.ask(hero.name, topic, question, (YES, NO), "" if near else NO) == YES
