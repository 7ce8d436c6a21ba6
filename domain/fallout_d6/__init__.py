"""Fallout D6."""

from pathlib import Path

from ..ruleset import Ruleset, Tour, modules_of
from .agent.primer import PRIMER, gloss
from .agent.tactics import decide, tactics
from .dice.typed import read_roll
from .game import Fallout

RULES = Ruleset(
    "fallout-d6",
    "Fallout D6",
    Fallout,
    modules_of(__name__, but={"odds"}),  # It imports icepool, which is slow to load.
    version=3,
    scenarios=Path(__file__).with_name("scenarios"),
    dice=read_roll,
    greedy=decide,
    tactics=tactics,
    primer=PRIMER,
    gloss=gloss,
    suite=Path(__file__).with_name("suite.toml"),
    tour=Tour(
        "glowing-reactor",
        "Wounds have a place, and radiation builds up.",
        ("LocationCrippled", "RadsTaken"),
    ),
)
