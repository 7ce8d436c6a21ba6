"""What all tactical moves share: who may make one, its price and its die."""

from typing import Final

from ...decisions import NO, YES
from ..basics.energy import spend
from ..basics.rolls import MOVE_ROLLS, Effort, roll
from ..events.tactical_moves import MoveMade
from ..state.combat import Combat
from ..state.fighters import FreeRad
from ..state.terms import Die, TacticalMove
from ..state.world import RadsTable

YES_OR_NO: Final = (YES, NO)
TARGET: Final = "target"
MOVE_COST: Final = 1


def moves_of(fight: Combat, rad: FreeRad) -> tuple[TacticalMove, ...]:
    """The tactical moves that a Free Rad could make now, if the trigger came."""
    who = rad.name
    if who in fight.manoeuvred:
        return ()
    able = rad.energy >= MOVE_COST and who not in fight.testing
    moves = (rad.first_move, rad.second_move) if able else ()
    if who in fight.held:
        # A copied move is free, but none attacks in the round of its test.
        held, round = fight.held[who]
        if round < fight.round or held not in ("flurry", "counter"):
            return (*moves, held)
    return moves


def cannot_make(fight: Combat, rad: FreeRad, move: TacticalMove) -> str | None:
    who = rad.name
    if move in moves_of(fight, rad):
        return None
    if not rad.knows(move):
        return f"{who} does not know {move.title()}. An approach test can copy it."
    if who in fight.testing:
        return f"{who} makes no tactical move in the round of an approach test."
    if who in fight.manoeuvred:
        return f"{who} has made this round's one tactical move."
    return rad.cannot_pay(MOVE_COST, "A tactical move")


def wants(
    table: RadsTable, rad: FreeRad, move: TacticalMove, question: str, usually: str = ""
) -> bool:
    price = f"{MOVE_COST} of your {rad.energy} Energy and " if rad.knows(move) else ""
    question = f"{question} A yes costs {price}this round's one tactical move."
    return table.ask(rad.name, move, question, YES_OR_NO, usually) == YES


def pay(table: RadsTable, fight: Combat, rad: FreeRad, move: TacticalMove) -> Die:
    """Pay before rolling, and return the die to roll. A copied move is free and uses a d6."""
    copied = not rad.knows(move)
    table.emit(MoveMade(fight.name, rad.name, move, copied))
    if copied:
        return "d6"
    spend(table, rad, MOVE_COST, move.title())
    return fight.dice_of(rad.name).tactics


def make(table: RadsTable, fight: Combat, rad: FreeRad, move: TacticalMove) -> Effort:
    """Pay for a move and roll it."""
    return roll(table, fight, rad, MOVE_ROLLS[move], pay(table, fight, rad, move))
