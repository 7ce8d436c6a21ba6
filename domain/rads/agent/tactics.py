"""What a sensible player would like to do in a fight, best first."""

from collections.abc import Iterable, Iterator
from functools import partial

from ...commands import Command
from ..combat.arms import in_hand
from ..combat.attacks import Attack
from ..combat.fleeing import Flee, Rally, at_the_edge
from ..combat.movement import Withdraw
from ..combat.openers import Aid, Quicken, Sabotage
from ..combat.tactical_moves import moves_of
from ..rounds.candidates import chases
from ..rounds.spreads import FOCUSED, Spread
from ..rounds.turns import Pass
from ..state.combat import Combat
from ..state.entries import RADKNIFE, Weapon
from ..state.fighters import Extra, Fighter, FreeRad
from ..state.world import RadsWorld
from .answers import SPARE


def tactics(game: RadsWorld, who: str) -> Iterable[Command]:
    fighter = game.the(who, Fighter)
    if not fighter.encounter:
        return ()
    fight = game.the(fighter.encounter, Combat)
    if isinstance(fighter, FreeRad) and fight.choosing:
        return _spreads(game, fight, fighter)
    if who in fight.fleeing:
        return _flight(game, fight, fighter)
    if isinstance(fighter, Extra):
        return _for_an_extra(game, fight, fighter)
    return _for_a_rad(game, fight, game.the(who, FreeRad))


def _spreads(game: RadsWorld, fight: Combat, rad: FreeRad) -> Iterable[Command]:
    dice = FOCUSED["defence" if _is_marked(game, fight, rad) else "attack"]
    spread = Spread(rad.name, dice.attack, dice.defence, dice.tactics)
    rallies = rad.name in fight.fleeing and rad.energy > SPARE
    return (Rally(rad.name), spread) if rallies else (spread,)


def _is_marked(game: RadsWorld, fight: Combat, rad: FreeRad) -> bool:
    """Whether the enemy will go for this one, when others are there to do the striking."""
    mark = None
    for who in fight.rads:
        it = game.the(who, FreeRad)
        if it.side == rad.side and it.energy > 0 and (mark is None or it.energy < mark.energy):
            mark = it
    return mark is rad and len(fight.rads) > 1


def _flight(game: RadsWorld, fight: Combat, fighter: Fighter) -> Iterator[Command]:
    if not at_the_edge(game, fighter):
        yield Withdraw(fighter.name)
    yield Pass(fighter.name)


def _for_an_extra(game: RadsWorld, fight: Combat, extra: Extra) -> Iterator[Command]:
    who = extra.name
    if extra.wavering:
        yield Flee(who)
    if fight.actions:
        mark, most = None, -1.0
        for name in fight.opponents_of(extra.side):
            # A blow goes to the weakest who still has Energy to lose.
            it = game.the(name, Fighter)
            worth = 1 / it.energy if it.energy > 0 else it.energy / -100
            if worth > most and game.in_range(extra, it, extra.range):
                mark, most = name, worth
        if mark:
            yield Attack(who, mark)
        if fight.spaces > 0:
            yield from chases(game, fight, extra)
    yield Pass(who)


def _for_a_rad(game: RadsWorld, fight: Combat, rad: FreeRad) -> Iterator[Command]:
    if fight.actions:
        opponents = game.opponents(fight, rad)
        if fight.opening and rad.energy > SPARE and opponents:
            yield from _openers(game, fight, rad, opponents)
        arms = in_hand(fight, rad)
        if attack := _best_attack(game, fight, rad, arms, opponents):
            yield attack
        if fight.spaces > 0:
            yield from chases(game, fight, rad)
        for it in opponents:
            if isinstance(it, Extra) and it.demonic and it.wavering and RADKNIFE in arms:
                yield Attack(rad.name, it.name, thrown=True)
        for it in opponents:
            for n, weapon in enumerate(arms):
                yield Attack(rad.name, it.name, weapon if n else "")
    yield Pass(rad.name)


def _best_attack(
    game: RadsWorld, fight: Combat, rad: FreeRad, arms: dict[str, Weapon], opponents: list[Fighter]
) -> Attack | None:
    """Of those that reach, with a weapon that adds to the damage."""
    best, most = None, -1_000
    for n, weapon in enumerate(arms.values()):
        if weapon.damage <= 0 and weapon.against_demons <= 0:
            continue
        for it in opponents:
            is_extra = isinstance(it, Extra)
            damage = weapon.against_demons if is_extra and it.demonic else weapon.damage
            exposed = (it.name, "defence", fight.round) in fight.cuts
            worth = damage + exposed - 2 * (is_extra and it.wavering)
            if damage > 0 and worth > most and game.in_range(rad, it, weapon.range):
                best, most = Attack(rad.name, it.name, weapon.name if n else ""), worth
    return best


def _openers(
    game: RadsWorld, fight: Combat, rad: FreeRad, opponents: list[Fighter]
) -> Iterator[Command]:
    """The moves that are worth opening this turn with."""
    who, moves = rad.name, moves_of(fight, rad)
    if "quicken" in moves or "sabotage" in moves:
        nearest = min(opponents, key=partial(game.gap, rad))
        beyond_reach = game.gap(rad, nearest) - fight.spaces - 1
        if "quicken" in moves and 0 < beyond_reach <= 4:
            yield Quicken(who)
        # A cut in defence is for allies who have yet to act.
        if "sabotage" in moves and beyond_reach <= 0 and len({*fight.waiting} & {*fight.rads}) > 1:
            yield Sabotage(who, nearest.name)
    if "aid" in moves:
        for ally in fight.rads:
            if ally != who and (ally, "attack") not in fight.aids:
                yield Aid(who, ally)
