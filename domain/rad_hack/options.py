"""What somebody could do now, the plainest choice first. Only public facts are looked at."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from ..commands import Command
from .abilities import Use, ability_fault, aims, item_fault, item_move
from .amounts import DAY
from .blows import Body
from .burdens import skilled
from .catalogue import WEAPONS
from .combat import UNARMED, Attack, Pass, best_move, is_idle, usable, weapon_fault
from .creature import Creature
from .driving import Alight, Board, Drive, Ram, board_fault, driving_fault, ram_fault
from .effects import DISTANT, Band, Move
from .fighter import Fighter
from .handling import BEST_REPAIR, Clear, Repair, Study, Treat, treatable
from .hero import DRONE, SCRAP, Hero
from .moving import Flee, Run, Walk, flight_fault, run_fault
from .ranges import allies, opponents
from .rest import Mend, mending_fault
from .robots import Direct, Order, order_fault
from .turns import action_fault, hostility_fault, move_fault, reaches, within_reach
from .vehicle import Car

if TYPE_CHECKING:
    from .fight import Fight
    from .game import RadHack

_PLACE = attrgetter("place")
_TASKS = ("attack", "shut down")


class AllOptions(chain[Command]):
    """Every option of those who are up in a fight. Given these, `greedy` lists only the best."""

    __slots__ = ()


def obvious_attack(game: RadHack, fight: Fight) -> Attack | None:
    """The next fighter's first option, if it is an attack on an opponent with what is in hand."""
    fighter = game.named[fight.waiting[0]]
    band: Band = "close"
    if type(fighter) is Hero and (weapon := usable(fighter, fighter.weapon)):
        if weapon_fault(fighter, weapon):
            return None
        band = weapon.range
    for name in fight.foes if type(fighter) is Hero else fight.party:
        target = game.named[name]
        if type(fighter) is Creature and fighter.moves:
            band = best_move(game, fighter, target).range
        if reaches(fighter, target, band):
            return None if hostility_fault(game, fighter, target) else Attack(fighter.name, name)
    return None


def fight_options(game: RadHack, fighter: Fighter) -> list[Command]:
    return options_against(game, fighter, fair_game(game, fighter, opponents(game, fighter)))


