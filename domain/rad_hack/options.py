"""What somebody could do now, the plainest choice first. Only public facts are looked at."""

from __future__ import annotations

from collections.abc import Iterator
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
from .hero import SCRAP, Hero
from .moving import Flee, Run, Walk, flight_fault, run_fault
from .ranges import gap, opponents
from .rest import Mend, mending_fault
from .robots import Direct, Order, directing_fault, order_fault
from .turns import action_fault, hostility_fault, move_fault, reach_fault, reaches
from .vehicle import Car

if TYPE_CHECKING:
    from .game import RadHack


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


def fight_options(game: RadHack, fighter: Fighter) -> Iterator[Command]:
    """Attacks come first and then closing in, so that whoever takes the first finishes fights."""
    who = fighter.name
    if not action_fault(fighter):
        targets = opponents(game, fighter)
        if order := fighter.order():
            targets = [game.named[name] for name in game.named[fighter.encounter].foes]
        targets = [it for it in targets if not hostility_fault(game, fighter, it)]
        if isinstance(fighter, Hero):
            yield from _hero_attacks(game, fighter, targets)
        elif isinstance(fighter, Creature):
            yield from _creature_attacks(game, fighter, targets)
        yield from _closing_in(game, fighter, targets)
        yield Pass(who)
        yield from _uses(game, fighter, targets)
        yield from () if order else _tactics(game, fighter, targets)
    else:
        yield Pass(who)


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


def _hero_attacks(game: RadHack, hero: Hero, targets: list[Fighter]) -> Iterator[Command]:
    spare = [
        name for name, it in hero.items.items() if it.is_weapon and it.die and name != hero.weapon
    ]
    held = usable(hero, hero.weapon)
    fists = held and (held.kind == "ranged" or held.tech or not skilled(hero, held))
    for name in ("", *spare, *[UNARMED] * bool(fists)):
        weapon = usable(hero, name or hero.weapon)
        if weapon and weapon_fault(hero, weapon):
            if weapon.jammed and not name:
                yield Clear(hero.name)
            continue
        for target in targets:
            if not reach_fault(game, hero, target, weapon.range if weapon else "close"):
                yield Attack(hero.name, target.name, name)
                if weapon and weapon.auto:
                    yield Attack(hero.name, target.name, name, True)


def _creature_attacks(game: RadHack, enemy: Creature, targets: list[Fighter]) -> Iterator[Command]:
    others = list[Command]()
    for target in targets:
        best = best_move(game, enemy, target)
        if not reach_fault(game, enemy, target, best.range):
            yield Attack(enemy.name, target.name)
        for move in enemy.moves:
            useful = move.target == "foe" and move is not best and not is_idle(move, target)
            if useful and not reach_fault(game, enemy, target, move.range):
                others.append(Attack(enemy.name, target.name, move.name))
    yield from others


def _closing_in(game: RadHack, fighter: Fighter, targets: list[Fighter]) -> Iterator[Command]:
    who = fighter.name
    afar = sorted((it for it in targets if gap(fighter, it)), key=lambda it: gap(fighter, it))
    if not fighter.vehicle:
        yield from (Run(who, it.name) for it in afar if not run_fault(fighter))
        yield from (Walk(who, it.name) for it in afar if not move_fault(fighter))
    elif not driving_fault(game, fighter):
        yield from (Drive(who, it.name) for it in afar)
    elif not _is_driven(game, fighter):
        yield Alight(who)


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
        if treatable(ally) and not reach_fault(game, helper, ally, "close"):
            yield Treat(helper.name, ally.name)


def _could_use_distance(fighter: Fighter, foes: list[Fighter]) -> bool:
    """A brawler in a brawl may back off too, but it gains nothing and is not listed."""
    if fighter.abilities or any(gap(fighter, it) for it in foes):
        return True
    if isinstance(fighter, Hero):
        return any(it.range != "close" for it in fighter.items.values())
    return isinstance(fighter, Creature) and any(it.range != "close" for it in fighter.moves)


def _tactics(game: RadHack, fighter: Fighter, foes: list[Fighter]) -> Iterator[Command]:
    who = fighter.name
    yield from _first_aid(game, fighter)
    if _could_use_distance(fighter, foes):
        if not move_fault(fighter):
            yield Walk(who, away=True)
        if not run_fault(fighter):
            yield Run(who, away=True)
    if not flight_fault(game, fighter):
        yield Flee(who)
    cars = game.each(Car)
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
        for foe in foes:
            if not order_fault(game, fighter, foe):
                yield from (Order(who, task, (foe.name,)) for task in ("attack", "shut down"))
        if not directing_fault(game, fighter) and (drone := drone_of(game, fighter)):
            for foe in foes:
                if not (
                    hostility_fault(game, drone, foe) or reach_fault(game, drone, foe, "nearby")
                ):
                    yield Direct(who, foe.name)
