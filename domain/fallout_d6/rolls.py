"""Making a skill or attribute roll, with Character Points and Luck."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Final

from msgspec import Meta

from ..decisions import NO, YES
from ..events import Change, Event, Modifiers, Verdict
from ..refusal import AgainstTheRules
from ..text.names import counted
from .codes import Code
from .fighter import Fighter
from .pools import Pool, Use, needs_sight, pool_of, skill_named
from .wild import roll_plain, throw

if TYPE_CHECKING:
    from .game import Fallout, FalloutTable

AFTER_FAILURE: Final = "character point"
BOOST: Final = "boost"
"""A Character Point on a roll that neither passes nor fails, such as resistance."""
LUCK: Final = "luck"
NEAR_MISS: Final = 3

Points = Annotated[int, Meta(ge=0, le=50)]


def working(modifiers: Modifiers, unit: str = "") -> str:
    """', -1D Stunned, +1D aiming'. A die code's own pips are already in the code."""
    return "".join(f", {amount:+}{unit} {cause}" for cause, amount in modifiers if cause != "pips")


class Rolled(Verdict):
    """`dice` changed how many were rolled; `difficulty` is what `against` is made of."""

    skill: str
    code: Code
    dice: Modifiers
    difficulty: Modifiers

    def dice_modifiers(self) -> Modifiers:
        return self.dice

    def working(self) -> str:
        made = f"{self.skill} {self.code}{working(self.dice, 'D')}{working(self.modifiers)}"
        (base, amount), *rest = self.difficulty
        why = f" ({base} {amount}{working(tuple(rest))})" if rest or base != "difficulty" else ""
        return f"{self.total} ({made}) against {self.against}{why}"


class Checked(Rolled):
    purpose: str

    def tell(self) -> str:
        result = "passes" if self.success else "fails"
        return f"{self.who} {result} the {self.purpose} roll: {self.working()}."


class CheckSeen(Event):
    """What players learn of a sealed roll."""

    who: str
    purpose: str
    success: bool

    def tell(self) -> str:
        return f"{self.who}'s {self.purpose} roll {'succeeds' if self.success else 'fails'}."


class Totalled(Event):
    """A roll with no difficulty, or none that its roller may know."""

    who: str
    purpose: str
    total: int
    code: Code
    dice: Modifiers = ()
    modifiers: Modifiers = ()

    def tell(self) -> str:
        made = f"{self.code}{working(self.dice, 'D')}{working(self.modifiers)}"
        return f"{self.who}'s {self.purpose} roll comes to {self.total} ({made})."


class CharacterPointSpent(Change):
    adds_dice = True

    def apply(self, fighter: Fighter) -> None:
        fighter.character_points -= 1

    def tell(self) -> str:
        return f"{self.who} spends a Character Point."


def require_points(game: Fallout, fighter: Fighter, luck: bool, points: int) -> None:
    limit = game.house.character_points_per_roll
    if luck and points:
        raise AgainstTheRules("Luck and Character Points are not mixed on one roll.")
    if luck and not fighter.luck_points:
        raise AgainstTheRules(f"{fighter.name} has no Luck point.")
    if points > fighter.character_points:
        left = counted(fighter.character_points, "Character Point")
        raise AgainstTheRules(f"{fighter.name} has {left}.")
    if limit and points > limit:
        raise AgainstTheRules(f"A roll takes at most {counted(limit, 'Character Point')}.")


def require_dice(fighter: Fighter, pool: Pool) -> None:
    if not pool.dice:
        raise AgainstTheRules(
            f"{fighter.name}'s {pool.skill} is down to 0D ({pool.code}"
            f"{working(pool.dice_modifiers, 'D')}), and cannot be used."
        )


def require_usable(
    game: Fallout, fighter: Fighter, skill: str, luck: bool, points: int, use: Use = "action"
) -> None:
    """An enemy's dice are secret, so one without any may try, and fails."""
    require_points(game, fighter, luck, points)
    if not fighter.sealed:
        require_dice(fighter, pool_of(game, fighter, skill, use, (), luck))


def has_dice(game: Fallout, fighter: Fighter, skill: str) -> bool:
    """Whether `require_usable` allows a plain roll."""
    return fighter.sealed or pool_of(game, fighter, skill).dice > 0


def wants_luck(table: FalloutTable, fighter: Fighter, purpose: str) -> bool:
    """For the rolls that no command announces."""
    if not fighter.luck_points:
        return False
    question = f"Spend a Luck point on the {purpose} roll?"
    return table.ask(fighter.name, LUCK, question, (YES, NO), NO) == YES


