"""The Wild Die: the first die of a roll. Its rerolls follow it, and then come the other dice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from ..events import Event

if TYPE_CHECKING:
    from .game import FalloutTable

WildDie = Literal["cancel", "complication", "off"]


def cancelled(faces: Sequence[int]) -> int:
    """What a 1 on the Wild Die takes away: itself and the highest other die."""
    return 1 + max(faces) if len(faces) > 1 else 1


def roll_wild(
    table: FalloutTable, who: str, purpose: str, dice: int, secret: bool = False
) -> tuple[int, int]:
    """What the dice come to, and how much the Wild Die has cancelled."""
    if dice < 1:
        return 0, 0
    mode = table.game.house.wild_die
    if mode == "off":
        return sum(table.roll(who, purpose, (6,) * dice, secret)), 0
    faces = table.pool(who, purpose, dice, 6, secret)
    if faces[0] != 1:
        return sum(faces), 0
    if mode == "complication":
        (table.confide if secret else table.record)(ComplicationArose(who, purpose))
        return sum(faces), 0
    lost = cancelled(faces)
    return sum(faces) - lost, lost


def roll_plain(table: FalloutTable, who: str, purpose: str, dice: int, secret: bool = False) -> int:
    """Tables, durations, healing and difficulty dice have no Wild Die."""
    return sum(table.roll(who, purpose, (6,) * dice, secret))


class ComplicationArose(Event):
    who: str
    purpose: str

    def tell(self) -> str:
        return f"The Wild Die shows 1: the GM adds a complication to {self.who}'s {self.purpose}."
