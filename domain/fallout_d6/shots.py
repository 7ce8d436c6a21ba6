"""How an attack is settled: its difficulty, whom it spreads to, and its damage."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, Literal

from msgspec import Struct

from ..events import Change, Event, Modifiers
from .anatomy import AIMED, HELD_WEAPON, Part
from .codes import Code
from .crippling import part_called
from .defence import PASSIVE, defence_against
from .fighter import Cover, Fighter
from .gear import POINT_BLANK, Item
from .inventory import ItemLost
from .pools import Pool
from .rolls import Rolled, Totalled, harder, poor_sight, throw
from .vehicles import Car
from .wild import roll_wild
from .wounds import Blow, strike

if TYPE_CHECKING:
    from .fight import Fight
    from .game import Fallout, FalloutTable

Visibility = Literal[
    "clear", "light smoke", "twilight", "thick smoke", "moonlight", "very thick smoke", "darkness"
]

BURST: Final = 3
ADJACENT: Final = 2
LEAST_DIFFICULTY: Final = 3
BANDS: Final = (("Point Blank", -5), ("Short", 0), ("Medium", 5), ("Long", 10))
OBSCURED: Final[dict[Cover | Visibility, int]] = {
    "quarter": 1,
    "light smoke": 1,
    "twilight": 1,
    "half": 2,
    "thick smoke": 2,
    "moonlight": 2,
    "three-quarters": 4,
    "very thick smoke": 4,
    "darkness": 4,
}
"""Dice of difficulty."""


class Shot(Struct, frozen=True, gc=False):
    """An attack that the rules allow."""

    fight: Fight
    attacker: Fighter
    target: Fighter | Car
    weapon: Item
    band: int
    location: str = ""
    cover: Cover | None = None
    behind: bool = False
    modifier: int = 0


class Attacked(Event):
    who: str
    target: str
    weapon: str
    location: str = ""
    burst: bool = False

    def tell(self) -> str:
        how = "fires a burst at" if self.burst else "attacks"
        where = f"'s {self.location}" if self.location else ""
        return f"{self.who} {how} {self.target}{where} ({self.weapon})."


class RoundsFired(Change):
    weapon: str
    rounds: int

    def apply(self, fighter: Fighter) -> None:
        fighter.stock[self.weapon] -= self.rounds


class AttackRolled(Rolled):
    target: str

    def tell(self) -> str:
        return f"{self.who} {'hits' if self.success else 'misses'} {self.target}: {self.working()}."


class AttackSeen(Event):
    """The outcome of an attack whose verdict is sealed, or that had no dice."""

    who: str
    target: str
    hit: bool

    def tell(self) -> str:
        return f"{self.who}'s attack {'hits' if self.hit else 'misses'} {self.target}."


class WeaponDamaged(Change):
    weapon: str
    amount: int

    def apply(self, fighter: Fighter) -> None:
        fighter.dents[self.weapon] = fighter.dents.get(self.weapon, 0) + self.amount

    def tell(self) -> str:
        return f"{self.who}'s {self.weapon} takes {self.amount} damage."


def range_band(weapon: Item, metres: int) -> int | None:
    """An index of BANDS. A distance on a limit is in the nearer band."""
    if metres <= POINT_BLANK:
        return 0
    band = 1
    for limit in weapon.range:
        if metres <= limit:
            return band
        band += 1
    return None


def aimed_dice(target: Fighter, location: str) -> int:
    if location == HELD_WEAPON:
        return 1 if target.weapon().large else 4
    return AIMED[part_called(target, location).kind][0]


def _difficulty(table: FalloutTable, shot: Shot, sight: Modifiers) -> tuple[int, Modifiers]:
    fight, attacker, target, weapon = shot.fight, shot.attacker, shot.target, shot.weapon
    band, location, cover, modifier = shot.band, shot.location, shot.cover, shot.modifier
    parts: list[tuple[str, int]] = [PASSIVE, BANDS[band]] if band != 1 else [PASSIVE]
    if isinstance(target, Fighter):
        if fight.dodges or fight.parries:
            parts[0] = defence_against(table.game, fight, target, weapon)
        if location and (dice := aimed_dice(target, location)):
            parts.append(harder(table, attacker, location, dice))
        cover = cover or (target.cover if weapon.range else None)
    if cover and cover != "none":
        parts.append(harder(table, attacker, "cover", OBSCURED[cover]))
    parts += sight
    if modifier:
        parts.append(("the GM's ruling", modifier))
    against = 0
    for _, amount in parts:
        against += amount
    if against < LEAST_DIFFICULTY:
        parts.append(("the least difficulty", LEAST_DIFFICULTY - against))
        against = LEAST_DIFFICULTY
    return against, tuple(parts)


def _bystanders(game: Fallout, shot: Shot, many: int) -> list[Shot]:
    """The nearest within 2 m of the target, friend or foe."""
    found: list[Shot] = []
    fight, attacker, target, weapon = shot.fight, shot.attacker, shot.target, shot.weapon
    others: list[Fighter] = [game.named[who] for who in fight.members]
    near = [it for it in others if abs(it.position - target.position) <= ADJACENT and not it.dead]
    for other in sorted(near, key=lambda it: abs(it.position - target.position)):
        band = range_band(weapon, abs(other.position - attacker.position))
        exposed = other is not target and other is not attacker and other.cover != "full"
        if exposed and band is not None:
            found.append(Shot(fight, attacker, other, weapon, band, modifier=shot.modifier))
    return found[:many]


def fire(table: FalloutTable, shot: Shot, pool: Pool | None, points: int = 0) -> None:
    """Make the attack. Without dice it spends its rounds and misses, and looks like any miss."""
    game, attacker, weapon = table.game, shot.attacker, shot.weapon
    who, burst = attacker.name, attacker.mode_of(weapon) == "burst"
    table.record(Attacked(who, shot.target.name, weapon.name, shot.location, burst))
    lost: Modifiers = ()
    if weapon.rounds:
        rounds = min(BURST, attacker.stock[weapon.name]) if burst else 1
        table.emit(RoundsFired(who, weapon.name, rounds))
        if burst and rounds < BURST:
            lost = (("short burst", -1),)
    if not burst and weapon.modes[0] == "burst":
        lost = (("single fire", -1),)
    shots = [shot]
    if shot.band > 1 and (burst or weapon.spreads):
        lost += (("spread", 1 - shot.band),)
        shots += _bystanders(game, shot, shot.band - 1)
    if pool is None or not pool.dice:
        for it in shots:
            table.record(AttackSeen(who, it.target.name, False))
    elif hits := _roll_to_hit(table, shots, pool, points):
        damage = _roll_damage(table, attacker, weapon, lost)
        for it in hits:
            _land(table, it, damage)


def _roll_to_hit(table: FalloutTable, shots: list[Shot], pool: Pool, points: int) -> list[Shot]:
    attacker, visibility = shots[0].attacker, table.game.visibility
    who, sight = attacker.name, poor_sight(table, attacker) if attacker.hampered else ()
    if visibility != "clear":
        sight += (harder(table, attacker, visibility, OBSCURED[visibility]),)
    hits: list[Shot] = []
    skill, code, dice = pool.skill, pool.code, pool.dice_modifiers
    total, added = 0, ()
    for shot in shots:
        target, (against, parts) = shot.target.name, _difficulty(table, shot, sight)
        secret = parts[0] is not PASSIVE and shot.target.sealed
        if shot is shots[0]:
            total, added = throw(table, attacker, "attack", pool, points, against, secret)
            if secret and not attacker.sealed:
                table.record(Totalled(who, "attack", total, code, dice, added))
        hit = total >= against
        verdict = AttackRolled(who, total, against, hit, added, skill, code, dice, parts, target)
        if secret or attacker.sealed:
            table.confide(verdict)
            table.record(AttackSeen(who, target, hit))
        else:
            table.record(verdict)
        if hit:
            hits.append(shot)
    return hits


def _roll_damage(table: FalloutTable, attacker: Fighter, weapon: Item, changes: Modifiers) -> int:
    code = attacker.damage.get(weapon.name, weapon.damage)
    if weapon.adds_strength:
        changes += (("Strength Damage", attacker.strength_damage),)
    dice, pips = code
    for _, change in changes:
        dice += change
    pool = Pool("damage", code, dice if dice > 0 else 0, pips, changes, (), False)
    total, added = throw(table, attacker, "damage", pool)
    total = total if total > 0 else 0
    (table.confide if attacker.sealed else table.record)(
        Totalled(attacker.name, "damage", total, code, changes, added)
    )
    return total


def _land(table: FalloutTable, shot: Shot, damage: int) -> None:
    attacker, target, weapon, location = shot.attacker, shot.target, shot.weapon, shot.location
    part: Part | None = None
    if location and isinstance(target, Fighter):
        if location == HELD_WEAPON:
            _damage_weapon(table, target, damage)
            return
        part = part_called(target, location)
    ammo = attacker.ammo.get(weapon.name, "standard")
    blow = Blow(
        damage, weapon.damage_type, weapon.radiation_share, part, shot.behind, ammo, weapon.lingers
    )
    if isinstance(target, Car):
        target.strike(table, blow)
    else:
        strike(table, target, blow)


def _damage_weapon(table: FalloutTable, holder: Fighter, damage: int) -> None:
    weapon, toughness = holder.weapon(), Code(2)
    resisted, _ = roll_wild(table, holder.name, "weapon's resistance", toughness.dice)
    table.emit(WeaponDamaged(holder.name, weapon.name, max(0, damage - resisted)))
    if holder.dents[weapon.name] >= weapon.body_points:
        table.emit(ItemLost(holder.name, weapon.name, destroyed=True))
