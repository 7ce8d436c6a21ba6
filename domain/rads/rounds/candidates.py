"""What somebody might try, the plainest choice first. Each command's check decides the rest."""

from collections.abc import Iterator
from functools import partial

from ...commands import Command
from ..combat.arms import in_hand
from ..combat.attacks import Attack
from ..combat.fleeing import Flee, Rally, at_the_edge
from ..combat.movement import Chase, TakeStep, Withdraw
from ..combat.openers import Aid, Quicken, Sabotage
from ..combat.tactical_moves import moves_of
from ..scenic.approaches import Test
from ..state.combat import Combat
from ..state.entries import RADKNIFE
from ..state.fighters import Extra, Fighter, FreeRad
from ..state.grid import grid_of
from ..state.terms import MOVES
from ..state.world import RadsWorld
from .spreads import SPREADS, Prepare, Spread
from .turns import Pass


def spread_candidates(who: str) -> Iterator[Command]:
    for dice in SPREADS:
        yield Spread(who, *dice)
    yield Prepare(who)
    yield Rally(who)


def turn_candidates(game: RadsWorld, fight: Combat) -> Iterator[Command]:
    who = fight.acting
    fighter, rad = game.fighters[who], game.find(who, FreeRad)
    wavers = type(fighter) is Extra and fighter.wavering
    makes_off = who in fight.fleeing and not at_the_edge(game, fighter)
    # Whoever has an action closes in, and whoever flees makes off, before they think of passing.
    if wavers:
        yield Flee(who)
    if fight.actions:
        yield from (Attack(who, target) for target in fight.opponents_of(fighter.side))
        yield from chases(game, fight, fighter)
        if rad:
            yield from (
                _copies(fight, rad) if who in fight.testing else _other_attacks(game, fight, rad)
            )
    if makes_off:
        yield Withdraw(who)
    yield Pass(who)
    if rad:
        yield from _openers(game, fight, rad)
    if game.board:
        if not fight.actions:
            yield from chases(game, fight, fighter)
        if not makes_off:
            yield Withdraw(who)
        yield from (TakeStep(who, direction) for direction in grid_of(game.board).OFFSETS)
    if not wavers:
        yield Flee(who)


def chases(game: RadsWorld, fight: Combat, fighter: Fighter) -> list[Chase]:
    """The nearest opponent first."""
    targets = game.opponents(fight, fighter) if game.board else []
    targets.sort(key=partial(game.gap, fighter))
    return [Chase(fighter.name, it.name) for it in targets]


def _other_attacks(game: RadsWorld, fight: Combat, rad: FreeRad) -> Iterator[Command]:
    first, *others = in_hand(fight, rad)
    for target in fight.opponents_of(rad.side):
        for weapon in others:
            yield Attack(rad.name, target, weapon)
        if game.board and first == RADKNIFE:
            yield Attack(rad.name, target, thrown=True)


def _copies(fight: Combat, rad: FreeRad) -> Iterator[Command]:
    targets = {"aid": fight.rads, "sabotage": fight.opponents_of(rad.side)}
    for move in MOVES:
        for on in targets.get(move, [""]):
            yield Test(rad.name, rad.best, move, on)


def _openers(game: RadsWorld, fight: Combat, rad: FreeRad) -> Iterator[Command]:
    who, moves = rad.name, moves_of(fight, rad)
    if "aid" in moves:
        yield from (Aid(who, ally) for ally in fight.rads)
    if "sabotage" in moves:
        yield from (Sabotage(who, target) for target in fight.opponents_of(rad.side))
    if "quicken" in moves and Quicken(who).as_option(game):
        yield Quicken(who)