def fair_game(game: RadHack, fighter: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """Whom they may attack: all of these opponents or none, unless they are under an order."""
    if fighter.machine and fighter.order():
        foes = [game.named[name] for name in game.named[fighter.encounter].foes]
        return [it for it in foes if not hostility_fault(game, fighter, it)]
    return [] if foes and hostility_fault(game, fighter, foes[0]) else foes


def options_against(
    game: RadHack, fighter: Fighter, targets: list[Fighter], idle: bool = True
) -> list[Command]:
    """Attacks come first and then closing in, so that whoever takes the first finishes fights.

    Without `idle`, passing and merely getting somewhere are left out. Learners and `greedy` ask
    at every step, so each group of options is passed over at a glance where it can have none.
    """
    if not targets and action_fault(fighter):
        return [Pass(fighter.name)]
    if type(fighter) is Hero:
        options = _hero_attacks(fighter, targets)
    else:
        assert type(fighter) is Creature
        options = _creature_attacks(game, fighter, targets)
    if idle:
        options += _closing_in(game, fighter, targets)
        options.append(Pass(fighter.name))
    options += _uses(game, fighter, targets)
    if fighter.machine and fighter.order():
        return options
    if game.lasting:
        options += _first_aid(game, fighter)
    if idle:
        options += _getting_away(game, fighter, targets)
    if fighter.vehicle:
        options += _driving(game, fighter, targets, idle)
    elif not idle and type(fighter) is Hero and steps_back_to_shoot(game, fighter):
        options.append(Walk(fighter.name, "", True))
    if type(fighter) is Hero:
        options += _hero_tactics(game, fighter, targets)
    return options


def free_options(game: RadHack, hero: Hero) -> Iterator[Command]:
    """Outside a fight: patching up."""
    if action_fault(hero) or hero.order():
        return
    yield from _uses(game, hero, [])
    yield from _first_aid(game, hero)
    if hero.holds(SCRAP) and not mending_fault(hero, game.clock // DAY):
        yield Mend(hero.name)
    for item in hero.items.values():
        if item.has_quality and (item.die or 0) < BEST_REPAIR and hero.holds(SCRAP):
            yield Repair(hero.name, item.name)
        if item.strange:
            yield Study(hero.name, item.name)
    if any(it.jammed for it in hero.items.values()):
        yield Clear(hero.name)


def _hero_attacks(hero: Hero, targets: list[Fighter]) -> list[Command]:
    options: list[Command] = []
    who, held = hero.name, usable(hero, hero.weapon)
    arms = [("", held)]
    for item in hero.items.values():
        if item.die and item.kind in WEAPONS and item is not held:
            arms.append((item.name, item))
    if held and (held.kind == "ranged" or held.tech or not skilled(hero, held)):
        arms.append((UNARMED, None))
    for name, weapon in arms:
        if weapon and weapon_fault(hero, weapon):
            if weapon.jammed and not name:
                options.append(Clear(who))
            continue
        for target in within_reach(hero, targets, weapon.range if weapon else "close"):
            options.append(Attack(who, target.name, name))
            if weapon and weapon.auto:
                options.append(Attack(who, target.name, name, True))
    return options


def _creature_attacks(game: RadHack, enemy: Creature, targets: list[Fighter]) -> list[Command]:
    plain: list[Command] = []
    if len(enemy.moves) < 2 and targets:
        for target in within_reach(enemy, targets, best_move(game, enemy, targets[0]).range):
            plain.append(Attack(enemy.name, target.name))
        return plain
    others: list[Command] = []
    for target in targets:
        best = best_move(game, enemy, target)
        if reaches(enemy, target, best.range):
            plain.append(Attack(enemy.name, target.name))
        for move in enemy.moves:
            other = move.target == "foe" and move is not best
            if other and reaches(enemy, target, move.range) and not is_idle(move, target):
                others.append(Attack(enemy.name, target.name, move.name))
    return plain + others


def _closing_in(game: RadHack, fighter: Fighter, targets: list[Fighter]) -> list[Command]:
    who, place = fighter.name, fighter.place
    if fighter.vehicle:
        driver = game.named[fighter.vehicle].driver(game)
        if driver is None or driving_fault(game, driver):
            return [Alight(who)]
        if driver is not fighter:
            return []
    afar: list[tuple[int, int, str]] = []
    for it in targets:
        if it.place != place:
            afar.append((abs(it.place - place), len(afar), it.name))
    if not afar:
        return []
    afar.sort()
    options: list[Command] = []
    for way in (Drive,) if fighter.vehicle else _ways_on_foot(fighter):
        for _, _, name in afar:
            options.append(way(who, name))
    return options


def _ways_on_foot(fighter: Fighter) -> tuple[type[Run | Walk], ...]:
    """For one who is in no vehicle."""
    if not (fighter.statuses or fighter.spent):
        return Run, Walk
    return (Run,) * (not run_fault(fighter)) + (Walk,) * (not move_fault(fighter))


def _getting_away(game: RadHack, fighter: Fighter, targets: list[Fighter]) -> list[Command]:
    options: list[Command] = []
    afar = distant = 0
    for it in targets:
        if it.place != fighter.place:
            afar += 1
            distant += abs(it.place - fighter.place) >= DISTANT
    if not fighter.vehicle and (afar or _could_use_distance(fighter)):
        for way in _ways_on_foot(fighter)[::-1]:
            options.append(way(fighter.name, "", True))
    if distant == len(targets) and not flight_fault(game, fighter):
        options.append(Flee(fighter.name))
    return options


def steps_back_to_shoot(game: RadHack, hero: Fighter) -> bool:
    """Whether a step back pays: shooting at Close range has Disadvantage, and the move is free."""
    if type(hero) is not Hero:
        return False
    weapon = usable(hero, hero.weapon)
    if weapon and weapon.kind == "ranged":
        shoots = not weapon.jammed and (hero.slugs or not weapon.slugs)
    else:
        shoots = hero.ability_die and "ranged" in [it.moves[0].attack for it in hero.abilities]
    places = map(_PLACE, opponents(game, hero)) if shoots else ()
    return hero.place in places and _could_use_distance(hero) and not move_fault(hero)


def _could_use_distance(fighter: Fighter) -> bool:
    """A brawler in a brawl may back off too, but it gains nothing and is not listed."""
    armed: Any = fighter
    for it in armed.moves if fighter.SEALED else armed.items.values():
        if it.range != "close":
            return True
    return bool(fighter.abilities)


def _uses(game: RadHack, user: Fighter, foes: list[Fighter]) -> list[Command]:
    options: list[Command] = []
    who = user.name
    for ability in user.abilities if user.ability_die else ():
        if ability.narrative or (user.statuses and user.status(ability.name)):
            continue
        for move in () if ability_fault(game, user, ability) else ability.moves:
            if not _only_told(move):
                for target in aims(game, user, move, foes, ability.kind == "power"):
                    options.append(Use(who, ability.name, target, move.name))
    if type(user) is Creature:
        for move in user.moves:
            if move.target != "foe" and not user.status(move.name):
                for target in aims(game, user, move, foes):
                    options.append(Use(who, move.name, target))
    elif type(user) is Hero:
        for item in user.items.values():
            if (item.use or item.kind == "drug") and not item_fault(user, item):
                for target in aims(game, user, item_move(item), foes):
                    if not (item.kind == "drug" and game.named[target or who].machine):
                        options.append(Use(who, item.name, target))
    return options


def _only_told(move: Move) -> bool:
    for effect in move.does:  # noqa: SIM110 (a generator takes three times as long)
        if not effect.note:
            return False
    return True


def _first_aid(game: RadHack, helper: Fighter) -> list[Command]:
    kind: object = type(helper)
    for name in game.lasting:
        it: Any = game.named.get(name)
        if type(it) is kind and it.statuses and treatable(it):
            near = within_reach(helper, allies(game, helper), "close")
            return [Treat(helper.name, it.name) for it in near if it.statuses and treatable(it)]
    return []


def _driving(game: RadHack, rider: Fighter, foes: list[Fighter], idle: bool) -> list[Command]:
    options: list[Command] = []
    who = rider.name
    if game.named[rider.vehicle].crew[0] != who or driving_fault(game, rider):
        return options
    if idle:
        options.append(Drive(who, "", True))
        if type(rider) is Hero:
            options.append(Drive(who, "", True, True))
    marks: dict[str, Body] = {}
    for foe in foes:
        name = foe.vehicle or foe.name
        marks[name] = game.named[name]
    for name, mark in marks.items():
        if not ram_fault(game, rider, mark):
            options.append(Ram(who, name))
    return options


def _hero_tactics(game: RadHack, hero: Hero, foes: list[Fighter]) -> list[Command]:
    """Boarding, and orders to robots and drones."""
    options: list[Command] = []
    who, named = hero.name, game.named
    if hero.vehicle:
        cars = [] if named[hero.vehicle].driver(game) else [named[hero.vehicle]]
    else:
        cars = game.each(Car) if Car in map(type, named.values()) else []
    for car in cars:
        if not board_fault(game, hero, car) and not hero.stopped("moves"):
            options.append(Board(who, car.name, bool(hero.vehicle)))
    for foe in foes if hero.kind == "Human" else ():
        if foe.machine and not order_fault(game, hero, foe):
            for task in _TASKS:
                options.append(Order(who, task, (foe.name,)))
    for name in named[hero.encounter].party if hero.ability_die else ():
        drone = named[name]
        if drone.owner == who and drone.kind == DRONE:
            for foe in within_reach(drone, foes, "nearby"):
                if not hostility_fault(game, drone, foe):
                    options.append(Direct(who, foe.name))
    return options
