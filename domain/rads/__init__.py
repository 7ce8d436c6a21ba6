"""RADS, by Alex Keen."""

from pathlib import Path

from ..ruleset import Ruleset, Tour, modules_of
from .agent.answers import choose
from .agent.primer import PRIMER, gloss
from .agent.tactics import tactics
from .game import Rads

RULES = Ruleset(
    "rads",
    "RADS",
    Rads,
    # The base classes in these two are no commands that anybody could give.
    modules_of(__name__, but=("acting", "ground")),
    version=3,
    scenarios=Path(__file__).with_name("data") / "scenarios",
    greedy=choose,
    tactics=tactics,
    primer=PRIMER,
    gloss=gloss,
    suite=Path(__file__).with_name("suite.toml"),
    tour=Tour("warehouse-demon", "Play stops in mid-action for a tactical move.", ("EnergySpent",)),
)
