"""How a sensible player would choose, knowing no Extra's scores."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..commands import Command
from ..decisions import NO, YES, Answer, DecisionRequested
from .approaches import REROLL
from .arms import in_hand, primary
from .attacks import Attack
from .board import grid_of
from .combat import Combat
from .extra import Extra
from .fighter import Fighter
from .fleeing import Flee, Rally
from .free_rad import FreeRad
from .movement import Chase, Withdraw
from .openers import ASPECT, PERIOD, SCORE, Aid, Quicken, Sabotage
from .scenes import Heal
from .spreads import FOCUSED, Spread
from .terms import TacticalMove
from .turns import Pass

_SPARE = 4
"""Energy to keep back from tactical moves."""
_NEARLY = 4
_OPENERS: tuple[TacticalMove, ...] = ("aid", "sabotage", "quicken")
_HARMFUL: tuple[TacticalMove, ...] = ("flurry", "savage", "counter", "sabotage")


def greedy(game: Any, options: Iterable[Command]) -> Command:
    if game.decision:
        options, wanted = list(options), _answer(game, game.decision)
        chosen = (it for it in options if isinstance(it, Answer) and it.choice == wanted)
        return next(chosen, options[0])
    return max(_shortlist(game, options), key=lambda option: _worth(game, option))


def _shortlist(game: Any, options: Iterable[Command]) -> Iterator[Command]:
    """After `pass` only the moves that open a turn can be better, and the rest cost searches."""
    for option in options:
        yield option
        if isinstance(option, Pass):
            fighter = game.named[option.actor]
            opens = isinstance(fighter, FreeRad) and any(map(fighter.knows, _OPENERS))
            if not (opens and game.named[fighter.encounter].opening):
                return


def _answer(game: Any, decision: DecisionRequested) -> str:
    rad, topic = game.named[decision.who], decision.topic
    if topic in (ASPECT, SCORE, PERIOD):
        return {ASPECT: "attack", SCORE: "defence", PERIOD: "this round"}[topic]
    if topic in ("advance", "delay"):
        # There is one move a round, and going first is worth less than a blow.
        better = any(map(rad.knows, _HARMFUL))
        return YES if not better and rad.energy > 2 * _SPARE else NO
    if topic == "protect":
        # A failed Protect doubles the loss, so it is for rolls that are nearly good enough.
        return YES if game.named[rad.encounter].last_defence >= _NEARLY else NO
    return NO if topic == REROLL and rad.energy <= _SPARE else YES


def _worth(game: Any, option: Any) -> float:
    if isinstance(option, Heal):
        return game.named[option.actor].energy
    fighter = game.named.get(getattr(option, "actor", ""))
    if not isinstance(fighter, Fighter) or not fighter.encounter:
        return -1
    fight: Combat = game.named[fighter.encounter]
    if isinstance(option, Pass):
        return 0
    if isinstance(option, Withdraw):
        return 1 if fighter.name in fight.fleeing else -1
    if isinstance(option, Chase):
        return 5 - _gap(game, fighter, game.named[option.target]) / 100 if fight.actions else -1
    if isinstance(fighter, FreeRad):
        return _worth_to_a_rad(game, fight, fighter, option)
    if isinstance(option, Flee):
        return 100 if isinstance(fighter, Extra) and fighter.wavering else -1
    if isinstance(option, Attack):
        # The weakest who still has Energy to lose.
        energy = game.named[option.target].energy
        return 10 + (1 / energy if energy > 0 else energy / -100)
    return -1


def _gap(game: Any, one: Fighter, other: Fighter) -> int:
    return grid_of(game.board).distance(one.hex, other.hex) if game.board else 1


def _mark(game: Any, fight: Combat) -> str:
    """Whom the enemy will go for, when others are there to do the striking."""
    strong = [who for who in fight.party if game.named[who].energy > 0]
    if len(fight.party) == 1 or not strong:
        return ""
    return min(strong, key=lambda who: game.named[who].energy)


def _worth_to_a_rad(game: Any, fight: Combat, rad: FreeRad, option: Command) -> float:
    def gap() -> int:
        """How far beyond this turn's reach the nearest enemy is."""
        gaps = [_gap(game, rad, game.named[who]) for who in fight.foes]
        return min(gaps, default=0) - fight.spaces - 1

    match option:
        case Spread():
            dice = FOCUSED["defence" if rad.name == _mark(game, fight) else "attack"]
            return (option.attack, option.defence) == (dice.attack, dice.defence)
        case Rally():
            return 2 if rad.energy > _SPARE else -1
        case Attack():
            return _worth_of_an_attack(game, fight, rad, option)
        case Sabotage() if rad.energy > _SPARE:
            behind = sum(who in fight.party for who in fight.waiting)
            near = _gap(game, rad, game.named[option.target])
            return 50 - near / 100 if behind > 1 and gap() <= 0 else -1
        case Aid() if rad.energy > _SPARE:
            return 40 if (option.ally, "attack") not in fight.aids else -1
        case Quicken() if rad.energy > _SPARE:
            return 60 if 0 < gap() <= 4 else -1
        case _:
            return -1


def _worth_of_an_attack(game: Any, fight: Combat, rad: FreeRad, attack: Attack) -> float:
    """Below a chase for a poor weapon, so that it is used only when the knife cannot get there."""
    extra: Extra = game.named[attack.target]
    weapon = in_hand(fight, rad)[attack.weapon] if attack.weapon else primary(fight, rad)
    if attack.thrown:
        return 4 if extra.demonic and extra.wavering else -1
    damage = weapon.against_demons if extra.demonic else weapon.damage
    exposed = (extra.name, "defence", fight.round) in fight.cuts
    return 10 + damage + exposed - 2 * extra.wavering if damage > 0 else 1
