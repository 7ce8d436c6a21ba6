"""What is legal now, the plainest choice first."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..commands import Command
from .approaches import Test, may_test
from .arms import in_hand, primary
from .attacks import Attack
from .board import DIRECTIONS, Grid, grid_of
from .catalogue import RADKNIFE
from .combat import Combat, in_range
from .extra import Extra
from .fighter import Fighter
from .fleeing import Flee, Rally
from .free_rad import FreeRad
from .movement import Chase, Step, Withdraw, free_hexes, path_away, path_toward
from .moves import can_make
from .openers import Aid, Quicken, Sabotage
from .scenes import Heal
from .spreads import SPREADS, Prepare, Spread
from .terms import MOVES
from .turns import Pass


def spread_options(game: Any, fight: Combat) -> Iterator[Command]:
    for who in fight.choosing:
        yield from spreads_of(game, fight, who)


@lru_cache(maxsize=256)
def _spreads(who: str) -> tuple[Spread, ...]:
    return tuple(Spread(who, *dice) for dice in SPREADS)


def spreads_of(game: Any, fight: Combat, who: str) -> Iterator[Command]:
    yield from _spreads(who)
    if game.named[who].energy > 0:
        yield Prepare(who)
    if who in fight.fleeing:
        yield Rally(who)


def turn_options(game: Any, fight: Combat) -> Iterator[Command]:
    who, named = fight.acting, game.named
    fighter = named[who]
    is_extra, grid = type(fighter) is Extra, game.board and grid_of(game.board)
    fleeing, wavers = who in fight.fleeing, is_extra and fighter.wavering
    if wavers and not fleeing:
        yield Flee(who)
    if fight.actions and who not in fight.testing:
        range = fighter.range if is_extra else primary(fight, fighter).range
        for target in fight.party if is_extra else fight.foes:
            if not grid or grid.in_range(fighter.hex, named[target].hex, range):
                yield Attack(who, target)
    walks = grid and fight.spaces > 0
    # Whoever has an action closes in and whoever flees makes off, before they think of passing.
    if walks and fight.actions:
        yield from _chases(game, fight, grid, fighter)
    makes_off = walks and fleeing and not grid.bit[fighter.hex] & grid.edge
    if makes_off and path_away(game, fight, grid, fighter):
        yield Withdraw(who)
    if fight.actions and not is_extra:
        yield from _other_actions(game, fight, fighter)
    yield Pass(who)
    if fight.opening and not is_extra:
        yield from _openers(fight, fighter, bool(grid) or fleeing)
    if walks:
        if not fight.actions:
            yield from _chases(game, fight, grid, fighter)
        if not makes_off and path_away(game, fight, grid, fighter):
            yield Withdraw(who)
        free = free_hexes(game, fight, grid)
        for direction in DIRECTIONS:
            if grid.bit.get(grid.step(fighter.hex, direction), 0) & free:
                yield Step(who, direction)
    if not (wavers or fleeing):
        yield Flee(who)


def _chases(game: Any, fight: Combat, grid: Grid, fighter: Fighter) -> Iterator[Command]:
    targets = [game.named[it] for it in fight.opponents(fighter)]
    for target in sorted(targets, key=lambda it: grid.distance(fighter.hex, it.hex)):
        if path_toward(game, fight, grid, fighter, target):
            yield Chase(fighter.name, target.name)


def _other_actions(game: Any, fight: Combat, rad: FreeRad) -> Iterator[Command]:
    who = rad.name
    if who not in fight.testing:
        arms = in_hand(fight, rad)
        _, *others = arms.values()
        for target in fight.foes:
            extra = game.named[target]
            for weapon in others:
                if in_range(game, rad, extra, weapon.range):
                    yield Attack(who, target, weapon.name)
            if game.board and RADKNIFE in arms and in_range(game, rad, extra, "thrown"):
                yield Attack(who, target, thrown=True)
    elif rad.energy > 0 and may_test(fight, rad):
        for move in MOVES:
            if not rad.knows(move):
                targets = {"aid": fight.party, "sabotage": fight.foes}.get(move, [""])
                yield from (Test(who, rad.best, move, on) for on in targets if on != who)


def _openers(fight: Combat, rad: FreeRad, travels: bool) -> Iterator[Command]:
    if can_make(fight, rad, "aid"):
        yield from (Aid(rad.name, ally) for ally in fight.party if ally != rad.name)
    if can_make(fight, rad, "sabotage"):
        yield from (Sabotage(rad.name, target) for target in fight.foes)
    if travels and can_make(fight, rad, "quicken"):
        yield Quicken(rad.name)


def scenic_options(game: Any) -> Iterator[Command]:
    free = [rad for rad in game.each(FreeRad) if not rad.encounter and not rad.dead]
    for patient in free:
        if patient.energy < 0 and not patient.untreatable:
            yield from (Heal(rad.name, patient.name) for rad in free if rad is not patient)
