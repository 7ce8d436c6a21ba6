"""What a fighter might try, the plainest first. Each command's check says which are options."""

from collections.abc import Iterator

from ...aggregates import NEUTRAL
from ...commands import Action
from ..combat.attacks import Aim, Attack, Sweep, nearest
from ..combat.defence import Dodge, Parry
from ..combat.driving import Alight
from ..combat.movement import Approach, Retreat, TakeOff
from ..gear.readying import Draw, Reload, Switch
from ..harm.crippling import curable
from ..healing.medicine import UseMedicine, needs
from ..healing.recovery import looks_hurt
from ..healing.treatment import Defuse, Doctor, FirstAid, Repair, Revive
from ..state.anatomy import HELD_WEAPON
from ..state.car import Car
from ..state.fight import Fight
from ..state.fighter import Fighter
from ..state.gear import AMMO, FISTS, Item
from ..state.wasteland import Wasteland
from ..turns import Declare, Pass, must_wait_for_peace


def quarry(game: Wasteland, fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The opponents who stand or, for a robot in a frenzy, whoever is nearest."""
    names = nearest(game, fight, fighter) if fighter.frenzied else fight.opponents_of(fighter.side)
    return game.those(names, Fighter)


def in_a_fight(game: Wasteland, fight: Fight, fighter: Fighter) -> Iterator[Action]:
    who, weapon, foes = fighter.name, fighter.weapon, quarry(game, fight, fighter)
    armed = weapon is not FISTS and fighter.usable(weapon)
    if armed:
        if not fighter.loaded(weapon):
            yield Reload(who)
        yield from (Attack(who, foe.name) for foe in foes)
    else:
        yield from _draws(fighter)
        yield from _bare_attacks(fighter, foes)
    yield TakeOff(who)
    closest = min(foes, key=lambda it: abs(it.position - fighter.position), default=None)
    if closest:
        yield Approach(who, closest.name)
    yield from (Aim(who, foe.name) for foe in foes)
    if armed:
        yield from (it for it in _bare_attacks(fighter, foes) if it.weapon)
    yield Pass(who)
    for other in fighter.other_weapons:
        if other.thrown:
            yield from (attack_with(fighter, other, foe.name) for foe in foes)
    yield from _special_attacks(fight, fighter, foes)
    for foe in foes:
        paces = ("step", "run") if foe is closest else ("step", "walk", "run")
        yield from (Approach(who, foe.name, pace) for pace in paces)
    yield from (Declare(who, 2), Declare(who, 3))
    yield from (kind(who, full) for kind in (Dodge, Parry) for full in (False, True))
    yield from (Retreat(who, "step"), Retreat(who), Alight(who))
    if armed:
        yield from _draws(fighter)
    yield from (Reload(who, ammo) for ammo in AMMO)
    yield from (Switch(who, mode) for mode in weapon.modes)
    yield from care(game, fighter)
    if not fighter.frenzied:
        others = fight.on_their_feet() if fighter.side == NEUTRAL else fight.bystanders
        yield from (Attack(who, other) for other in others)


def between_fights(game: Wasteland, hero: Fighter) -> Iterator[Action]:
    yield from care(game, hero)
    yield Reload(hero.name)


def _draws(fighter: Fighter) -> list[Draw]:
    packed = [it for it in fighter.other_weapons if not (it.natural or it.thrown)]
    return [Draw(fighter.name, it.name) for it in packed if fighter.usable(it)]


def attack_with(
    fighter: Fighter, weapon: Item, target: str, location: str = "", luck: bool = False
) -> Attack:
    """The weapon in hand goes without saying."""
    called = "" if weapon is fighter.weapon else weapon.name
    return Attack(fighter.name, target, location, called, luck)


def _bare_attacks(fighter: Fighter, foes: list[Fighter]) -> Iterator[Attack]:
    for weapon in fighter.bare_weapons():
        yield from (attack_with(fighter, weapon, foe.name) for foe in foes)


def _special_attacks(fight: Fight, fighter: Fighter, foes: list[Fighter]) -> list[Action]:
    """V.A.T.S., Luck and sweeps. Luck goes on a plain attack, or on one at the first location."""
    who, ready = fighter.name, fighter.ready_weapons()
    attacks: list[Action] = []
    for foe in foes:
        name, locations = foe.name, [*[part.name for part in foe.parts], HELD_WEAPON]
        for arm in ready:
            if arm.range_band(abs(foe.position - fighter.position)) is not None:
                attacks += [attack_with(fighter, arm, name, it) for it in locations]
        if fighter.luck_points:
            attacks += [attack_with(fighter, ready[0], name, it, True) for it in ("", locations[0])]
        attacks.append(Sweep(who, (name,), None if who in fight.declared else 2))
    return attacks


def care(game: Wasteland, fighter: Fighter) -> Iterator[Action]:
    """For friends who visibly need it, for damaged vehicles, and for whatever will explode."""
    who = fighter.name
    for other in game.each(Fighter):
        if "overheating" in other.effects:
            yield Defuse(who, other.name)
        if other.side == fighter.side:
            yield from _treatments(game, fighter, other)
    for car in game.each(Car):
        if looks_hurt(car):
            yield from (Defuse(who, car.name), Repair(who, car.name))


def _treatments(game: Wasteland, healer: Fighter, patient: Fighter) -> Iterator[Action]:
    who, name = healer.name, patient.name
    if patient.dead:
        yield Revive(who, name)
        return
    yield from (
        UseMedicine(who, it.name, name) for it in healer.items.values() if needs(patient, it)
    )
    if looks_hurt(patient):
        yield from (FirstAid(who, name), Doctor(who, name), Repair(who, name))
    if patient.radiation != "None":
        yield Doctor(who, name, rads=True)
    for location in () if must_wait_for_peace(game, "Surgery") else curable(patient):
        yield from (Doctor(who, name, location=location), Repair(who, name, location=location))
