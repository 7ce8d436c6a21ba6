"""The state of a game of RADS."""

from collections.abc import Iterator

from ..commands import Command
from ..game import Game, HouseRules
from .approaches import FITS, REROLL
from .attacks import WEAPON
from .board import Board
from .catalogue import Creature, Weapon
from .fight import Fight
from .moves import YES_OR_NO
from .openers import ASPECT, PERIOD, PERIODS, SCORE
from .options import scenic_options
from .order import TARGET, TIE
from .scenario import RadsScenario
from .terms import ASPECTS

_ASKED_MOVES = ("advance", "delay", "slow", "flurry", "savage", "counter", "protect")


class House(HouseRules):
    speciality_once_per_round: bool = False


class Rads(Game):
    ENCOUNTER = Fight
    SCENARIO = RadsScenario
    QUESTIONS = {
        **dict.fromkeys((*_ASKED_MOVES, REROLL, FITS), YES_OR_NO),
        **dict.fromkeys((ASPECT, SCORE), ASPECTS),
        PERIOD: PERIODS,
        **dict.fromkeys((TARGET, WEAPON, TIE), ()),
    }

    house: House = House()
    board: Board | None = None
    gear: dict[str, Weapon] = {}
    creatures: dict[str, Creature] = {}
    """The GM's own, and the GM's secret."""

    def options(self) -> Iterator[Command]:
        yield from super().options()
        if not self.decision:
            yield from scenic_options(self)
