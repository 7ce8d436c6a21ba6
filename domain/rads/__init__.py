"""RADS, by Alex Keen."""

from pathlib import Path

from ..ruleset import Ruleset, Tour, modules_of
from .game import Rads
from .tactics import greedy

RULES = Ruleset(
    "rads",
    "RADS",
    Rads,
    modules_of(__name__),
    version=2,
    scenarios=Path(__file__).with_name("scenarios"),
    greedy=greedy,
    tour=Tour("warehouse-demon", "Play stops in mid-action for a tactical move.", ("EnergySpent",)),
)
