"""What a fighter can do now, the plainest first. Each command's own `check` has the last word."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ..commands import Command
from ..refusal import Refused
from .anatomy import HELD_WEAPON
from .attacks import Aim, Attack, Sweep, nearest, skill_with
from .crippling import curable
from .defence import Dodge, Parry
from .fighter import Fighter
from .gear import AMMO, FISTS, POINT_BLANK, Item, spare
from .inventory import Draw, Reload, Switch
from .medicine import Use
from .movement import Approach, Retreat, TakeOff
from .pools import pool_of
from .treatment import Defuse, Doctor, FirstAid, Repair, Revive
from .turns import Declare, Deed, Pass, within_reach
from .vehicles import Alight, Car, vehicle_of

if TYPE_CHECKING:
    from .fight import Fight
    from .game import Fallout


Alike = list[Deed]
"""Deeds that differ in nothing that `check` could refuse, so that the first speaks for all."""


def _legal(game: Fallout, deeds: Iterable[Deed | Alike], seen: set[Deed]) -> Iterator[Command]:
    for deed in deeds:
        try:
            if isinstance(deed, list):
                deed[0].check(game)
                yield from deed
            elif deed not in seen:
                seen.add(deed)
                deed.check(game)
                yield deed
        except Refused:
            continue


def in_a_fight(game: Fallout, fight: Fight) -> Iterator[Command]:
    fighter: Fighter = game.named[fight.waiting[0]]
    if fighter.effects and fighter.under("winded", game):
        yield Pass(fighter.name)
        return
    foes = fight.party if fighter.sealed else fight.foes
    if "inhibitor" in fighter.hampered:
        foes = nearest(game, fight, fighter)
    plain = _plain_attack(game, fighter, foes)
    if plain:
        yield plain
    yield from _legal(game, _deeds(game, fight, fighter, foes), {plain} if plain else set())


def _plain_attack(game: Fallout, fighter: Fighter, foes: list[str]) -> Attack | None:
    """An attack that needs no `check`. Most turns of a simulation look no further."""
    weapon = fighter.weapon()
    if weapon is FISTS or "on the defensive" in fighter.effects:
        return None
    if weapon.rounds and not fighter.stock[weapon.name]:
        return None
    if fighter.sealed or pool_of(game, fighter, skill_with(fighter, weapon), "attack").dice:
        for foe in foes:
            if _in_range(fighter, weapon, game.named[foe]):
                return Attack(fighter.name, foe)
    return None


def _in_range(fighter: Fighter, weapon: Item, foe: Fighter) -> bool:
    metres = abs(foe.position - fighter.position)
    if not weapon.range:
        return metres <= POINT_BLANK
    return (metres <= weapon.range[-1] or metres <= POINT_BLANK) and foe.cover != "full"


def _targets(game: Fallout, fighter: Fighter, weapon: Item, foes: list[str]) -> list[str]:
    return [foe for foe in foes if _in_range(fighter, weapon, game.named[foe])]


def between_fights(game: Fallout, hero: Fighter) -> Iterator[Command]:
    return _legal(game, (*_care(game, hero), Reload(hero.name)), set())


def usable(fighter: Fighter, weapon: Item) -> bool:
    if not weapon.rounds or fighter.stock[weapon.name]:
        return bool(weapon.skill)
    return any(fighter.stock.get(spare(weapon.name, ammo)) for ammo in AMMO)


def _deeds(
    game: Fallout, fight: Fight, fighter: Fighter, foes: list[str]
) -> Iterator[Deed | Alike]:
    """A refusal is slow, so deeds that plainly stand no chance are left out."""
    who, weapon = fighter.name, fighter.weapon()
    targets = _targets(game, fighter, weapon, foes)
    if weapon is FISTS or not usable(fighter, weapon):
        yield from _draws(fighter)
        yield from _bare_attacks(game, fighter, foes)
    elif weapon.rounds and not fighter.stock[weapon.name]:
        yield Reload(who)
    else:
        yield from (Attack(who, foe) for foe in targets)
    if fighter.grounded:
        yield TakeOff(who)
    walks = who not in fight.moved
    if foes and walks:
        here = fighter.position
        yield Approach(who, min(foes, key=lambda it: abs(game.named[it].position - here)))
    if weapon.range and walks:
        yield from (Aim(who, foe) for foe in targets)
    yield from _bare_attacks(game, fighter, foes)
    yield Pass(who)
    for foe in targets:
        parts = [*{part.name: None for part in game.named[foe].parts}]
        if parts:
            yield [Attack(who, foe, location) for location in parts]
        if game.named[foe].held:
            yield Attack(who, foe, HELD_WEAPON)
        if fighter.luck_points:
            yield [Attack(who, foe, it, luck=True) for it in ("", *parts[:1])]
        if "burst" in weapon.modes:
            yield Sweep(who, (foe,), None if who in fight.declared else 2)
    for foe in foes if walks else ():
        if abs(game.named[foe].position - fighter.position) > 1:
            yield from (Approach(who, foe, "step"), Approach(who, foe), Approach(who, foe, "run"))
    if who in fight.declared:
        yield from (Dodge(who), Dodge(who, True), Parry(who), Parry(who, True))
    else:
        yield [Declare(who, 2), Declare(who, 3)]
        yield [Dodge(who), Dodge(who, True)]
        yield [Parry(who), Parry(who, True)]
    if walks:
        yield from (Retreat(who, "step"), Retreat(who))
    if vehicle_of(game, fighter):
        yield Alight(who)
    yield from _draws(fighter)
    if weapon.rounds:
        yield from (Reload(who, it) for it in AMMO if fighter.stock.get(spare(weapon.name, it)))
        yield from (Switch(who, it) for it in weapon.modes if it != fighter.mode_of(weapon))
    yield from _care(game, fighter)


def _draws(fighter: Fighter) -> Iterator[Deed]:
    for item in fighter.items.values():
        if not item.natural and item.name != fighter.held and usable(fighter, item):
            yield Draw(fighter.name, item.name)


def _bare_attacks(game: Fallout, fighter: Fighter, foes: list[str]) -> Iterator[Deed]:
    natural = [it for it in fighter.items.values() if it.natural and usable(fighter, it)]
    for weapon in natural or [FISTS]:
        name = "" if weapon is fighter.weapon() else weapon.name
        yield from (
            Attack(fighter.name, it, "", name) for it in _targets(game, fighter, weapon, foes)
        )


def _care(game: Fallout, fighter: Fighter) -> Iterator[Deed]:
    """Treatment for those who visibly need it."""
    who, medicines = fighter.name, [it for it in fighter.items.values() if it.is_medicine]
    for other in (*game.each(Fighter), *game.each(Car)):
        if not within_reach(fighter, other):
            continue
        name = other.name
        if "overheating" in other.effects:
            yield Defuse(who, name)
        if isinstance(other, Car):
            if other.health < other.full_health:
                yield Repair(who, name)
        elif other.side != fighter.side:
            continue
        elif other.dead:
            yield Revive(who, name)
        else:
            hurt = other.wound != "Unhurt" if other.sealed else other.injury or other.bp < other.cap
            sick = other.radiation != "None"
            for item in medicines:
                heals = item.heals and (hurt or other.crippled)
                protects = item.protects and "Rad-X" not in other.effects and not other.immune
                if heals or protects or (item.removes_rads and sick):
                    yield Use(who, item.name, name)
            if hurt and other.species == "robot":
                yield Repair(who, name)
            elif hurt:
                yield from (FirstAid(who, name), Doctor(who, name))
            if sick:
                yield Doctor(who, name, rads=True)
            for location in curable(other) if other.crippled else ():
                yield from (it(who, name, location=location) for it in (Doctor, Repair))
