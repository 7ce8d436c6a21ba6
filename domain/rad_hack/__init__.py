"""The Rad-Hack."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

from ..notation import Rollable, read_dice
from ..ruleset import Reminder, Ruleset, Tour
from .game import RadHack
from .tactics import greedy

_MODULES = [module.name for module in iter_modules(__path__)]


def _roll_below(text: str, house: Any) -> Rollable:
    return read_dice(text, roll_under=True)


RULES = Ruleset(
    "rad-hack",
    "The Rad-Hack",
    RadHack,
    [import_module(f".{name}", __name__) for name in _MODULES],
    scenarios=Path(__file__).with_name("scenarios"),
    dice=_roll_below,
    greedy=greedy,
    tour=Tour("reference-fight", "Gear wears out, one die size at a time.", ("DieDowngraded",)),
    reminder=Reminder(15, "wander", "A random encounter roll is due."),
)
