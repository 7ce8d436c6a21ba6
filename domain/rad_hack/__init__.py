"""The Rad-Hack."""

from pathlib import Path
from typing import Any

from ..commands import Command
from ..encounter import Encounter
from ..notation import Rollable, read_dice
from ..ruleset import Reminder, Ruleset, Tour, modules_of
from .agent.primer import PRIMER, gloss
from .agent.tactics import first_wish, tactics
from .game import RadHack


def _roll_below(text: str, house: object) -> Rollable:
    return read_dice(text, roll_under=True)


class _RadHackRules(Ruleset):
    def best(self, game: Any, encounter: Encounter) -> Command:
        """The first wish is always legal, so it is not checked again."""
        return first_wish(game, encounter.waiting[0])


RULES = _RadHackRules(
    "rad-hack",
    "The Rad-Hack",
    RadHack,
    modules_of(__name__),
    version=3,
    scenarios=Path(__file__).with_name("scenarios"),
    dice=_roll_below,
    tactics=tactics,
    primer=PRIMER,
    gloss=gloss,
    suite=Path(__file__).with_name("suite.toml"),
    tour=Tour("reference-fight", "Gear wears out, one die size at a time.", ("DieDowngraded",)),
    reminder=Reminder(15, "wander", "A random encounter roll is due."),
)
