"""What somebody can do, the plainest choice first.

A command's check is made of parts: whose turn it is, what the actor can do at all, and what holds
for one target. The common options ask the actor's part once for all targets. The rest are checked.
"""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from ...commands import Command, legal
from ..book.effects import Move
from ..book.entries import Ability, Item
from ..characters.companions import drone_of
from ..combat.attack import Attack, Pass
from ..combat.moving import Flee, Run, Walk, cannot_run, gains_by_distance, pursuer
from ..combat.robots import COMBAT_TASKS, Direct, Order
from ..combat.weapons import (
    BARE_HANDS,
    arms_of,
    cannot_fire,
    means_of_attack,
    other_moves,
    usual_move,
)
from ..core.sides import allies, opponents
from ..core.turns import cannot_fight, cannot_move, reaches
from ..effects.using import (
    Use,
    aims,
    cannot_affect,
    cannot_use,
    in_effect,
    item_move,
    way_to_use,
    worth_offering,
)
from ..gear.handling import Clear, Repair, Study
from ..harm.first_aid import Treat
from ..state.creature import Creature
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.vehicle import Car
from ..state.wasteland import Wasteland
from ..vehicles.driving import Alight, Board, Drive, Ram, cannot_drive, is_stranded
from ..world.rest import Mend

_DISTANCE = itemgetter(0)
Way = type[Drive | Run | Walk]
Usable = tuple[Ability | Item | None, str, str, Move]
"""Something that `use` takes, with its name and mode, and the move that is made with it."""


def in_a_fight(game: Wasteland, fighter: Fighter) -> list[Command]:
    """For one who is up. Attacks come first and then closing in, so that whoever takes the first
    finishes fights."""
    foes = opponents(game, fighter)
    return attacks(game, fighter, foes) + all_but_attacks(game, fighter, foes)


def attacks(game: Wasteland, fighter: Fighter, foes: list[Fighter]) -> list[Command]:
    targets = [] if cannot_fight(game, fighter) else foes
    options: list[Command] = []
    if type(fighter) is Hero:
        options = _with_weapons(game, fighter, targets)
    elif type(fighter) is Creature:
        options = _with_moves(fighter, targets)
    return _as_ordered(game, fighter, options)


def _as_ordered(game: Wasteland, fighter: Fighter, options: list[Command]) -> list[Command]:
    """An order to a robot has a say on each target, so its options get their whole checks."""
    return [*legal(game, options)] if fighter.totals.order else options


def _with_weapons(game: Wasteland, hero: Hero, foes: list[Fighter]) -> list[Command]:
    who = hero.name
    options: list[Command] = []
    for name, weapon in arms_of(hero):
        if weapon and cannot_fire(hero, weapon):
            if weapon.jammed and not name:
                options += legal(game, [Clear(who)])
            continue
        band = (weapon or BARE_HANDS).range
        for foe in foes:
            if reaches(hero, foe, band):
                options.append(Attack(who, foe.name, name))
                if weapon and weapon.auto:
                    options.append(Attack(who, foe.name, name, burst=True))
    return options


def _with_moves(creature: Creature, foes: list[Fighter]) -> list[Command]:
    who = creature.name
    options: list[Command] = []
    for foe in foes:
        if reaches(creature, foe, usual_move(creature, foe).range):
            options.append(Attack(who, foe.name))
    if len(creature.moves) > 1:
        for foe in foes:
            for move in other_moves(creature, foe):
                if reaches(creature, foe, means_of_attack(creature, move.name, foe).range):
                    options.append(Attack(who, foe.name, move.name))
    return options


def all_but_attacks(game: Wasteland, fighter: Fighter, foes: list[Fighter]) -> list[Command]:
    who, ways = fighter.name, _ways(game, fighter)
    options = _approaches(game, fighter, foes, ways)
    options.append(Pass(who))
    options += _uses(game, fighter)
    if game.treatable:
        options += legal(game, first_aid(game, fighter))
    if gains_by_distance(fighter, foes):
        for way in (Walk, Run):
            if way in ways:
                options.append(way(who, away=True))
    rare: list[Command] = [] if pursuer(fighter, foes) else [Flee(who)]
    if Drive in ways:
        rare += _driving(who, foes)
    if type(fighter) is Hero:
        rare += _boarding(game, fighter) + _commanding(game, fighter, foes)
    if rare:
        options += legal(game, rare)
    return _as_ordered(game, fighter, options)


