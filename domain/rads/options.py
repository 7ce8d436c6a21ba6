"""What is legal now, the plainest choice first."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from ..aggregates import FOES
from ..commands import Command
from .approaches import Test, may_test
from .arms import in_hand, primary
from .attacks import Attack
from .board import Grid, grid_of
from .catalogue import RADKNIFE
from .combat import Combat
from .fleeing import Flee, Rally
from .free_rad import FreeRad
from .movement import Step, Withdraw, chases, free_hexes, refuge
from .moves import can_make
from .openers import Aid, Quicken, Sabotage
from .scenes import Heal
from .spreads import SPREADS, Prepare, Spread
from .terms import MOVES, RANGES
from .turns import Pass


def spread_options(game: Any, fight: Combat) -> Iterator[Command]:
    return chain.from_iterable(map(partial(spreads_of, game, fight), fight.choosing))


def spreads_of(game: Any, fight: Combat, who: str) -> tuple[Command, ...]:
    return _spreads(who, game.named[who].energy > 0, who in fight.fleeing)


@lru_cache(maxsize=1024)
def _spreads(who: str, has_energy: bool, fleeing: bool) -> tuple[Command, ...]:
    spreads = (Spread(who, *dice) for dice in SPREADS)
    return (*spreads, *[Prepare(who)] * has_energy, *[Rally(who)] * fleeing)


def turn_options(game: Any, fight: Combat) -> Iterator[Command]:
    who, named = fight.acting, game.named
    fighter, fleeing = named[who], who in fight.fleeing
    is_extra = fighter.side == FOES
    wavers = is_extra and fighter.wavering
    if wavers and not fleeing:
        yield Flee(who)
    grid, free = game.board and grid_of(game.board), 0
    if fight.actions and who not in fight.testing:
        range = fighter.range if is_extra else primary(fight, fighter).range
        for target in fight.party if is_extra else fight.foes:
            if not grid or grid.in_range(fighter.hex, named[target].hex, range):
                yield Attack(who, target)
    walks = grid and fight.spaces > 0
    # Whoever has an action closes in and whoever flees makes off, before they think of passing.
    makes_off = walks and fleeing and not grid.bit[fighter.hex] & grid.edge
    if makes_off or (walks and fight.actions):
        free = free_hexes(game, fight, grid)
        if fight.actions:
            yield from chases(game, fight, grid, free, fighter)
        if makes_off and refuge(game, fight, grid, free, fighter):
            yield Withdraw(who)
    if fight.actions and not is_extra:
        testing = who in fight.testing
        yield from _tests(fight, fighter) if testing else _other_attacks(game, fight, grid, fighter)
    yield Pass(who)
    if fight.opening and not is_extra:
        yield from _openers(fight, fighter, bool(grid) or fleeing)
    if walks:
        free = free or free_hexes(game, fight, grid)
        if not fight.actions:
            yield from chases(game, fight, grid, free, fighter)
        if not makes_off and refuge(game, fight, grid, free, fighter):
            yield Withdraw(who)
        for direction, hex in grid.exits(fighter.hex).items():
            if hex & free:
                yield Step(who, direction)
    if not (wavers or fleeing):
        yield Flee(who)


def _other_attacks(game: Any, fight: Combat, grid: Grid | None, rad: FreeRad) -> Iterator[Command]:
    who, arms = rad.name, in_hand(fight, rad)
    _, *others = arms.values()
    for target in fight.foes:
        ranges = grid.ranges(rad.hex, game.named[target].hex) if grid else RANGES
        for weapon in others:
            if weapon.range in ranges:
                yield Attack(who, target, weapon.name)
        if grid and "thrown" in ranges and RADKNIFE in arms:
            yield Attack(who, target, "", True)


def _tests(fight: Combat, rad: FreeRad) -> Iterator[Command]:
    if rad.energy > 0 and may_test(fight, rad):
        for move in MOVES:
            if not rad.knows(move):
                targets = (
                    fight.party if move == "aid" else fight.foes if move == "sabotage" else [""]
                )
                for on in targets:
                    if on != rad.name:
                        yield Test(rad.name, rad.best, move, on)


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
