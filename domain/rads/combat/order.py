"""Turn order, with the two moves that bend it: Advance and Delay."""

from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace

from ..basics.rolls import FIRST_OF_TWO, MOVE_ROLLS, TURN_ORDER, Effort, at_least_0, roll, score
from ..events.rounds import Delayed, OrderSettled, PlaceRolled
from ..state.combat import Combat
from ..state.fighters import Extra, FreeRad
from ..state.terms import TacticalMove
from ..state.world import RadsTable
from .tactical_moves import TARGET, moves_of, pay, wants

TIE: Final = "tie"
_DEMON, _FREE_RAD, _HUMAN = range(3)
_LAST = -1_000_000


def roll_turn_order(table: RadsTable, fight: Combat) -> None:
    for who in fight.rads:
        if fight.round > 1 or who not in fight.caught_out:
            _roll_place(table, fight, table.game.rads[who])
    # The GM's rulings bend the order on a copy, so that the event tells the order that holds.
    bent = replace(fight)
    bent.line_up(_in_order(table, fight, fight.party + fight.foes))
    order = bent.waiting
    if fight.first and fight.first in fight.on_their_feet():
        order = dict.fromkeys((fight.first, *order))
    table.emit(OrderSettled(fight.name, tuple(order)))


def _roll_place(table: RadsTable, fight: Combat, rad: FreeRad) -> None:
    who, moves = rad.name, moves_of(fight, rad)
    if "advance" in moves and wants(
        table, rad, "advance", "Advance, and add two tactics rolls for your place?"
    ):
        (first, faces, added), (second, other, more) = _roll_twice(table, fight, rad, "advance")
        table.emit(PlaceRolled(fight.name, who, first + second, added + more, faces + other))
    elif (
        "delay" in moves
        and fight.opponents_of(rad.side)
        and wants(table, rad, "delay", "Delay an opponent by the lower of two tactics rolls?")
    ):
        _delay(table, fight, rad)
    else:
        place, faces, added = roll(table, fight, rad, TURN_ORDER, fight.dice_of(who).tactics)
        table.emit(PlaceRolled(fight.name, who, place, added, faces))


def _roll_twice(
    table: RadsTable, fight: Combat, rad: FreeRad, move: TacticalMove
) -> tuple[Effort, Effort]:
    die = pay(table, fight, rad, move)
    return roll(table, fight, rad, FIRST_OF_TWO, die), roll(
        table, fight, rad, MOVE_ROLLS[move], die
    )


def _delay(table: RadsTable, fight: Combat, rad: FreeRad) -> None:
    target = table.ask(rad.name, TARGET, "Delay whom?", tuple(fight.opponents_of(rad.side)))
    lower, (place, faces, added) = sorted(_roll_twice(table, fight, rad, "delay"))
    table.emit(PlaceRolled(fight.name, rad.name, place, added, faces))
    amount, faces, added = at_least_0(lower)
    table.emit(Delayed(fight.name, rad.name, target, amount, added, faces))


def reorder(table: RadsTable, fight: Combat) -> None:
    """A tactics score has changed. Those yet to act change places, unless the GM set them."""
    acting, *rest = fight.waiting
    if not fight.order_by_hand:
        table.emit(OrderSettled(fight.name, (acting, *_in_order(table, fight, rest))))


def _in_order(table: RadsTable, fight: Combat, names: Iterable[str]) -> tuple[str, ...]:
    """Highest place first. On a tie demons go before Free Rads, and those before humans."""
    game = table.game
    ranks: dict[str, tuple[int, int]] = {}
    for who in names:
        it = game.fighters[who]
        if type(it) is Extra:
            place, _, _ = score(table, fight, it, TURN_ORDER, it.tactics)
            ranks[who] = fight.delays.get(who, 0) - place, _DEMON if it.demonic else _HUMAN
        else:
            ranks[who] = fight.delays.get(who, 0) - fight.places.get(who, _LAST), _FREE_RAD
    order = sorted(ranks, key=ranks.__getitem__)
    # Equals go in the order of joining, unless one of them has said `always tie ask`.
    choosers: dict[tuple[int, int], str] = {}
    for who in game.wanting_to_be_asked(TIE, order):
        choosers.setdefault(ranks[who], who)
    for rank, chooser in choosers.items():
        tied = [who for who in order if ranks[who] == rank]
        for place in range(start := order.index(tied[0]), start + len(tied)):
            order[place] = table.ask(chooser, TIE, "Who goes first?", tuple(tied))
            tied.remove(order[place])
    return tuple(order)
