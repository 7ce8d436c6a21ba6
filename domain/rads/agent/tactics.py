"""What a sensible player would like to do in a fight, best first."""

from collections.abc import Iterable, Iterator
from functools import partial

from ...aggregates import PARTY
from ...commands import Command
from ..combat.arms import in_hand
from ..combat.attacks import Attack
from ..combat.fleeing import Flee, Rally, at_the_edge
from ..combat.ground import ground_before
from ..combat.movement import Chase, TakeStep, Withdraw
from ..combat.openers import Aid, Quicken, Sabotage
from ..combat.tactical_moves import moves_of
from ..rounds.options import chases
from ..rounds.spreads import FOCUSED, Spread
from ..rounds.turns import Pass
from ..state.combat import Combat
from ..state.entries import RADKNIFE, Weapon
from ..state.fighters import Extra, Fighter, FreeRad
from ..state.terms import FULL_ENERGY
from ..state.world import RadsWorld
from .answers import SPARE, has_the_edge

_A_DASH = 4
"""How many spaces a Quicken can be trusted to add."""


def tactics(game: RadsWorld, who: str) -> Iterable[Command]:
    fighter = game.fighters[who]
    if not fighter.encounter:
        return ()
    fight = game.fights[fighter.encounter]
    if fight.choosing:
        return _spreads(game, fight, fighter)
    if who in fight.fleeing:
        return (Pass(who),) if at_the_edge(game, fighter) else (Withdraw(who), Pass(who))
    if type(fighter) is Extra:
        return _for_an_extra(game, fight, fighter)
    if fight.actions and type(fighter) is FreeRad:
        return _for_a_rad(game, fight, fighter)
    return (Pass(who),)


def _spreads(game: RadsWorld, fight: Combat, rad: Fighter) -> Iterable[Command]:
    who = rad.name
    dice = FOCUSED["defence" if _is_marked(game, fight, rad) else "attack"]
    spread = Spread(who, dice.attack, dice.defence, dice.tactics)
    return (Rally(who), spread) if who in fight.fleeing and rad.energy > SPARE else (spread,)


def _is_marked(game: RadsWorld, fight: Combat, rad: Fighter) -> bool:
    """Whether the enemy will go for this one, when others are there to do the striking."""
    side = fight.party if rad.side == PARTY else fight.foes
    return len(side) > 1 and rad.energy > 0 and _weakest(game, side) == rad.name


def _weakest(game: RadsWorld, names: Iterable[str]) -> str:
    """Who has least Energy to lose or, when nobody has any, is nearest to death."""
    mark, least = "", 0
    for who in names:
        it = game.fighters[who]
        # An Extra's Energy is secret, so it is taken to be fresh.
        energy = FULL_ENERGY if type(it) is Extra else it.energy
        rank = energy if energy > 0 else 1_000_000 + energy
        if not mark or rank < least:
            mark, least = who, rank
    return mark


def _for_an_extra(game: RadsWorld, fight: Combat, extra: Extra) -> Iterator[Command]:
    who = extra.name
    if extra.wavering and extra.movement:
        yield Flee(who)
    if fight.actions:
        targets = fight.opponents_of(extra.side)
        if game.board:
            targets = [it for it in targets if game.in_range(extra, game.fighters[it], extra.range)]
        if targets:
            yield Attack(who, _weakest(game, targets))
        if fight.spaces > 0:
            yield from chases(game, fight, extra)
    yield Pass(who)


def _for_a_rad(game: RadsWorld, fight: Combat, rad: FreeRad) -> Iterator[Command]:
    who, arms = rad.name, in_hand(fight, rad)
    if fight.opening and rad.energy > SPARE:
        yield from _openers(game, fight, rad)
    # One who wavers is about to run, so any other comes first.
    runners: list[Fighter] = []
    for name in fight.opponents_of(rad.side):
        target = game.fighters[name]
        if type(target) is Extra and target.wavering:
            runners.append(target)
        elif attack := _best_attack(game, rad, arms, target, 1):
            yield attack
    if fight.spaces > 0:
        yield from _closing_in(game, fight, rad, runners)
    for target in game.opponents(fight, rad):
        if attack := _best_attack(game, rad, arms, target, -1_000):
            yield attack
    yield Pass(who)


def _best_attack(
    game: RadsWorld, rad: FreeRad, arms: dict[str, Weapon], target: Fighter, least: int
) -> Attack | None:
    """With the best weapon that reaches, if it adds at least so much damage."""
    best, demon = "", type(target) is Extra and target.looks_demonic
    for weapon in arms.values():
        damage = weapon.against_demons if demon else weapon.damage
        if damage >= least and game.in_range(rad, target, weapon.range):
            best, least = weapon.name, damage + 1
    if not best:
        return None
    return Attack(rad.name, target.name, "" if best == next(iter(arms)) else best)


def _closing_in(
    game: RadsWorld, fight: Combat, rad: FreeRad, runners: list[Fighter]
) -> Iterator[Command]:
    """Fetch a thrown radknife. Else go for the nearest who stands firm, unless one is at hand."""
    for who, weapon, hex in fight.dropped:
        if (who, weapon) == (rad.name, RADKNIFE):
            ground = ground_before(game, fight, rad)
            grid, route = ground.grid, ground.route_to(ground.grid.around(hex))
            ways = [it for it in grid.OFFSETS if grid.step(rad.hex, it) in route[:1]]
            yield from (TakeStep(who, it) for it in ways)
    opponents = game.opponents(fight, rad)
    firm = [it for it in opponents if it not in runners] or opponents
    for target in sorted(firm, key=partial(game.gap, rad)):
        if game.gap(rad, target) <= 1:
            return
        yield Chase(rad.name, target.name)


def _openers(game: RadsWorld, fight: Combat, rad: FreeRad) -> Iterator[Command]:
    """The moves that are worth opening this turn with."""
    who, moves = rad.name, moves_of(fight, rad)
    sabotages = "sabotage" in moves and has_the_edge(fight, rad)
    if (sabotages or "quicken" in moves) and (opponents := game.opponents(fight, rad)):
        nearest = min(opponents, key=partial(game.gap, rad))
        beyond_reach = game.gap(rad, nearest) - fight.spaces - 1
        # One who does not shoot will come of its own accord.
        shoots = type(nearest) is Extra and nearest.seen_reach > 1
        if "quicken" in moves and shoots and 0 < beyond_reach <= _A_DASH:
            yield Quicken(who)
        # A cut in defence is for allies who have yet to act.
        if sabotages and beyond_reach <= 0 and len({*fight.waiting} & {*fight.rads}) > 1:
            yield Sabotage(who, nearest.name)
    if "aid" in moves and has_the_edge(fight, rad):
        for ally in fight.rads:
            if ally != who and (ally, "attack") not in fight.aids:
                yield Aid(who, ally)
