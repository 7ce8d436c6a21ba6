"""Turn order, with the two moves that bend it: Advance and Delay."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, Final

from ..decisions import ASK
from ..events import Change, Modifiers
from ..table import Table
from .combat import Combat
from .extra import Extra
from .free_rad import FreeRad
from .moves import can_make, pay, wants
from .rolls import Rolled, roll, working
from .terms import TacticalMove

TIE: Final = "tie"
TARGET: Final = "target"
_PURPOSE = "turn order"
_DEMON, _FREE_RAD, _HUMAN = range(3)
_LAST = -1_000_000


def roll_turn_order(table: Table[Any], fight: Combat) -> None:
    named = table.game.named
    for who in fight.party:
        rad: FreeRad = named[who]
        if can_make(fight, rad, "advance") and wants(
            table, rad, "advance", "Advance, and add two tactics rolls for your place?"
        ):
            (first, added), (second, more) = _roll_twice(table, fight, rad, "advance")
            table.emit(PlaceRolled(fight.name, who, first + second, added + more))
        elif (
            can_make(fight, rad, "delay")
            and fight.foes
            and wants(table, rad, "delay", "Delay an opponent by the lower of two tactics rolls?")
        ):
            _delay(table, fight, rad)
        else:
            die = fight.spreads[who].tactics
            place, added = roll(table, fight, rad, _PURPOSE, die, "tactics", ("alert",))
            table.emit(PlaceRolled(fight.name, who, place, added))
    table.emit(OrderSettled(fight.name, _in_order(table, fight, (*fight.party, *fight.foes))))


def _roll_twice(
    table: Table[Any], fight: Combat, rad: FreeRad, move: TacticalMove
) -> tuple[Rolled, Rolled]:
    die = pay(table, fight, rad, move)
    first = roll(table, fight, rad, _PURPOSE, die, "tactics", ("alert", "strategic"))
    return first, roll(table, fight, rad, move, die, "tactics")


def _delay(table: Table[Any], fight: Combat, rad: FreeRad) -> None:
    target = table.ask(rad.name, TARGET, "Delay whom?", tuple(fight.foes))
    (lower, added), higher = sorted(_roll_twice(table, fight, rad, "delay"))
    table.emit(PlaceRolled(fight.name, rad.name, *higher))
    table.emit(Delayed(fight.name, rad.name, target, max(0, lower), added))


def reorder(table: Table[Any], fight: Combat) -> None:
    """A tactics score has changed. Only those yet to act change places."""
    acting, *rest = fight.waiting
    table.emit(OrderSettled(fight.name, (acting, *_in_order(table, fight, rest))))


def _in_order(table: Table[Any], fight: Combat, names: Iterable[str]) -> tuple[str, ...]:
    """Highest place first. On a tie demons go before Free Rads, and those before humans."""
    game = table.game
    ranks: dict[str, tuple[int, int]] = {}
    for who in names:
        it = game.named[who]
        if type(it) is Extra:
            place = fight.score(it, "tactics") - fight.delays.get(who, 0)
            ranks[who] = -place, _DEMON if it.demonic else _HUMAN
        else:
            ranks[who] = -fight.places.get(who, _LAST), _FREE_RAD
    order = sorted(ranks, key=ranks.__getitem__)
    if not game.standing:
        return tuple(order)
    return tuple(who for _, tied in groupby(order, ranks.get) for who in _untie(table, [*tied]))


def _untie(table: Table[Any], tied: list[str]) -> Iterable[str]:
    """Equals go in the order of joining, unless one of them has said `always tie ask`."""
    standing = table.game.standing
    chooser = next((who for who in tied if standing.get(f"{who}\n{TIE}") == ASK), "")
    while tied:
        who = table.ask(chooser, TIE, "Who goes first?", tuple(tied), tied[0])
        tied.remove(who)
        yield who


class PlaceRolled(Change):
    character: str
    place: int
    modifiers: Modifiers = ()

    def apply(self, fight: Combat) -> None:
        fight.places[self.character] = self.place

    def tell(self) -> str:
        return f"{self.character}'s place is {working(self.place, self.modifiers)}."


class Delayed(Change):
    character: str
    target: str
    amount: int
    modifiers: Modifiers = ()

    def apply(self, fight: Combat) -> None:
        fight.delays[self.target] = fight.delays.get(self.target, 0) + self.amount

    def tell(self) -> str:
        return f"{self.character} delays {self.target} by {working(self.amount, self.modifiers)}."


class OrderSettled(Change):
    order: tuple[str, ...]

    def apply(self, fight: Combat) -> None:
        fight.waiting, fight.ordered = [*self.order], True

    def tell(self) -> str:
        return f"The order is {', '.join(self.order)}."
