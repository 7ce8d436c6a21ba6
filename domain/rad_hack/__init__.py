"""The Rad-Hack."""

from pathlib import Path
from typing import Any

from ..notation import Rollable, read_dice
from ..ruleset import Reminder, Ruleset, Tour, modules_of
from .game import RadHack
from .tactics import greedy


def _roll_below(text: str, house: Any) -> Rollable:
    return read_dice(text, roll_under=True)


RULES = Ruleset(
    "rad-hack",
    "The Rad-Hack",
    RadHack,
    modules_of(__name__),
    version=2,
    scenarios=Path(__file__).with_name("scenarios"),
    dice=_roll_below,
    greedy=greedy,
    tour=Tour("reference-fight", "Gear wears out, one die size at a time.", ("DieDowngraded",)),
    reminder=Reminder(15, "wander", "A random encounter roll is due."),
)
