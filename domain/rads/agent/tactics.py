"""What a sensible player would like to do in a fight, best first."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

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


def _for_an_extra(game: RadsWorld, fight: Combat, extra: Extra) -> list[Command]:
    who = extra.name
    wishes: list[Command] = [Flee(who)] if extra.wavering and extra.movement else []
    if fight.actions:
        targets = fight.opponents_of(extra.side)
        if game.board:
            targets = [it for it in targets if game.in_range(extra, game.fighters[it], extra.range)]
        if targets:
            wishes.append(Attack(who, _weakest(game, targets)))
        elif fight.spaces > 0:
            wishes += chases(game, fight, extra)
    return [*wishes, Pass(who)]


def _for_a_rad(game: RadsWorld, fight: Combat, rad: FreeRad) -> Iterable[Command]:
    openers = _openers(game, fight, rad) if fight.opening and rad.energy > SPARE else ()
    # One who wavers is about to run, so any other comes first.
    firm = [it for it in game.opponents(fight, rad) if not (type(it) is Extra and it.wavering)]
    telling_blows = map(partial(_best_attack, game, rad, in_hand(fight, rad), 1), firm)
    return chain(openers, filter(None, telling_blows), _failing_that(game, fight, rad, firm))


def _failing_that(
    game: RadsWorld, fight: Combat, rad: FreeRad, firm: list[Fighter]
) -> Iterator[Command]:
    opponents = game.opponents(fight, rad)
    if fight.spaces > 0:
        yield from _closing_in(game, fight, rad, firm or opponents)
    any_blow = partial(_best_attack, game, rad, in_hand(fight, rad), -1_000)
    yield from filter(None, map(any_blow, opponents))
    yield Pass(rad.name)


def _best_attack(
    game: RadsWorld, rad: FreeRad, arms: dict[str, Weapon], least: int, target: Fighter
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
    game: RadsWorld, fight: Combat, rad: FreeRad, targets: list[Fighter]
) -> list[Command]:
    """Fetch a thrown radknife. Else go for the nearest target, unless one is at hand."""
    moves: list[Command] = []
    for who, weapon, hex in fight.dropped:
        if (who, weapon) == (rad.name, RADKNIFE):
            ground = ground_before(game, fight, rad)
            grid, first = ground.grid, ground.route_to(ground.grid.around(hex))[:1]
            moves += [TakeStep(who, it) for it in grid.OFFSETS if grid.step(rad.hex, it) in first]
    targets = sorted(targets, key=partial(game.gap, rad))
    if targets and game.gap(rad, targets[0]) > 1:
        moves += [Chase(rad.name, it.name) for it in targets]
    return moves


def _openers(game: RadsWorld, fight: Combat, rad: FreeRad) -> list[Command]:
    """The moves that are worth opening this turn with."""
    who, moves = rad.name, moves_of(fight, rad)
    openers: list[Command] = []
    sabotages = "sabotage" in moves and has_the_edge(fight, rad)
    if (sabotages or "quicken" in moves) and (opponents := game.opponents(fight, rad)):
        nearest = min(opponents, key=partial(game.gap, rad))
        beyond_reach = game.gap(rad, nearest) - fight.spaces - 1
        # One who does not shoot will come of its own accord.
        shoots = type(nearest) is Extra and nearest.seen_reach > 1
        if "quicken" in moves and shoots and 0 < beyond_reach <= _A_DASH:
            openers.append(Quicken(who))
        # A cut in defence is for allies who have yet to act.
        if sabotages and beyond_reach <= 0 and len({*fight.waiting} & {*fight.rads}) > 1:
            openers.append(Sabotage(who, nearest.name))
    if "aid" in moves and has_the_edge(fight, rad):
        for ally in fight.rads:
            if ally != who and (ally, "attack") not in fight.aids:
                openers.append(Aid(who, ally))
    return openers
