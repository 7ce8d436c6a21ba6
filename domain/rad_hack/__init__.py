"""The Rad-Hack."""

from pathlib import Path
from typing import Any

from ..notation import Rollable, read_dice
from ..ruleset import Ruleset
from . import (
    checks,
    combat,
    creature,
    fight,
    fighter,
    hero,
    injury,
    precognition,
    radiation,
    scenario,
    usage,
    vehicle,
)
from .game import RadHack
from .tactics import greedy


def _roll_below(text: str, house: Any) -> Rollable:
    return read_dice(text, roll_under=True)


RULES = Ruleset(
    "rad-hack",
    "The Rad-Hack",
    RadHack,
    (
        checks,
        combat,
        creature,
        fight,
        fighter,
        hero,
        injury,
        precognition,
        radiation,
        scenario,
        usage,
        vehicle,
    ),
    scenarios=Path(__file__).with_name("scenarios"),
    dice=_roll_below,
    greedy=greedy,
)
