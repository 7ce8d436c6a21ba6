"""How a sensible player would choose, knowing no Extra's scores."""

from collections.abc import Iterable, Iterator
from itertools import chain, tee
from typing import Any

from ..commands import Command
from ..decisions import NO, YES, Answer, DecisionRequested
from .approaches import REROLL
from .arms import in_hand
from .attacks import Attack
from .board import grid_of
from .catalogue import Weapon
from .combat import Combat
from .extra import Extra
from .fighter import Fighter
from .fleeing import Rally
from .free_rad import FreeRad
from .movement import Chase, Withdraw
from .moves import can_make
from .openers import ASPECT, PERIOD, SCORE, Aid, Quicken, Sabotage
from .scenes import Heal
from .spreads import FOCUSED, Spread
from .terms import TacticalMove
from .turns import Pass

_SPARE = 4
"""Energy to keep back from tactical moves."""
_NEARLY = 4
_CHASE = 5
"""What closing in is worth: less than a blow with a good weapon, more than with a poor one."""
_USUALLY = {ASPECT: "attack", SCORE: "defence", PERIOD: "this round"}
_HARMFUL: tuple[TacticalMove, ...] = ("flurry", "savage", "counter", "sabotage")


def greedy(game: Any, options: Iterable[Command]) -> Command:
    """Chooses for whoever has the first option. Later ones cost searches, so it reads few."""
    rest: Iterator[Any] = iter(options)
    head = next(rest)
    if decision := game.decision:
        return _offered(Answer(decision.who, _answer(game, decision)), head, rest)
    if type(head) is Heal:
        heals = (it for it in (head, *rest) if type(it) is Heal)
        return max(heals, key=lambda it: game.named[it.actor].energy)
    fighter = game.named[head.actor]
    if type(fighter) is Extra:
        return _for_an_extra(game, head, rest)
    fight: Combat = game.named[fighter.encounter]
    if fight.choosing:
        return _offered(_spread(game, fight, fighter), head, rest)
    return _for_a_rad(game, fight, fighter, head, rest)


def _offered(wanted: Command, head: Command, rest: Iterator[Command]) -> Command:
    return wanted if wanted == head or wanted in rest else head


def _answer(game: Any, decision: DecisionRequested) -> str:
    rad, topic = game.named[decision.who], decision.topic
    if topic in _USUALLY:
        return _USUALLY[topic]
    if topic in ("advance", "delay"):
        # There is one move a round, and going first is worth less than a blow.
        better = any(map(rad.knows, _HARMFUL))
        return YES if not better and rad.energy > 2 * _SPARE else NO
    if topic == "protect":
        # A failed Protect doubles the loss, so it is for rolls that are nearly good enough.
        return YES if game.named[rad.encounter].last_defence >= _NEARLY else NO
    return NO if topic == REROLL and rad.energy <= _SPARE else YES


def _for_an_extra(game: Any, head: Command, rest: Iterator[Command]) -> Command:
    """The plainest option, but a blow goes to the weakest who still has Energy to lose."""
    chosen, most = head, -1.0
    for option in chain((head,), rest):
        if type(option) is not Attack or option.actor != getattr(head, "actor", ""):
            break
        energy = game.named[option.target].energy
        worth = 1 / energy if energy > 0 else energy / -100
        if worth > most:
            chosen, most = option, worth
    return chosen


def _spread(game: Any, fight: Combat, rad: FreeRad) -> Command:
    if rad.name in fight.fleeing and rad.energy > _SPARE:
        return Rally(rad.name)
    dice = FOCUSED["defence" if _is_marked(game, fight, rad) else "attack"]
    return Spread(rad.name, dice.attack, dice.defence, dice.tactics)


def _is_marked(game: Any, fight: Combat, rad: FreeRad) -> bool:
    """Whether the enemy will go for this one, when others are there to do the striking."""
    mark = None
    for who in fight.party:
        it = game.named[who]
        if it.energy > 0 and (mark is None or it.energy < mark.energy):
            mark = it
    return mark is rad and len(fight.party) > 1


def _for_a_rad(
    game: Any, fight: Combat, rad: FreeRad, head: Command, rest: Iterator[Command]
) -> Command:
    if fight.opening and rad.energy > _SPARE and (opener := _opener(game, fight, rad)):
        rest, ahead = tee(rest)
        if opener == head or opener in ahead:
            return opener
    arms, chosen, most = in_hand(fight, rad), head, -1.0
    for option in chain((head,), rest):
        if type(option) is Attack:
            worth = _worth_of_an_attack(game, fight, arms, option)
        elif most > _CHASE and len(rad.weapons) == 1:
            break  # The radknife reaches, and there is no other weapon to weigh.
        elif type(option) is Chase:
            worth = _CHASE  # The nearest comes first.
        elif type(option) is Pass:
            return chosen if most > 0 else option
        else:
            worth = 1 if type(option) is Withdraw else -1
        if worth > most:
            chosen, most = option, worth
    return chosen


def _worth_of_an_attack(game: Any, fight: Combat, arms: dict[str, Weapon], attack: Attack) -> int:
    extra: Extra = game.named[attack.target]
    if attack.thrown:
        return _CHASE - 1 if extra.demonic and extra.wavering else -1
    weapon = arms[attack.weapon or next(iter(arms))]
    damage = weapon.against_demons if extra.demonic else weapon.damage
    if damage <= 0:
        return 1
    exposed = (extra.name, "defence", fight.round) in fight.cuts
    return 2 * _CHASE + damage + exposed - 2 * extra.wavering


def _opener(game: Any, fight: Combat, rad: FreeRad) -> Command | None:
    """The move, if any, that is worth opening this turn with."""
    who = rad.name
    quickens, sabotages = can_make(fight, rad, "quicken"), can_make(fight, rad, "sabotage")
    if (quickens or sabotages) and fight.foes:
        gaps = [_gap(game, rad, game.named[it]) for it in fight.foes]
        beyond_reach = min(gaps) - fight.spaces - 1
        if quickens and 0 < beyond_reach <= 4:
            return Quicken(who)
        # A cut in defence is for allies who have yet to act.
        if sabotages and beyond_reach <= 0 and len({*fight.waiting} & {*fight.party}) > 1:
            return Sabotage(who, fight.foes[gaps.index(min(gaps))])
    if can_make(fight, rad, "aid"):
        for ally in fight.party:
            if ally != who and (ally, "attack") not in fight.aids:
                return Aid(who, ally)
    return None


def _gap(game: Any, one: Fighter, other: Fighter) -> int:
    return grid_of(game.board).distance(one.hex, other.hex) if game.board else 1
