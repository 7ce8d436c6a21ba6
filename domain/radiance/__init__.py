"""Radiance."""

from pathlib import Path

from ..ruleset import Ruleset, Tour, modules_of
from .game import Radiance
from .pools import read_pool
from .primer import PRIMER, gloss
from .tactics import tactics

RULES = Ruleset(
    "radiance",
    "Radiance",
    Radiance,
    # `odds` declares no event, and its library is slow to import.
    modules_of(__name__, but=("odds",)),
    version=2,
    scenarios=Path(__file__).with_name("scenarios"),
    dice=read_pool,
    tactics=tactics,
    primer=PRIMER,
    gloss=gloss,
    suite=Path(__file__).with_name("suite.toml"),
    tour=Tour(
        "derelict", "Matching dice make a set; there is no combat at all.", ("ChallengeScored",)
    ),
)
