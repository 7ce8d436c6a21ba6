"""The state of a Rad-Hack game."""

from ..decisions import NO, YES
from ..game import Game, HouseRules
from .fight import Fight
from .precognition import PRECOGNITION
from .scenario import RadHackScenario


class House(HouseRules):
    flat_enemy_damage: bool = False
    radiation_stacks_at_d4: bool = True


class RadHack(Game):
    ENCOUNTER = Fight
    SCENARIO = RadHackScenario
    QUESTIONS = {PRECOGNITION: (YES, NO)}

    house: House = House()
