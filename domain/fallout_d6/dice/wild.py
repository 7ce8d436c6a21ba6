"""The Wild Die: the first die of a roll. Its rerolls follow it, and then come the other dice."""

from collections.abc import Sequence

from ...events import Modifiers
from ..events.rolls import ComplicationArose, LuckSpent
from ..state.codes import Code
from ..state.wasteland import FalloutTable
from .modifiers import Pool, damage_pool


def cancelled(faces: Sequence[int]) -> int:
    """What a 1 on the Wild Die takes away: itself and the highest other die."""
    return 1 + max(faces) if len(faces) > 1 else 1


def throw(
    table: FalloutTable, who: str, purpose: str, pool: Pool, secret: bool
) -> tuple[int, Modifiers]:
    """The total, and all that was added to the faces."""
    if pool.lucky:
        table.emit(LuckSpent(who))
    mode = table.game.house.wild_die
    if mode == "off" or pool.dice == 0:
        return roll_plain(table, who, purpose, pool.dice, secret) + pool.pips, pool.pip_modifiers
    faces = table.pool(who, purpose, pool.dice, 6, secret)
    if faces[0] == 1:
        if mode == "cancel":
            lost = cancelled(faces)
            return sum(faces, pool.pips - lost), (*pool.pip_modifiers, ("Wild Die", -lost))
        (table.seal if secret else table.emit)(ComplicationArose(who, purpose))
    return sum(faces, pool.pips), pool.pip_modifiers


def roll_wild(table: FalloutTable, who: str, purpose: str, dice: int, secret: bool = False) -> int:
    return throw(table, who, purpose, damage_pool(Code(dice)), secret)[0]


def roll_plain(table: FalloutTable, who: str, purpose: str, dice: int, secret: bool = False) -> int:
    """Tables, durations, healing and difficulty dice have no Wild Die."""
    return sum(table.roll(who, purpose, (6,) * dice, secret))
