"""The state of a game as a whole."""

from __future__ import annotations

from typing import ClassVar, TypeAlias

from ...game import Roster, roster
from ...table import Table
from .backdrop import Backdrop
from .fighter import Fighter
from .turn_order import OrderedFight
from .vehicle import Body, Car


class Wasteland(Backdrop):
    fighters = roster(Fighter)
    cars = roster(Car)
    bodies: ClassVar[Roster[Body]] = cars
    fights = roster(OrderedFight)

    # Effects lead to defences and defeats, which lead to further effects. The chapters on
    # defence and defeat come first, so they reach the later ones through these two.

    def before_defence(self, table: Play, who: str) -> None:
        raise NotImplementedError

    def after_defeat(self, table: Play, who: str) -> None:
        raise NotImplementedError


Play: TypeAlias = Table[Wasteland]
