"""What somebody could do now, the plainest choice first. Only public facts are looked at."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from ..commands import Command
from .abilities import Use, ability_fault, item_fault, item_move, target_fault
from .amounts import DAY
from .blows import Body
from .burdens import skilled
from .combat import UNARMED, Attack, Pass, best_move, is_idle, usable, weapon_fault
from .companions import drone_of
from .creature import Creature
from .driving import Alight, Board, Drive, Ram, board_fault, driving_fault, ram_fault
from .effects import Band, Move
from .fighter import Fighter
from .handling import BEST_REPAIR, Clear, Repair, Study, Treat, treatable
from .hero import DRONE, SCRAP, Hero
from .moving import Flee, Run, Walk, flight_fault, run_fault
from .ranges import gap, opponents
from .rest import Mend, mending_fault
from .robots import Direct, Order, directing_fault, order_fault
from .turns import action_fault, hostility_fault, move_fault, reach_fault, reaches
from .vehicle import Car

if TYPE_CHECKING:
    from .game import RadHack

_TASKS = ("attack", "shut down")


def obvious_attack(game: RadHack, fighter: Fighter, opponents: list[str]) -> Attack | None:
    """The first of `fight_options`, if it is on an opponent, with what is in hand."""
    band: Band = "close"
    if type(fighter) is Hero and (weapon := usable(fighter, fighter.weapon)):
        if weapon_fault(fighter, weapon):
            return None
        band = weapon.range
    for name in opponents:
        target = game.named[name]
        if type(fighter) is Creature:
            band = best_move(game, fighter, target).range
        if reaches(fighter, target, band):
            return None if hostility_fault(game, fighter, target) else Attack(fighter.name, name)
    return None


def fight_options(game: RadHack, fighter: Fighter) -> list[Command]:
    """Attacks come first and then closing in, so that whoever takes the first finishes fights.

    Learners and `greedy` want them all, at every step, so each group of options is passed over
    at a glance where it can have none.
    """
    if action_fault(fighter):
        return [Pass(fighter.name)]
    targets = opponents(game, fighter)
    if order := fighter.statuses and fighter.order():
        targets = [game.named[name] for name in game.named[fighter.encounter].foes]
    targets = [it for it in targets if not hostility_fault(game, fighter, it)]
    if type(fighter) is Hero:
        options = _hero_attacks(game, fighter, targets)
    else:
        assert isinstance(fighter, Creature)
        options = _creature_attacks(game, fighter, targets)
    afar = [it for it in targets if it.place != fighter.place]
    if afar or fighter.vehicle:
        options += _closing_in(game, fighter, afar)
    options.append(Pass(fighter.name))
    options += _uses(game, fighter, targets)
    return options if order else options + _tactics(game, fighter, targets, len(afar))


def _tactics(game: RadHack, fighter: Fighter, targets: list[Fighter], afar: int) -> list[Command]:
    cars, ailing, drones = _look_around(game)
    options = [*_first_aid(game, fighter)] if ailing else []
    if afar or _could_use_distance(fighter):
        if not move_fault(fighter):
            options.append(Walk(fighter.name, away=True))
        if not run_fault(fighter):
            options.append(Run(fighter.name, away=True))
    if afar == len(targets) and not flight_fault(game, fighter):
        options.append(Flee(fighter.name))
    if cars:
        options += _driving(game, fighter, targets, cars)
    if type(fighter) is Hero:
        for foe in targets:
            if foe.machine and not order_fault(game, fighter, foe):
                options += [Order(fighter.name, task, (foe.name,)) for task in _TASKS]
        if drones:
            options += _directing(game, fighter, targets)
    return options


def _look_around(game: RadHack) -> tuple[list[Car], bool, bool]:
    """The vehicles in play, whether anybody needs first aid, and whether there is a drone."""
    cars: list[Car] = []
    ailing = drones = False
    for it in game.named.values():
        kind: object = it.__class__
        if kind is Hero:
            if it.statuses and treatable(it):
                ailing = True
            if it.kind == DRONE:
                drones = True
        elif kind is Creature:
            if it.statuses and treatable(it):
                ailing = True
        elif kind is Car and not it.hidden:
            cars.append(it)
    return cars, ailing, drones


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


def _hero_attacks(game: RadHack, hero: Hero, targets: list[Fighter]) -> list[Command]:
    options: list[Command] = []
    names = [""]
    for name, item in hero.items.items():
        if name != hero.weapon and item.die and item.is_weapon:
            names.append(name)
    held = usable(hero, hero.weapon)
    if held and (held.kind == "ranged" or held.tech or not skilled(hero, held)):
        names.append(UNARMED)
    for name in names:
        weapon = usable(hero, name) if name else held
        if weapon and weapon_fault(hero, weapon):
            if weapon.jammed and not name:
                options.append(Clear(hero.name))
            continue
        band = weapon.range if weapon else "close"
        # The targets are all in this fight, so only the range is in question.
        for target in targets:
            if reaches(hero, target, band):
                options.append(Attack(hero.name, target.name, name))
                if weapon and weapon.auto:
                    options.append(Attack(hero.name, target.name, name, True))
    return options


def _creature_attacks(game: RadHack, enemy: Creature, targets: list[Fighter]) -> list[Command]:
    plain: list[Command] = []
    others: list[Command] = []
    for target in targets:
        best = best_move(game, enemy, target)
        if reaches(enemy, target, best.range):
            plain.append(Attack(enemy.name, target.name))
        for move in enemy.moves:
            useful = move.target == "foe" and move is not best and not is_idle(move, target)
            if useful and reaches(enemy, target, move.range):
                others.append(Attack(enemy.name, target.name, move.name))
    return plain + others


def _closing_in(game: RadHack, fighter: Fighter, afar: list[Fighter]) -> list[Command]:
    who = fighter.name
    if len(afar) > 1:
        afar = sorted(afar, key=partial(gap, fighter))
    if not fighter.vehicle:
        runs: list[Command] = [] if run_fault(fighter) else [Run(who, it.name) for it in afar]
        return runs if move_fault(fighter) else runs + [Walk(who, it.name) for it in afar]
    if not driving_fault(game, fighter):
        return [Drive(who, it.name) for it in afar]
    return [] if _is_driven(game, fighter) else [Alight(who)]


def _is_driven(game: RadHack, rider: Fighter) -> bool:
    driver = game.named[rider.vehicle].driver(game) if rider.vehicle in game.named else None
    return driver is not None and not driving_fault(game, driver)


def _allies(game: RadHack, fighter: Fighter) -> list[Fighter]:
    return [
        it for it in game.around(fighter.encounter, fighter.place, 2) if it.side == fighter.side
    ]


def _aims(
    game: RadHack, user: Fighter, move: Move, foes: list[Fighter], psionic: bool = False
) -> Iterator[str]:
    among: list[Body | None] = [None]
    if move.target:
        among = [*_allies(game, user)] if move.target == "ally" else [*foes]
    if move.target == "destination":
        among = [None, *[it for it in foes if gap(user, it)]]
    for target in among:
        if not target_fault(game, user, move, target, psionic):
            yield target.name if target else ""


def _uses(game: RadHack, user: Fighter, foes: list[Fighter]) -> Iterator[Command]:
    who = user.name
    for ability in user.abilities:
        if ability.narrative or user.status(ability.name) or ability_fault(game, user, ability):
            continue
        for move in ability.moves:
            if not all(it.note for it in move.does):
                for target in _aims(game, user, move, foes, ability.kind == "power"):
                    yield Use(who, ability.name, target, move.name)
    if isinstance(user, Creature):
        for move in user.moves:
            if move.target != "foe" and not user.status(move.name):
                yield from (Use(who, move.name, it) for it in _aims(game, user, move, foes))
    elif isinstance(user, Hero):
        for item in user.items.values():
            if (item.use or item.kind == "drug") and not item_fault(user, item):
                for target in _aims(game, user, item_move(item), foes):
                    if not (item.kind == "drug" and game.named[target or who].machine):
                        yield Use(who, item.name, target)


def _first_aid(game: RadHack, helper: Fighter) -> Iterator[Command]:
    for ally in _allies(game, helper):
        if ally.statuses and treatable(ally) and not reach_fault(game, helper, ally, "close"):
            yield Treat(helper.name, ally.name)


def _could_use_distance(fighter: Fighter) -> bool:
    """A brawler in a brawl may back off too, but it gains nothing and is not listed."""
    if fighter.abilities:
        return True
    if isinstance(fighter, Hero):
        return any(it.range != "close" for it in fighter.items.values())
    return isinstance(fighter, Creature) and any(it.range != "close" for it in fighter.moves)


def _driving(
    game: RadHack, fighter: Fighter, foes: list[Fighter], cars: list[Car]
) -> Iterator[Command]:
    who = fighter.name
    if not driving_fault(game, fighter):
        yield Drive(who, away=True)
        if isinstance(fighter, Hero):
            yield Drive(who, away=True, daring=True)
        theirs = [it for it in cars if any(foe.vehicle == it.name for foe in foes)]
        yield from (
            Ram(who, it.name) for it in (*foes, *theirs) if not ram_fault(game, fighter, it)
        )
    if isinstance(fighter, Hero):
        for car in cars:
            wheel = car.name == fighter.vehicle and not car.driver(game)
            boards = wheel or not fighter.vehicle
            if boards and not board_fault(game, fighter, car) and not fighter.stopped("moves"):
                yield Board(who, car.name, wheel)


def _directing(game: RadHack, owner: Hero, foes: list[Fighter]) -> Iterator[Command]:
    if not directing_fault(game, owner) and (drone := drone_of(game, owner)):
        for foe in foes:
            if not (hostility_fault(game, drone, foe) or reach_fault(game, drone, foe, "nearby")):
                yield Direct(owner.name, foe.name)
