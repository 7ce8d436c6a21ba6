"""What somebody can do, the plainest choice first.

They are up and their opponents stand, so only the further parts of each check are asked, and the
part that several options share is asked once.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from ...commands import Command, legal
from ..combat.arms import in_hand
from ..combat.attacks import Attack, cannot_attack
from ..combat.fleeing import Flee, Rally, at_the_edge
from ..combat.ground import Ground, Movement, cannot_move, ground_before
from ..combat.movement import Chase, TakeStep, Withdraw
from ..combat.openers import Aid, Quicken, Sabotage, cannot_open, no_ally
from ..combat.tactical_moves import moves_of
from ..scenic.approaches import Test, cannot_pay_for_a_test
from ..state.combat import Combat
from ..state.entries import RADKNIFE
from ..state.fighters import Extra, Fighter, FreeRad
from ..state.grid import Grid
from ..state.terms import MOVES, Range
from ..state.world import RadsWorld
from .spreads import SPREADS, Prepare, Spread
from .turns import Pass


def spread_options(game: RadsWorld, fight: Combat, who: str) -> list[Command]:
    options: list[Command] = [*_spreads(who)]
    if not cannot_pay_for_a_test(game.rads[who]):
        options.append(Prepare(who))
    if who in fight.fleeing:
        options.append(Rally(who))
    return options


@lru_cache(maxsize=256)
def _spreads(who: str) -> list[Spread]:
    return [Spread(who, *dice) for dice in SPREADS]


def turn_options(game: RadsWorld, fight: Combat) -> Iterator[Command]:
    who, fighter = fight.acting, game.fighters[fight.acting]
    ground = None if cannot_move(game, fight) else ground_before(game, fight, fighter)
    fleeing, wavers = who in fight.fleeing, type(fighter) is Extra and fighter.wavering
    makes_off = fleeing and not at_the_edge(game, fighter)
    # Whoever has an action closes in, and whoever flees makes off, before they think of passing.
    if wavers and not fleeing:
        yield Flee(who)
    if fight.actions:
        yield from _with_an_action(game, fight, fighter, ground)
    if ground and makes_off:
        yield from _possible(ground, [Withdraw(who)])
    yield Pass(who)
    if fight.opening and type(fighter) is FreeRad:
        yield from _openers(game, fight, fighter)
    if ground:
        closing_in = [] if fight.actions else chases(game, fight, fighter)
        withdrawing = [] if makes_off else [Withdraw(who)]
        yield from _possible(ground, [*closing_in, *withdrawing, *_steps(who, type(ground.grid))])
    if not (wavers or fleeing):
        yield Flee(who)


def _with_an_action(
    game: RadsWorld, fight: Combat, fighter: Fighter, ground: Ground | None
) -> list[Command]:
    """Attacks in the usual way come before closing in, and any other use of the action after."""
    who, plain, other = fighter.name, list[Command](), list[Command]()
    if not cannot_attack(fight, who):
        ways = _ways_to_attack(game, fight, fighter)
        for target in game.opponents(fight, fighter):
            for range, weapon, thrown in ways:
                if game.in_range(fighter, target, range):
                    attack = Attack(who, target.name, weapon, thrown)
                    (other if weapon or thrown else plain).append(attack)
    elif who in fight.testing:
        other += legal(game, _copies(fight, game.rads[who]))
    closing_in = _possible(ground, chases(game, fight, fighter)) if ground else []
    return [*plain, *closing_in, *other]


def _ways_to_attack(
    game: RadsWorld, fight: Combat, fighter: Fighter
) -> list[tuple[Range, str, bool]]:
    """Each with its range, its weapon unless that is the usual one, and whether it is a throw."""
    if type(fighter) is Extra:
        return [(fighter.range, "", False)]
    usual, *others = in_hand(fight, game.rads[fighter.name]).values()
    ways: list[tuple[Range, str, bool]] = [(usual.range, "", False)]
    for it in others:
        ways.append((it.range, it.name, False))
    if game.board and usual.name == RADKNIFE:
        ways.append((usual.thrown().range, "", True))
    return ways


def _possible(ground: Ground, moves: Iterable[Movement]) -> list[Movement]:
    return [it for it in moves if not it.obstacle(ground)]


@lru_cache(maxsize=256)
def _steps(who: str, grid: type[Grid]) -> list[TakeStep]:
    return [TakeStep(who, direction) for direction in grid.OFFSETS]


def chases(game: RadsWorld, fight: Combat, fighter: Fighter) -> list[Chase]:
    """The nearest opponent first."""
    targets = game.opponents(fight, fighter) if game.board else []
    targets.sort(key=partial(game.gap, fighter))
    return [Chase(fighter.name, it.name) for it in targets]


def _copies(fight: Combat, rad: FreeRad) -> Iterator[Command]:
    targets = {"aid": fight.rads, "sabotage": fight.opponents_of(rad.side)}
    for move in MOVES:
        for on in targets.get(move, [""]):
            yield Test(rad.name, rad.best, move, on)


def _openers(game: RadsWorld, fight: Combat, rad: FreeRad) -> list[Command]:
    who, moves = rad.name, moves_of(fight, rad)
    openers: list[Command] = []
    if "aid" in moves and not cannot_open(fight, rad, "aid"):
        openers += [Aid(who, it) for it in fight.rads if not no_ally(fight, rad, game.rads[it])]
    if "sabotage" in moves and not cannot_open(fight, rad, "sabotage"):
        openers += [Sabotage(who, target) for target in fight.opponents_of(rad.side)]
    if "quicken" in moves and Quicken(who).as_option(game):
        openers += legal(game, [Quicken(who)])
    return openers
