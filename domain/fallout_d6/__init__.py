"""Fallout D6."""

from pathlib import Path

from ..ruleset import Ruleset, Tour
from . import (
    attacks,
    cast,
    clock,
    condition,
    creation,
    crippling,
    defence,
    effects,
    fight,
    inventory,
    medicine,
    movement,
    radiation,
    rolls,
    rulings,
    scenario,
    shots,
    treatment,
    turns,
    vehicles,
    wild,
    wounds,
)
from .game import Fallout
from .tactics import greedy
from .typed_dice import read_roll

_MODULES = (
    attacks,
    cast,
    clock,
    condition,
    creation,
    crippling,
    defence,
    effects,
    fight,
    inventory,
    medicine,
    movement,
    radiation,
    rolls,
    rulings,
    scenario,
    shots,
    treatment,
    turns,
    vehicles,
    wild,
    wounds,
)

RULES = Ruleset(
    "fallout-d6",
    "Fallout D6",
    Fallout,
    _MODULES,
    scenarios=Path(__file__).with_name("scenarios"),
    dice=read_roll,
    greedy=greedy,
    tour=Tour(
        "glowing-reactor",
        "Wounds have a place, and radiation builds up.",
        ("LocationCrippled", "RadsTaken"),
    ),
)
