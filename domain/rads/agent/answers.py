"""How a sensible player answers a question, and what they do between fights."""

from collections.abc import Iterable
from typing import Final

from ...commands import Command
from ...decisions import NO, YES, Answer, DecisionRequested
from ..combat.openers import ASPECT, PERIOD, SCORE
from ..scenic.approaches import REROLL
from ..scenic.scenes import Heal
from ..state.combat import Combat
from ..state.fighters import Fighter, FreeRad
from ..state.terms import TacticalMove
from ..state.world import RadsWorld

SPARE: Final = 4
"""Energy to keep back from tactical moves."""
_NEARLY = 4
_USUALLY = {ASPECT: "attack", SCORE: "defence", PERIOD: "this round"}
_HARMFUL: tuple[TacticalMove, ...] = ("flurry", "savage", "counter", "sabotage")


def choose(game: RadsWorld, options: Iterable[Command]) -> Command:
    options = [*options]
    if decision := game.decision:
        wanted = Answer(decision.who, _answer(game, decision))
        return wanted if wanted in options else options[0]
    heals = [it for it in options if isinstance(it, Heal)]
    return max(heals, key=lambda it: game.the(it.actor, Fighter).energy, default=options[0])


def _answer(game: RadsWorld, decision: DecisionRequested) -> str:
    rad, topic = game.find(decision.who, FreeRad), decision.topic
    if topic in _USUALLY or rad is None:
        return _USUALLY.get(topic, YES)
    if topic in ("advance", "delay"):
        # There is one move a round, and going first is worth less than a blow.
        better = rad.first_move in _HARMFUL or rad.second_move in _HARMFUL
        return YES if not better and rad.energy > 2 * SPARE else NO
    if topic == "protect":
        # A failed Protect doubles the loss, so it is for rolls that are nearly good enough.
        return YES if game.the(rad.encounter, Combat).last_defence >= _NEARLY else NO
    return NO if topic == REROLL and rad.energy <= SPARE else YES
