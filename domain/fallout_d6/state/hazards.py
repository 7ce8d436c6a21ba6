"""The kinds of radiation hazard, and one that the GM has placed."""

from functools import cache
from typing import Literal

from ...events import Fact
from ...scenario import Entry
from .fighter import Fighter
from .tables import read_table


class Hazard(Entry):
    dice: int
    every: Literal["serving", "round", "flash"] = "round"
    radius: int | None = None
    falls_off: bool = False

    def dice_at(self, metres: float, dice: int) -> int:
        if self.falls_off:
            return max(0, dice - int(metres // 2))
        return dice if self.radius is None or metres <= self.radius else 0


@cache
def hazards() -> dict[str, Hazard]:
    return read_table("hazards", dict[str, Hazard])


class Source(Fact):
    """A hazard with a place, which strikes those near it every round."""

    name: str
    hazard: Hazard
    dice: int
    position: int

    @property
    def radius(self) -> int | None:
        return 2 * self.dice if self.hazard.falls_off else self.hazard.radius

    def dice_for(self, fighter: Fighter) -> int:
        if fighter.immune or fighter.dead:
            return 0
        return self.hazard.dice_at(abs(fighter.position - self.position), self.dice)
