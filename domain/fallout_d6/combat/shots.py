"""How an attack is settled: whom it spreads to, the roll to hit, and its damage."""

from typing import Final

from ...common.stash import GROUND, ThingLeft
from ...events import Modifiers
from ..belongings import lose_item
from ..dice.modifiers import Pool, damage_pool
from ..dice.points import throw_with_points
from ..dice.rolls import roll_total
from ..dice.wild import roll_harm
from ..events.combat import (
    Attacked,
    AttackRolled,
    AttackSeen,
    RoundsFired,
    Scattered,
    WeaponDamaged,
)
from ..events.rolls import Totalled
from ..gear.carrying import part_with
from ..harm.blasts import blast
from ..harm.body_points import never_negative
from ..harm.expiry import scene_of
from ..harm.wounds import Blow, strike
from ..secrecy import emit_numbers, show
from ..state.anatomy import HELD_WEAPON, Part
from ..state.codes import Code
from ..state.fighter import Fighter
from ..state.gear import Item
from ..state.wasteland import FalloutTable, Wasteland
from .defence import PASSIVE
from .difficulty import Shot, difficulty_of, poor_view

BURST: Final = 3
ADJACENT: Final = 2
WEAPON_RESISTANCE: Final = Code(2)


def _beside(game: Wasteland, shot: Shot) -> list[Shot]:
    """Those within 2 m of the target, friend or foe, the nearest first."""
    found: list[Shot] = []
    fight, attacker, target, weapon = shot.fight, shot.attacker, shot.target, shot.weapon
    for who in fight.members:
        other = game.fighters[who]
        if abs(other.position - target.position) <= ADJACENT and not other.dead:
            band = weapon.range_band(abs(other.position - attacker.position))
            exposed = other is not target and other is not attacker and other.cover != "full"
            if exposed and band is not None:
                found.append(Shot(fight, attacker, other, weapon, band, modifier=shot.modifier))
    found.sort(key=lambda it: abs(it.target.position - target.position))
    return found


def fire(table: FalloutTable, shot: Shot, pool: Pool | None, points: int = 0) -> None:
    """Make the attack. Without dice it spends its rounds and misses, and looks like any miss."""
    game, attacker, weapon = table.game, shot.attacker, shot.weapon
    burst = attacker.mode_of(weapon) == "burst"
    show(table, attacker, weapon)
    table.emit(Attacked(attacker.name, shot.target.name, weapon.name, shot.location, burst))
    dice = _damage_dice(shot, burst)
    if weapon.rounds:
        rounds = min(BURST, attacker.stock[weapon.name]) if burst else 1
        emit_numbers(table, attacker, RoundsFired(attacker.name, weapon.name, rounds))
    spread = weapon.spread(shot.band, burst)
    shots = [shot, *_beside(game, shot)[:spread]] if spread else [shot]
    hits = _roll_to_hit(table, shots, pool, points) if pool and pool.dice else _miss(table, shots)
    if weapon.blast:
        position = shot.target.position if hits else _scatter(table, shot)
        blow = _blow(shot, roll_total(table, attacker, "damage", dice, least=0))
        blast(table, scene_of(game, attacker.encounter), position, weapon.blast, blow)
    elif hits:
        damage = roll_total(table, attacker, "damage", dice, least=0)
        for it in hits:
            _land(table, it, damage)
    if weapon.thrown:
        _let_go(table, attacker, weapon)


def _damage_dice(shot: Shot, burst: bool) -> Pool:
    """All that bears on the damage, before the rounds are spent."""
    attacker, weapon = shot.attacker, shot.weapon
    changes: Modifiers = ()
    if burst and weapon.rounds and attacker.stock[weapon.name] < BURST:
        changes = (("short burst", -1),)
    elif not burst and weapon.modes[0] == "burst":
        changes = (("single fire", -1),)
    if spread := weapon.spread(shot.band, burst):
        changes += (("spread", -spread),)
    if weapon.adds_strength:
        changes += (("Strength Damage", weapon.strength_damage(attacker.codes["Strength"])),)
    return damage_pool(attacker.damage.get(weapon.name, weapon.damage), changes)


def _miss(table: FalloutTable, shots: list[Shot]) -> list[Shot]:
    for it in shots:
        table.emit(AttackSeen(it.attacker.name, it.target.name, False, not it.attacker.sealed))
    return []


def _scatter(table: FalloutTable, shot: Shot) -> int:
    """Where a miss goes off: 1D metres away, and short on an odd second die."""
    metres, way = table.roll(shot.attacker.name, "scatter", (6, 6))
    metres *= -1 if way % 2 else 1
    onwards = 1 if shot.target.position >= shot.attacker.position else -1
    position = shot.target.position + onwards * metres
    table.emit(Scattered(shot.weapon.name, metres, position))
    return position


def _let_go(table: FalloutTable, thrower: Fighter, weapon: Item) -> None:
    """What bursts is gone, and anything else can be picked up again."""
    thing = part_with(table, thrower, weapon.name, 1)
    if not weapon.blast:
        table.emit(ThingLeft(thrower.name, thing, GROUND))


def _roll_to_hit(table: FalloutTable, shots: list[Shot], pool: Pool, points: int) -> list[Shot]:
    """One roll, which every target faces with a difficulty of their own."""
    attacker = shots[0].attacker
    who, view = attacker.name, poor_view(table, attacker)
    hits: list[Shot] = []
    skill, code, dice = pool.skill, pool.code, pool.dice_modifiers
    total, faces, added = 0, (), ()
    for shot in shots:
        target, (against, parts) = shot.target.name, difficulty_of(table, shot, view)
        secret = parts[0] is not PASSIVE and shot.target.sealed
        if shot is shots[0]:
            total, faces, added = throw_with_points(
                table, attacker, "attack", pool, points, against, secret
            )
            if secret and not attacker.sealed:
                table.emit(Totalled(who, "attack", total, code, dice, added, faces))
        hit = total >= against
        verdict = AttackRolled(
            who, total, against, hit, added,
            skill=skill, code=code, dice=dice, difficulty=parts, faces=faces, target=target,
        )  # fmt: skip
        if secret or attacker.sealed:
            table.seal(verdict)
            table.emit(AttackSeen(who, target, hit))
        else:
            table.emit(verdict)
        if hit:
            hits.append(shot)
    return hits


def _blow(shot: Shot, damage: int, part: Part | None = None) -> Blow:
    attacker, weapon = shot.attacker, shot.weapon
    ammo = attacker.ammo.get(weapon.name, "standard")
    return Blow(
        damage, weapon.damage_type, weapon.radiation_share, part, shot.behind, ammo,
        weapon.lingers, attacker.name, weapon.name,
    )  # fmt: skip


def _land(table: FalloutTable, shot: Shot, damage: int) -> None:
    target, location = shot.target, shot.location
    if not (location and isinstance(target, Fighter)):
        strike(table, target, _blow(shot, damage))
    elif location == HELD_WEAPON:
        _damage_weapon(table, target, damage)
    else:
        strike(table, target, _blow(shot, damage, target.part_called(location)))


def _damage_weapon(table: FalloutTable, holder: Fighter, damage: int) -> None:
    weapon = holder.weapon
    resisted = roll_harm(table, holder.name, "weapon's resistance", WEAPON_RESISTANCE)
    left = never_negative((("damage", damage), ("resistance", -resisted)))
    table.emit(WeaponDamaged(holder.name, weapon.name, left.total, left))
    if holder.dents[weapon.name] >= weapon.body_points:
        lose_item(table, holder, weapon.name, destroyed=True)
