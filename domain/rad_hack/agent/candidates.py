"""What somebody might try, the plainest choice first. Each command's check says what is legal."""

from collections.abc import Iterator
from functools import partial

from ...commands import Command
from ..book.effects import Move
from ..book.entries import Ability, Item
from ..characters.companions import drone_of
from ..combat.attack import Attack, Pass
from ..combat.moving import Flee, Run, Walk, gains_by_distance
from ..combat.robots import COMBAT_TASKS, Direct, Order
from ..combat.weapons import arms_of, other_moves
from ..core.ranges import gap
from ..core.sides import allies, opponents
from ..effects.using import Use, aims, in_effect, item_move, worth_offering
from ..gear.handling import Clear, Repair, Study
from ..harm.first_aid import Treat
from ..state.creature import Creature
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.vehicle import Car
from ..state.wasteland import Wasteland
from ..vehicles.driving import Alight, Board, Drive, Ram, cannot_drive, is_stranded
from ..world.rest import Mend


def in_a_fight(game: Wasteland, fighter: Fighter) -> Iterator[Command]:
    """Attacks come first and then closing in, so that whoever takes the first finishes fights."""
    who, foes = fighter.name, opponents(game, fighter)
    if type(fighter) is Hero:
        for name, weapon in arms_of(fighter):
            if weapon and weapon.jammed and not name:
                yield Clear(who)
            for foe in foes:
                yield Attack(who, foe.name, name)
                if weapon and weapon.auto:
                    yield Attack(who, foe.name, name, burst=True)
    elif type(fighter) is Creature:
        for foe in foes:
            yield Attack(who, foe.name)
        for foe in foes:
            for move in other_moves(fighter, foe):
                yield Attack(who, foe.name, move.name)
    yield from closing_in(game, fighter, foes)
    yield Pass(who)
    yield from _uses(game, fighter)
    yield from first_aid(game, fighter)
    if gains_by_distance(fighter, foes):
        yield from (Walk(who, away=True), Run(who, away=True))
    yield Flee(who)
    if fighter.vehicle and not cannot_drive(game, fighter):
        yield from (Drive(who, away=True), Drive(who, away=True, daring=True))
        yield from (Ram(who, it) for it in dict.fromkeys([it.vehicle or it.name for it in foes]))
    if type(fighter) is Hero:
        yield from _boarding(game, fighter)
        for foe in foes:
            if foe.machine:
                yield from (Order(who, task, (foe.name,)) for task in COMBAT_TASKS)
        if fighter.abilities and drone_of(game, fighter):
            yield from (Direct(who, foe.name) for foe in foes)


def at_ease(game: Wasteland, hero: Hero) -> Iterator[Command]:
    """Outside a fight: patching up."""
    yield from _uses(game, hero)
    yield from first_aid(game, hero)
    yield Mend(hero.name)
    for item in hero.items:
        yield from (Repair(hero.name, item), Study(hero.name, item))
    yield Clear(hero.name)


def closing_in(game: Wasteland, fighter: Fighter, foes: list[Fighter]) -> Iterator[Command]:
    """The nearest foe first. One whose vehicle is going nowhere can get out of it."""
    if fighter.vehicle and is_stranded(game, fighter):
        yield Alight(fighter.name)
        return
    afar = sorted([it for it in foes if it.place != fighter.place], key=partial(gap, fighter))
    for way in (Drive,) if fighter.vehicle else (Run, Walk):
        for foe in afar:
            yield way(fighter.name, foe.name)


def usable(user: Fighter) -> Iterator[tuple[Ability | Item | None, str, str, Move]]:
    """All that `use` takes, each with its name and mode."""
    for ability in user.abilities:
        yield from ((ability, ability.name, it.name, it) for it in ability.moves)
    if type(user) is Creature:
        yield from ((None, it.name, "", it) for it in user.moves)
    elif type(user) is Hero:
        yield from ((it, it.name, "", item_move(it)) for it in user.items.values())


def _uses(game: Wasteland, user: Fighter) -> Iterator[Command]:
    for thing, name, mode, move in usable(user):
        offered = worth_offering(thing, move) and not in_effect(user, thing, move)
        if offered and (user.encounter or move.target != "foe"):
            for target in aims(game, user, move):
                yield Use(user.name, name, target, mode)


def first_aid(game: Wasteland, helper: Fighter) -> list[Command]:
    if not game.treatable:
        return []
    return [Treat(helper.name, it.name) for it in allies(game, helper) if it.totals.treatable]


def _boarding(game: Wasteland, hero: Hero) -> Iterator[Command]:
    """Any vehicle for one on foot, and for a passenger the wheel that nobody holds."""
    if car := game.find(hero.vehicle, Car):
        if not car.driver(game):
            yield Board(hero.name, car.name, wheel=True)
    else:
        yield from (Board(hero.name, it.name) for it in game.each(Car))
