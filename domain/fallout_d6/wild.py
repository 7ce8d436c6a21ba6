"""The Wild Die: the first die of a roll. Its rerolls follow it, and then come the other dice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from ..events import Change, Event, Modifiers
from .codes import Code
from .fighter import Fighter
from .pools import Pool, unhindered

if TYPE_CHECKING:
    from .game import FalloutTable

WildDie = Literal["cancel", "complication", "off"]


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
    """Dice that are nobody's skill, such as a blast's."""
    return throw(table, who, purpose, unhindered(purpose, Code(dice)), secret)[0]


def roll_plain(table: FalloutTable, who: str, purpose: str, dice: int, secret: bool = False) -> int:
    """Tables, durations, healing and difficulty dice have no Wild Die."""
    return sum(table.roll(who, purpose, (6,) * dice, secret))


class LuckSpent(Change):
    def apply(self, fighter: Fighter) -> None:
        fighter.luck_points -= 1

    def tell(self) -> str:
        return f"{self.who} spends a Luck point."


class ComplicationArose(Event):
    who: str
    purpose: str

    def tell(self) -> str:
        return f"The Wild Die shows 1: the GM adds a complication to {self.who}'s {self.purpose}."
