"""How an attack is settled: whom it spreads to, the roll to hit, and its damage."""

from typing import Final

from ...events import Modifiers
from ..dice.modifiers import Pool, damage_pool
from ..dice.points import throw_with_points
from ..dice.rolls import roll_total
from ..dice.wild import roll_wild
from ..events.combat import Attacked, AttackRolled, AttackSeen, RoundsFired, WeaponDamaged
from ..events.gear import ItemLost
from ..events.rolls import Totalled
from ..harm.wounds import Blow, strike
from ..state.anatomy import HELD_WEAPON, Part
from ..state.fighter import Fighter
from ..state.wasteland import FalloutTable, Wasteland
from .defence import PASSIVE
from .difficulty import Shot, difficulty_of, poor_view

BURST: Final = 3
ADJACENT: Final = 2
WEAPON_RESISTANCE: Final = 2


def spread_to(game: Wasteland, shot: Shot) -> list[Shot]:
    """One more target for each range increment: the nearest within 2 m, friend or foe."""
    found: list[Shot] = []
    fight, attacker, target, weapon = shot.fight, shot.attacker, shot.target, shot.weapon
    for who in fight.members:
        other = game.the(who, Fighter)
        if abs(other.position - target.position) <= ADJACENT and not other.dead:
            band = weapon.range_band(abs(other.position - attacker.position))
            exposed = other is not target and other is not attacker and other.cover != "full"
            if exposed and band is not None:
                found.append(Shot(fight, attacker, other, weapon, band, modifier=shot.modifier))
    found.sort(key=lambda it: abs(it.target.position - target.position))
    return found[: shot.band - 1]


def fire(table: FalloutTable, shot: Shot, pool: Pool | None, points: int = 0) -> None:
    """Make the attack. Without dice it spends its rounds and misses, and looks like any miss."""
    game, attacker, weapon = table.game, shot.attacker, shot.weapon
    who, burst = attacker.name, attacker.mode_of(weapon) == "burst"
    table.emit(Attacked(who, shot.target.name, weapon.name, shot.location, burst))
    changes: Modifiers = ()  # To the dice of damage.
    if weapon.rounds:
        rounds = min(BURST, attacker.stock[weapon.name]) if burst else 1
        table.emit(RoundsFired(who, weapon.name, rounds))
        if burst and rounds < BURST:
            changes = (("short burst", -1),)
    if not burst and weapon.modes[0] == "burst":
        changes = (("single fire", -1),)
    shots = [shot]
    if shot.band > 1 and (burst or weapon.spreads):
        changes += (("spread", 1 - shot.band),)
        shots += spread_to(game, shot)
    if pool is None or not pool.dice:
        for it in shots:
            table.emit(AttackSeen(who, it.target.name, False))
    elif hits := _roll_to_hit(table, shots, pool, points):
        if weapon.adds_strength:
            changes += (("Strength Damage", attacker.strength_damage),)
        code = attacker.damage.get(weapon.name, weapon.damage)
        damage = roll_total(table, attacker, "damage", damage_pool(code, changes), least=0)
        for it in hits:
            _land(table, it, damage)


def _roll_to_hit(table: FalloutTable, shots: list[Shot], pool: Pool, points: int) -> list[Shot]:
    """One roll, which every target faces with a difficulty of their own."""
    attacker = shots[0].attacker
    who, view = attacker.name, poor_view(table, attacker)
    hits: list[Shot] = []
    skill, code, dice = pool.skill, pool.code, pool.dice_modifiers
    total, added = 0, ()
    for shot in shots:
        target, (against, parts) = shot.target.name, difficulty_of(table, shot, view)
        secret = parts[0] is not PASSIVE and shot.target.sealed
        if shot is shots[0]:
            total, added = throw_with_points(
                table, attacker, "attack", pool, points, against, secret
            )
            if secret and not attacker.sealed:
                table.emit(Totalled(who, "attack", total, code, dice, added))
        hit = total >= against
        verdict = AttackRolled(who, total, against, hit, added, skill, code, dice, parts, target)
        if secret or attacker.sealed:
            table.seal(verdict)
            table.emit(AttackSeen(who, target, hit))
        else:
            table.emit(verdict)
        if hit:
            hits.append(shot)
    return hits


def _land(table: FalloutTable, shot: Shot, damage: int) -> None:
    target, weapon, location = shot.target, shot.weapon, shot.location
    part: Part | None = None
    if location and isinstance(target, Fighter):
        if location == HELD_WEAPON:
            _damage_weapon(table, target, damage)
            return
        part = target.part_called(location)
    ammo = shot.attacker.ammo.get(weapon.name, "standard")
    blow = Blow(
        damage, weapon.damage_type, weapon.radiation_share, part, shot.behind, ammo, weapon.lingers
    )
    strike(table, target, blow)


def _damage_weapon(table: FalloutTable, holder: Fighter, damage: int) -> None:
    weapon = holder.weapon
    resisted = roll_wild(table, holder.name, "weapon's resistance", WEAPON_RESISTANCE)
    table.emit(WeaponDamaged(holder.name, weapon.name, max(0, damage - resisted)))
    if holder.dents[weapon.name] >= weapon.body_points:
        table.emit(ItemLost(holder.name, weapon.name, destroyed=True))