def buy_dice(
    table: FalloutTable,
    fighter: Fighter,
    purpose: str,
    pool: Pool,
    thrown: tuple[int, Modifiers],
    points: int = 0,
    against: int | None = None,
    secret_difficulty: bool = False,
) -> tuple[int, Modifiers]:
    """What was thrown, with the dice of Character Points: the `points` said, and any asked for."""
    if not pool.dice or pool.lucky:
        return thrown
    total, added = thrown
    limit = table.game.house.character_points_per_roll or fighter.character_points
    for spent in range(min(limit, fighter.character_points)):
        if spent >= points and not _buys(
            table, fighter, purpose, total, against, secret_difficulty
        ):
            break
        table.emit(CharacterPointSpent(fighter.name))
        bought = sum(table.pool(fighter.name, "Character Point", 1, 6))
        total, added = total + bought, (*added, ("Character Point", bought))
    return total, added


def _buys(
    table: FalloutTable, hero: Fighter, purpose: str, total: int, against: int | None, secret: bool
) -> bool:
    """Unless they ask for more, players hear the question only after a near miss."""
    if against is not None and total >= against:
        return False
    known = against is not None and not secret
    near = against is not None and known and against - total <= NEAR_MISS
    if not (near or table.game.standing):
        return False
    result = f" against {against}" if known else "" if against is None else " and fails"
    question = f"The {purpose} roll comes to {total}{result}. Spend a Character Point?"
    topic = BOOST if against is None else AFTER_FAILURE
    return table.ask(hero.name, topic, question, (YES, NO), "" if near else NO) == YES


def roll_total(
    table: FalloutTable,
    fighter: Fighter,
    purpose: str,
    pool: Pool,
    points: int = 0,
    least: int | None = None,
) -> int:
    """A roll with no difficulty."""
    total, added = thrown = throw(table, fighter.name, purpose, pool, fighter.sealed)
    if points or table.game.standing:
        total, added = buy_dice(table, fighter, purpose, pool, thrown, points)
    if least is not None and total < least:
        total = least
    event = Totalled(fighter.name, purpose, total, pool.code, pool.dice_modifiers, added)
    if fighter.sealed:
        table.seal(event)
    else:
        table.emit(event)
    return total


def harder(table: FalloutTable, fighter: Fighter, cause: str, dice: int) -> tuple[str, int]:
    """A difficulty modifier in dice: 3 for each, or rolled under that house rule."""
    if table.game.house.roll_difficulty_modifiers:
        return cause, roll_plain(table, fighter.name, "difficulty", dice)
    return cause, 3 * dice


def poor_sight(table: FalloutTable, fighter: Fighter) -> Modifiers:
    if "blind" in fighter.effects:
        return (harder(table, fighter, "blind", 4),)
    count = fighter.hampered.count("senses") + fighter.hampered.count("sensor")
    return (("Crippled senses", 2 * count),) if count and fighter.wound != "Incapacitated" else ()


def check(
    table: FalloutTable,
    fighter: Fighter,
    purpose: str,
    pool: Pool,
    against: int,
    points: int = 0,
    use: Use = "action",
) -> bool:
    """A roll succeeds at or above its difficulty. With no dice it fails."""
    difficulty: Modifiers = (("difficulty", against),)
    if needs_sight(skill_named(table.game, pool.skill), use):
        difficulty += poor_sight(table, fighter)
        against = sum(amount for _, amount in difficulty)
    total, added = thrown = throw(table, fighter.name, purpose, pool, fighter.sealed)
    if fighter.character_points:
        total, added = buy_dice(table, fighter, purpose, pool, thrown, points, against)
    success = total >= against and pool.dice > 0
    made = pool.skill, pool.code, pool.dice_modifiers, difficulty
    verdict = Checked(fighter.name, total, against, success, added, *made, purpose)
    if fighter.sealed:
        table.seal(verdict)
        table.emit(CheckSeen(fighter.name, purpose, success))
    else:
        table.emit(verdict)
    return success


def resist(table: FalloutTable, fighter: Fighter) -> int:
    """An Endurance roll, which is free and never fails."""
    luck = wants_luck(table, fighter, "resistance") if table.game.standing else False
    pool = pool_of(table.game, fighter, "Endurance", "resistance", (), luck)
    return roll_total(table, fighter, "resistance", pool)
