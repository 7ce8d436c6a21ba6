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
from .turns import Declare, Deed, Pass
from .vehicles import Alight, Car

if TYPE_CHECKING:
    from .fight import Fight
    from .game import Fallout


def _legal(game: Fallout, deeds: Iterable[Deed], seen: set[Deed]) -> Iterator[Command]:
    for deed in deeds:
        if deed in seen:
            continue
        try:
            deed.check(game)
        except Refused:
            continue
        yield deed
        seen.add(deed)


def in_a_fight(game: Fallout, fight: Fight) -> Iterator[Command]:
    fighter: Fighter = game.named[fight.waiting[0]]
    if fighter.effects and fighter.under("winded", game):
        yield Pass(fighter.name)
        return
    foes = fight.party if fighter.SEALED else fight.foes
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
    if fighter.SEALED or pool_of(game, fighter, skill_with(fighter, weapon), "attack").dice:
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


def _deeds(game: Fallout, fight: Fight, fighter: Fighter, foes: list[str]) -> Iterator[Deed]:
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
    if foes:
        here = fighter.position
        yield Approach(who, min(foes, key=lambda it: abs(game.named[it].position - here)))
    yield from (Aim(who, foe) for foe in targets)
    yield from _bare_attacks(game, fighter, foes)
    yield Pass(who)
    for foe in targets:
        parts = [part.name for part in game.named[foe].parts]
        yield from (Attack(who, foe, location) for location in (*parts, HELD_WEAPON))
        if fighter.luck_points:
            yield from (Attack(who, foe, it, luck=True) for it in ("", *parts[:1]))
        if "burst" in weapon.modes:
            yield Sweep(who, (foe,), None if who in fight.declared else 2)
    yield from (Approach(who, foe, pace) for foe in foes for pace in ("step", "walk", "run"))
    yield from (Declare(who, 2), Declare(who, 3))
    yield from (Dodge(who), Dodge(who, True), Parry(who), Parry(who, True))
    yield from (Retreat(who, "step"), Retreat(who), Alight(who))
    yield from _draws(fighter)
    if weapon.rounds:
        yield from (Reload(who, ammo) for ammo in AMMO)
        yield from (Switch(who, mode) for mode in weapon.modes)
    yield from _care(game, fighter)


def _draws(fighter: Fighter) -> Iterator[Deed]:
    for item in fighter.items.values():
        if not item.natural and usable(fighter, item):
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
            hurt = other.wound != "Unhurt" if other.SEALED else other.injury or other.bp < other.cap
            sick = other.radiation != "None"
            for item in medicines:
                heals = item.heals and (hurt or other.crippled)
                protects = item.protects and "Rad-X" not in other.effects and not other.immune
                if heals or protects or (item.removes_rads and sick):
                    yield Use(who, item.name, name)
            if hurt:
                yield from (FirstAid(who, name), Doctor(who, name), Repair(who, name))
            if sick:
                yield Doctor(who, name, rads=True)
            for location in curable(other):
                yield from (it(who, name, location=location) for it in (Doctor, Repair))
