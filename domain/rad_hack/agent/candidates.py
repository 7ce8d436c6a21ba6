"""What somebody might try, the plainest choice first. Each command's check says what is legal."""

from collections.abc import Iterator
from functools import partial

from ...commands import Command
from ..book.effects import Move
from ..book.entries import Ability, Item
from ..combat.attack import Attack, Pass
from ..combat.moving import Flee, Run, Walk
from ..combat.robots import Direct, Order
from ..combat.weapons import UNARMED, is_idle, usual_move
from ..core.burdens import skilled
from ..core.ranges import gap
from ..core.sides import allies, opponents
from ..effects.using import Use, item_move
from ..gear.handling import Clear, Repair, Study
from ..harm.first_aid import Treat
from ..state.creature import Creature
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.vehicle import Car
from ..state.wasteland import Wasteland
from ..vehicles.driving import Alight, Board, Drive, Ram, cannot_drive
from ..world.rest import Mend

_TASKS = ("attack", "shut down")


def in_a_fight(game: Wasteland, fighter: Fighter) -> Iterator[Command]:
    """Attacks come first and then closing in, so that whoever takes the first finishes fights."""
    who, foes = fighter.name, opponents(game, fighter)
    if isinstance(fighter, Hero):
        for name, weapon in arms_of(fighter):
            if weapon and weapon.jammed and not name:
                yield Clear(who)
            for foe in foes:
                yield Attack(who, foe.name, name)
                if weapon and weapon.auto:
                    yield Attack(who, foe.name, name, burst=True)
    elif isinstance(fighter, Creature):
        for foe in foes:
            yield Attack(who, foe.name)
        for foe in foes:
            for move in other_moves(fighter, foe):
                yield Attack(who, foe.name, move.name)
    yield from closing_in(game, fighter, foes)
    yield Pass(who)
    yield from _uses(game, fighter, foes)
    yield from first_aid(game, fighter)
    if _gains_by_distance(fighter, foes):
        yield from (Walk(who, away=True), Run(who, away=True))
    yield Flee(who)
    if fighter.vehicle:
        yield from (Drive(who, away=True), Drive(who, away=True, daring=True))
        yield from (Ram(who, it) for it in dict.fromkeys([it.vehicle or it.name for it in foes]))
    if isinstance(fighter, Hero):
        yield from _boarding(game, fighter)
        for foe in foes:
            if foe.machine:
                yield from (Order(who, task, (foe.name,)) for task in _TASKS)
        if fighter.abilities:
            yield from (Direct(who, foe.name) for foe in foes)


def at_ease(game: Wasteland, hero: Hero) -> Iterator[Command]:
    """Outside a fight: patching up."""
    yield from _uses(game, hero, [])
    yield from first_aid(game, hero)
    yield Mend(hero.name)
    for item in hero.items:
        yield from (Repair(hero.name, item), Study(hero.name, item))
    yield Clear(hero.name)


def arms_of(hero: Hero) -> Iterator[tuple[str, Item | None]]:
    """Each weapon, as an attack names it. Bare hands come last, if they could ever be better."""
    held = hero.weapon_called(hero.weapon)
    yield "", held
    for item in hero.items.values():
        if item.die and item.is_weapon and item is not held:
            yield item.name, item
    if held and (held.kind == "ranged" or held.tech or not skilled(hero, held)):
        yield UNARMED, None


def other_moves(creature: Creature, foe: Fighter) -> list[Move]:
    """Those beside its usual one that could do something new."""
    usual = usual_move(creature, foe)
    attacks = [it for it in creature.moves if it.target == "foe" and it is not usual]
    return [it for it in attacks if not is_idle(it, foe)]


def closing_in(game: Wasteland, fighter: Fighter, foes: list[Fighter]) -> Iterator[Command]:
    """The nearest foe first. One whose vehicle is going nowhere can get out of it."""
    car = game.find(fighter.vehicle, Car)
    if car and ((driver := car.driver(game)) is None or cannot_drive(game, driver)):
        yield Alight(fighter.name)
        return
    afar = sorted([it for it in foes if it.place != fighter.place], key=partial(gap, fighter))
    for way in (Drive,) if car else (Run, Walk):
        for foe in afar:
            yield way(fighter.name, foe.name)


def _gains_by_distance(fighter: Fighter, foes: list[Fighter]) -> bool:
    """A brawler in a brawl may back off too, but gains nothing by it."""
    if fighter.abilities or any(it.place != fighter.place for it in foes):
        return True
    if isinstance(fighter, Hero):
        return any(it.range != "close" for it in fighter.items.values())
    return isinstance(fighter, Creature) and any(it.range != "close" for it in fighter.moves)


def usable(user: Fighter) -> Iterator[tuple[Ability | Item | None, str, str, Move]]:
    """All that `use` takes which does more than prompt the GM, each with its name and mode."""
    for ability in user.abilities:
        for move in () if ability.narrative else ability.moves:
            if not all(effect.note for effect in move.does):
                yield ability, ability.name, move.name, move
    if isinstance(user, Creature):
        yield from ((None, it.name, "", it) for it in user.moves if it.target != "foe")
    elif isinstance(user, Hero):
        for item in user.items.values():
            if item.use or item.kind == "drug":
                yield item, item.name, "", item_move(item)


def _uses(game: Wasteland, user: Fighter, foes: list[Fighter]) -> Iterator[Command]:
    for thing, name, mode, move in usable(user):
        # What is already in effect is not offered again. A drug may be for somebody else.
        if isinstance(thing, Item) or not user.status(name):
            for target in _aims(game, user, move, foes):
                yield Use(user.name, name, target, mode)


def _aims(game: Wasteland, user: Fighter, move: Move, foes: list[Fighter]) -> list[str]:
    if move.target is None:
        return [""]
    if move.target == "destination":
        return ["", *[it.name for it in foes if it.place != user.place]]
    return [it.name for it in (foes if move.target == "foe" else allies(game, user))]


def first_aid(game: Wasteland, helper: Fighter) -> list[Command]:
    patients = [it for it in allies(game, helper) if it.totals.treatable]
    return [Treat(helper.name, it.name) for it in patients]


def _boarding(game: Wasteland, hero: Hero) -> Iterator[Command]:
    """Any vehicle for one on foot, and for a passenger the wheel that nobody holds."""
    if car := game.find(hero.vehicle, Car):
        if not car.driver(game):
            yield Board(hero.name, car.name, wheel=True)
    else:
        yield from (Board(hero.name, it.name) for it in game.each(Car))
