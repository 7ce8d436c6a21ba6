"""How an attack is settled: its difficulty, whom it spreads to, and its damage."""

from __future__ import annotations

from functools import lru_cache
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
from .rolls import Rolled, Totalled, buy_dice, harder, poor_sight, roll_total
from .vehicles import Car
from .wild import roll_wild, throw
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
WEAPON_RESISTANCE: Final = 2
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
    fight, target, cover = shot.fight, shot.target, shot.cover
    parts: Modifiers = (PASSIVE,) if shot.band == 1 else (PASSIVE, BANDS[shot.band])
    if type(target) is Fighter:
        if fight.dodges or fight.parries:
            parts = (defence_against(table.game, fight, target, shot.weapon), *parts[1:])
        if shot.location and (dice := aimed_dice(target, shot.location)):
            parts += (harder(table, shot.attacker, shot.location, dice),)
        if cover is None and shot.weapon.range:
            cover = target.cover
    if cover is not None and cover != "none":
        parts += (harder(table, shot.attacker, "cover", OBSCURED[cover]),)
    parts += sight
    if shot.modifier:
        parts += (("the GM's ruling", shot.modifier),)
    against = 0
    for _, amount in parts:
        against += amount
    if against < LEAST_DIFFICULTY:
        return LEAST_DIFFICULTY, (*parts, ("the least difficulty", LEAST_DIFFICULTY - against))
    return against, parts


def _bystanders(game: Fallout, shot: Shot, many: int) -> list[Shot]:
    """The nearest within 2 m of the target, friend or foe."""
    found: list[Shot] = []
    fight, attacker, target, weapon = shot.fight, shot.attacker, shot.target, shot.weapon
    for who in fight.members:
        other: Fighter = game.named[who]
        if abs(other.position - target.position) <= ADJACENT and not other.dead:
            band = range_band(weapon, abs(other.position - attacker.position))
            exposed = other is not target and other is not attacker and other.cover != "full"
            if exposed and band is not None:
                found.append(Shot(fight, attacker, other, weapon, band, modifier=shot.modifier))
    found.sort(key=lambda it: abs(it.target.position - target.position))
    return found[:many]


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
        shots += _bystanders(game, shot, shot.band - 1)
    if pool is None or not pool.dice:
        for it in shots:
            table.emit(AttackSeen(who, it.target.name, False))
    elif hits := _roll_to_hit(table, shots, pool, points):
        if weapon.adds_strength:
            changes += (("Strength Damage", attacker.strength_damage),)
        code = attacker.damage.get(weapon.name, weapon.damage)
        damage = roll_total(table, attacker, "damage", _damage_pool(code, changes), least=0)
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
            total, added = thrown = throw(table, who, "attack", pool, attacker.sealed)
            if attacker.character_points and (points or total < against):
                total, added = buy_dice(
                    table, attacker, "attack", pool, thrown, points, against, secret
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


@lru_cache(maxsize=1024)
def _damage_pool(code: Code, changes: Modifiers) -> Pool:
    dice = code.dice + sum(change for _, change in changes)
    return Pool("damage", code, max(0, dice), code.pips, changes, (), False)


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
    if isinstance(target, Fighter):
        strike(table, target, blow)
    else:
        target.strike(table, blow)


def _damage_weapon(table: FalloutTable, holder: Fighter, damage: int) -> None:
    weapon = holder.weapon()
    resisted = roll_wild(table, holder.name, "weapon's resistance", WEAPON_RESISTANCE)
    table.emit(WeaponDamaged(holder.name, weapon.name, max(0, damage - resisted)))
    if holder.dents[weapon.name] >= weapon.body_points:
        table.emit(ItemLost(holder.name, weapon.name, destroyed=True))