def at_ease(game: Wasteland, hero: Hero) -> Iterator[Command]:
    """What they might try outside a fight: patching up."""
    yield from _uses(game, hero)
    yield from first_aid(game, hero)
    yield Mend(hero.name)
    for item in hero.items:
        yield from (Repair(hero.name, item), Study(hero.name, item))
    yield Clear(hero.name)


def closing_in(game: Wasteland, fighter: Fighter, foes: list[Fighter]) -> list[Command]:
    return _as_ordered(game, fighter, _approaches(game, fighter, foes, _ways(game, fighter)))


def _ways(game: Wasteland, fighter: Fighter) -> list[Way]:
    """How they can get about, the quickest way first."""
    if fighter.vehicle:
        return [] if cannot_drive(game, fighter) else [Drive]
    ways: list[Way] = [] if cannot_run(fighter) else [Run]
    return ways if cannot_move(fighter) else [*ways, Walk]


def _approaches(
    game: Wasteland, fighter: Fighter, foes: list[Fighter], ways: list[Way]
) -> list[Command]:
    """The nearest foe first. One whose vehicle is going nowhere can get out of it."""
    who, place = fighter.name, fighter.place
    if not ways:
        return [Alight(who)] if fighter.vehicle and is_stranded(game, fighter) else []
    afar = [(abs(it.place - place), it.name) for it in foes if it.place != place]
    afar.sort(key=_DISTANCE)
    return [way(who, name) for way in ways for _, name in afar]


def worth_using(user: Fighter) -> list[Usable]:
    """What the options offer of their abilities, and of their moves or their items."""
    own = (
        user.items.values() if type(user) is Hero else user.moves if type(user) is Creature else ()
    )
    return _worth_using(*user.abilities, *own)


@lru_cache(maxsize=1024)
def _worth_using(*things: Ability | Item | Move) -> list[Usable]:
    usable: list[Usable] = []
    for it in things:
        if isinstance(it, Ability):
            meant = [way for way in it.moves if way is way_to_use(it, way.name, bool(way.target))]
            usable += [(it, it.name, way.name, way) for way in meant]
        elif isinstance(it, Item):
            usable.append((it, it.name, "", item_move(it)))
        else:
            usable.append((None, it.name, "", it))
    return [it for it in usable if worth_offering(it[0], it[3])]


def _uses(game: Wasteland, user: Fighter) -> list[Command]:
    uses: list[Command] = []
    for thing, name, mode, move in worth_using(user):
        if in_effect(user, thing, move) or cannot_use(game, user, thing, move):
            continue
        if move.target == "foe" and (not user.encounter or cannot_fight(game, user)):
            continue
        for target in aims(game, user, move):
            if target is None:
                uses.append(Use(user.name, name, "", mode))
            elif move.target == "destination" or (
                reaches(user, target, move.range) and not cannot_affect(thing, move, target)
            ):
                uses.append(Use(user.name, name, target.name, mode))
    return uses


def first_aid(game: Wasteland, helper: Fighter) -> list[Command]:
    return [Treat(helper.name, it.name) for it in allies(game, helper) if it.totals.treatable]


def _driving(who: str, foes: list[Fighter]) -> list[Command]:
    rams = [Ram(who, it) for it in dict.fromkeys([it.vehicle or it.name for it in foes])]
    return [Drive(who, away=True), Drive(who, away=True, daring=True), *rams]


def _boarding(game: Wasteland, hero: Hero) -> list[Command]:
    """Any vehicle for one on foot, and for a passenger the wheel that nobody holds."""
    if not hero.vehicle:
        return [Board(hero.name, it.name) for it in game.each(Car)]
    vacant = not game.cars[hero.vehicle].driver(game)
    return [Board(hero.name, hero.vehicle, wheel=True)] if vacant else []


def _commanding(game: Wasteland, hero: Hero, foes: list[Fighter]) -> list[Command]:
    """A Human's orders to robots, and a Robot's to its drone."""
    who = hero.name
    robots = [it.name for it in foes if it.machine] if hero.human else []
    orders: list[Command] = [Order(who, task, (it,)) for it in robots for task in COMBAT_TASKS]
    if hero.abilities and drone_of(game, hero):
        orders += [Direct(who, foe.name) for foe in foes]
    return orders
