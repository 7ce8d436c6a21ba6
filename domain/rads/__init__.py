"""RADS, by Alex Keen."""

from pathlib import Path

from ..ruleset import Ruleset, Tour
from . import (
    approaches,
    arms,
    attacks,
    blows,
    catalogue,
    combat,
    creation,
    extra,
    fighter,
    fleeing,
    free_rad,
    movement,
    moves,
    openers,
    order,
    placing,
    rolls,
    scenario,
    scenes,
    spreads,
    turns,
)
from .game import Rads
from .tactics import greedy

RULES = Ruleset(
    "rads",
    "RADS",
    Rads,
    (
        approaches,
        arms,
        attacks,
        blows,
        catalogue,
        combat,
        creation,
        extra,
        fighter,
        fleeing,
        free_rad,
        movement,
        moves,
        openers,
        order,
        placing,
        rolls,
        scenario,
        scenes,
        spreads,
        turns,
    ),
    scenarios=Path(__file__).with_name("scenarios"),
    greedy=greedy,
    tour=Tour("warehouse-demon", "Play stops in mid-action for a tactical move.", ("EnergySpent",)),
)
