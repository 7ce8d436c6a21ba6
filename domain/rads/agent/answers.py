"""How a sensible player answers a question, and what they do between fights.

Energy is health as well as fuel, so a tactical move must be likely to repay it.
"""

from collections.abc import Iterable
from typing import Final

from ...commands import Command
from ...decisions import NO, YES, Answer, DecisionRequested
from ..combat.openers import ASPECT, PERIOD, SCORE
from ..scenic.approaches import REROLL
from ..scenic.scenes import Heal
from ..state.combat import Combat
from ..state.fighters import Extra, Fighter, FreeRad
from ..state.terms import MOVEMENT
from ..state.world import RadsWorld

SPARE: Final = 4
"""Energy to keep back from tactical moves."""
_NEARLY = 4
_PLENTY = 12
"""With no more Energy than this, half a d6 of damage is not worth a point of it."""
_USUALLY = {ASPECT: "attack", SCORE: "defence", PERIOD: "this round"}


def choose(game: RadsWorld, options: Iterable[Command]) -> Command:
    if decision := game.decision:
        choice = _USUALLY.get(decision.topic) or (YES if _agrees(game, decision) else NO)
        options = [*options]
        return wanted if (wanted := Answer(decision.who, choice)) in options else options[0]
    options = [*options]
    heals = [it for it in options if isinstance(it, Heal)]
    return max(heals, key=lambda it: game.fighters[it.actor].energy, default=options[0])


def has_the_edge(fight: Combat, rad: FreeRad) -> bool:
    """Whether a tactics roll is likely to match a score. A bare d6 seldom does."""
    return rad.speciality == "strategic" or fight.dice_of(rad.name).tactics != "d6"


def _agrees(game: RadsWorld, decision: DecisionRequested) -> bool:
    rad, topic = game.find(decision.who, FreeRad), decision.topic
    if rad is None or topic == REROLL:
        return rad is None or rad.energy > SPARE
    fight = game.fights[rad.encounter]
    if topic == "protect":
        # A failed Protect doubles the loss, so it is for rolls that are nearly good enough.
        return fight.last_defence >= _NEARLY
    if topic in ("flurry", "counter"):
        return has_the_edge(fight, rad) or not rad.knows(topic)
    if topic == "slow":
        return _would_only_just_arrive(game, fight, game.fighters[fight.acting])
    # Going first gains no further turn, so Advance and Delay are not worth their Energy.
    return topic == "savage" and (rad.energy > _PLENTY or has_the_edge(fight, rad))


def _would_only_just_arrive(game: RadsWorld, fight: Combat, mover: Fighter) -> bool:
    """Then a Slow is likely to cost it an attack. One who runs away is let go."""
    gap = min([game.gap(mover, it) for it in game.opponents(fight, mover)])
    leaving = mover.name in fight.fleeing or (type(mover) is Extra and mover.wavering)
    return not leaving and MOVEMENT - 1 <= gap <= MOVEMENT + 1
