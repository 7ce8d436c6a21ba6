"""What all tactical moves share: who may make one, its price and its die."""

from typing import Any

from ..decisions import NO, YES
from ..events import Change
from ..table import Table
from .combat import Combat
from .free_rad import FreeRad
from .rolls import Rolled, roll
from .terms import Die, TacticalMove

YES_OR_NO = (YES, NO)


def holds(fight: Combat, rad: FreeRad, move: TacticalMove) -> bool:
    """Whether a copied move waits for this trigger. None attacks in the round of its test."""
    held, round = fight.held.get(rad.name, ("", 0))
    return held == move and (round < fight.round or move not in ("flurry", "counter"))


def can_make(fight: Combat, rad: FreeRad, move: TacticalMove) -> bool:
    if move == rad.first_move or move == rad.second_move:
        return rad.energy > 0 and rad.name not in fight.manoeuvred and rad.name not in fight.testing
    return bool(fight.held) and holds(fight, rad, move) and rad.name not in fight.manoeuvred


def wants(
    table: Table[Any], rad: FreeRad, move: TacticalMove, question: str, usually: str = ""
) -> bool:
    return table.ask(rad.name, move, question, YES_OR_NO, usually) == YES


def pay(table: Table[Any], fight: Combat, rad: FreeRad, move: TacticalMove) -> Die:
    """Pay before rolling, and return the die to roll. A copied move is free and uses a d6."""
    copied = not rad.knows(move)
    table.emit(MoveMade(fight.name, rad.name, move, copied))
    if copied:
        return "d6"
    rad.spend(table, 1, move.title())
    return fight.spreads[rad.name].tactics


def make(table: Table[Any], fight: Combat, rad: FreeRad, move: TacticalMove) -> Rolled:
    """Pay for a move and roll it."""
    return roll(table, fight, rad, move, pay(table, fight, rad, move), "tactics", ("strategic",))


class MoveMade(Change):
    character: str
    move: TacticalMove
    copied: bool = False

    def apply(self, fight: Combat) -> None:
        fight.manoeuvred.add(self.character)
        if self.copied:
            fight.held.pop(self.character, None)

    def tell(self) -> str:
        return f"{self.character} uses a copied {self.move.title()}." if self.copied else ""


class MoveHeld(Change):
    character: str
    move: TacticalMove

    def apply(self, fight: Combat) -> None:
        fight.held[self.character] = self.move, fight.round

    def tell(self) -> str:
        return f"{self.character} holds {self.move.title()} ready."


class MoveLapsed(Change):
    character: str
    move: TacticalMove

    def apply(self, fight: Combat) -> None:
        del fight.held[self.character]

    def tell(self) -> str:
        return f"{self.character}'s copied {self.move.title()} lapses."
