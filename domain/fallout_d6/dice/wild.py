"""The Wild Die: the first die of a roll. Its rerolls follow it, and then come the other dice."""

from collections.abc import Sequence

from ...events import Modifiers, Sum
from ..events.rolls import WILD_DIE, ComplicationArose, LuckSpent, Totalled
from ..state.codes import Code
from ..state.wasteland import FalloutTable
from .modifiers import Pool, damage_pool

RollResult = tuple[int, tuple[int, ...], Modifiers]
"""A total, its faces, and all that was added to them."""


def cancelled(faces: Sequence[int]) -> int:
    """What a 1 on the Wild Die takes away: itself and the highest other die."""
    return 1 + max(faces) if len(faces) > 1 else 1


def throw(table: FalloutTable, who: str, purpose: str, pool: Pool, secret: bool) -> RollResult:
    if pool.lucky:
        table.emit(LuckSpent(who))
    mode = table.game.house.wild_die
    if mode == "off" or pool.dice == 0:
        faces = table.roll(who, purpose, (6,) * pool.dice, secret)
    elif (faces := table.pool(who, purpose, pool.dice, 6, secret))[0] == 1:
        if mode == "cancel":
            lost = cancelled(faces)
            return sum(faces, pool.pips - lost), faces, (*pool.pip_modifiers, (WILD_DIE, -lost))
        (table.seal if secret else table.emit)(ComplicationArose(who, purpose))
    return sum(faces, pool.pips), faces, pool.pip_modifiers


def roll_harm(table: FalloutTable, who: str, purpose: str, code: Code, secret: bool = False) -> int:
    """Dice that are nobody's own, such as a blast's or a hazard's."""
    total, faces, added = throw(table, who, purpose, damage_pool(code), secret)
    if faces:
        totalled = Totalled(who, purpose, total, code, (), added, faces)
        (table.seal if secret else table.emit)(totalled)
    return max(0, total)


def roll_plain(table: FalloutTable, who: str, purpose: str, dice: int, secret: bool = False) -> int:
    """Tables, durations, healing and difficulty dice have no Wild Die."""
    return sum(table.roll(who, purpose, (6,) * dice, secret))


def roll_amount(table: FalloutTable, who: str, purpose: str, code: Code, secret: bool) -> Sum:
    """Like `roll_plain`, for an amount that is told with its working."""
    faces = table.roll(who, purpose, (6,) * code.dice, secret)
    pips = max(code.pips, -sum(faces))
    return Sum(sum(faces) + pips, faces, (("pips", pips),) if pips else ())
