"""What a fighter can do now, the plainest first. Each command's own `check` has the last word."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ..commands import Command
from ..refusal import Refused
from .anatomy import HELD_WEAPON
from .attacks import Aim, Attack, Sweep, nearest
from .crippling import curable
from .defence import Dodge, Parry
from .fighter import Fighter
from .gear import AMMO, FISTS, Item, spare
from .inventory import Draw, Reload, Switch
from .medicine import Defuse, Doctor, FirstAid, Repair, Revive, Use
from .movement import Approach, Retreat, TakeOff
from .turns import Declare, Deed, Pass
from .vehicles import Alight, Car

if TYPE_CHECKING:
    from .fight import Fight
    from .game import Fallout


def _legal(game: Fallout, deeds: Iterable[Deed]) -> Iterator[Command]:
    seen = set[Deed]()
    for deed in deeds:
        try:
            deed.check(game)
        except Refused:
            continue
        if deed not in seen:
            yield deed
            seen.add(deed)


def in_a_fight(game: Fallout, fight: Fight) -> Iterator[Command]:
    fighter: Fighter = game.named[fight.waiting[0]]
    if fighter.effects and fighter.under("winded", game):
        return iter((Pass(fighter.name),))
    return _legal(game, _deeds(game, fight, fighter))


def between_fights(game: Fallout, hero: Fighter) -> Iterator[Command]:
    return _legal(game, (*_care(game, hero), Reload(hero.name)))


def usable(fighter: Fighter, weapon: Item) -> bool:
    if not weapon.rounds or fighter.stock[weapon.name]:
        return bool(weapon.skill)
    return any(fighter.stock.get(spare(weapon.name, ammo)) for ammo in AMMO)


def _deeds(game: Fallout, fight: Fight, fighter: Fighter) -> Iterator[Deed]:
    who, weapon = fighter.name, fighter.weapon()
    foes = fight.party if fighter.SEALED else fight.foes
    if "inhibitor" in fighter.hampered:
        foes = nearest(game, fight, fighter)
    armed = weapon is not FISTS and usable(fighter, weapon)
    if armed:
        for foe in foes:
            yield Attack(who, foe)
    weapons = [it for it in fighter.items.values() if usable(fighter, it)]
    draws = [Draw(who, it.name) for it in weapons if not it.natural]
    if not armed:
        yield from draws
    elif weapon.rounds and not fighter.stock[weapon.name]:
        yield Reload(who)
    natural = [it.name for it in weapons if it.natural] or [FISTS.name]
    bare = [Attack(who, it, "", name * (name != weapon.name)) for name in natural for it in foes]
    if not armed:
        yield from bare
    yield TakeOff(who)
    by_distance = sorted(foes, key=lambda it: abs(game.named[it].position - fighter.position))
    yield from (Approach(who, foe) for foe in by_distance[:1])
    yield from (Aim(who, foe) for foe in foes)
    yield from bare
    yield Pass(who)
    for foe in foes:
        for location in ("", *[part.name for part in game.named[foe].parts], HELD_WEAPON):
            yield Attack(who, foe, location)
        if fighter.luck_points:
            yield from (Attack(who, foe, it, luck=True) for it in ("", "head"))
        yield from (Approach(who, foe, pace) for pace in ("step", "walk", "run"))
        if "burst" in weapon.modes:
            yield Sweep(who, (foe,), None if who in fight.declared else 2)
    yield from (Declare(who, 2), Declare(who, 3))
    yield from (Dodge(who), Dodge(who, True), Parry(who), Parry(who, True))
    yield from (Retreat(who, "step"), Retreat(who), Alight(who))
    yield from draws
    if weapon.rounds:
        yield from (Reload(who, ammo) for ammo in AMMO)
        yield from (Switch(who, mode) for mode in weapon.modes)
    yield from _care(game, fighter)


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
