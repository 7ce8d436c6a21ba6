"""The harm that an attack can be expected to do, as a player would judge it.

An enemy's dice are secret, so every enemy is taken for an ordinary one, even by its own side.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import erf, sqrt
from typing import Final

from msgspec import structs

from ...events import Fact
from ..combat.defence import FULL_BONUS, PASSIVE
from ..combat.difficulty import BANDS, OBSCURED
from ..combat.shots import ADJACENT
from ..dice.modifiers import Pool, attack_pool
from ..state.anatomy import AIMED, Part
from ..state.codes import Code
from ..state.fight import Fight
from ..state.fighter import Cover, Fighter
from ..state.gear import FISTS, Item, Mode
from ..state.levels import RANK, Wound
from ..state.wasteland import Wasteland

_ORDINARY_SKILL: Final = 4
_ORDINARY_DAMAGE: Final = 14
_ORDINARY_RESISTANCE: Final = 10
_ORDINARY_BP: Final = 28
_NO_LUCK: Final = Code()
_LUCK_KEPT: Final = 7


class Prospect(Fact):
    """An attack on one target, at the location that promises most, and the other ways to it."""

    harm: float
    location: str
    aimed: float
    """Aiming now and attacking in the next round, for each of the two."""
    hurried: tuple[tuple[int, float], ...]
    """Two or three attacks in the round, where they beat one."""
    lucky: float
    """With Luck, less what the point is worth if it is kept."""
    lucky_location: str
    spreads: bool


def best_target(
    game: Wasteland, fight: Fight, attacker: Fighter, weapon: Item, foes: Iterable[Fighter]
) -> tuple[Prospect, Fighter] | None:
    """The foe whom this weapon would harm most, if it reaches any."""
    best: tuple[Prospect, Fighter] | None = None
    most = -1.0
    aim = fight.aims.get(attacker.name)
    aimed_at, here = aim and aim.target, attacker.position
    usual = _might(game, fight, attacker, weapon, "")
    guards = fight.dodges if weapon.range else fight.parries
    dark = OBSCURED.get(game.visibility, 0) + (4 if "blind" in attacker.effects else 0)
    for foe in foes:
        name, metres = foe.name, abs(here - foe.position)
        might = _might(game, fight, attacker, weapon, name) if name == aimed_at else usual
        full = name in guards and guards[name].full
        prospect = _prospect(might, metres, dark, foe.cover, full, foe.parts, foe.wound)
        # Only a blast can gain by those who stand near.
        if prospect and (prospect.harm > most or weapon.blast):
            if weapon.blast or prospect.spreads:
                prospect = _among_others(game, fight, attacker, weapon, foe, prospect)
            if prospect and prospect.harm > most:
                best, most = (prospect, foe), prospect.harm
    return best


def _among_others(
    game: Wasteland, fight: Fight, attacker: Fighter, weapon: Item, foe: Fighter, alone: Prospect
) -> Prospect | None:
    """A blast counts every foe at its heart. Neither a blast nor a spread may catch a friend."""
    reach, caught = weapon.blast[-1] if weapon.blast else ADJACENT, 0
    for who in fight.members:
        other = game.fighters[who]
        metres = abs(other.position - foe.position)
        if metres > reach:
            continue
        if other is not foe and not other.dead and not other.opposes(attacker):
            return None
        caught += bool(weapon.blast) and metres <= weapon.blast[0] and not other.down
    return structs.replace(alone, harm=alone.harm * caught) if caught else alone


class _Might(Fact, cache_hash=True):
    """What an attacker brings to an attack."""

    weapon: Item
    dice: int
    pips: int
    luck: Code
    damage: float
    burst: bool


def _might(game: Wasteland, fight: Fight, attacker: Fighter, weapon: Item, target: str) -> _Might:
    who, mode = attacker.name, attacker.mode_of(weapon)
    if attacker.sealed:
        aimed = fight.aims[who].dice if target else 0
        return _ordinary_might(weapon, mode, aimed + 1 - fight.declared.get(who, 1))
    pool = attack_pool(game, attacker, weapon, target)
    return _known_might(weapon, mode, pool, attacker.codes["Strength"])


@lru_cache(maxsize=1024)
def _ordinary_might(weapon: Item, mode: Mode, dice: int) -> _Might:
    damage = _ORDINARY_DAMAGE / (2 if weapon == FISTS else 1)
    return _Might(weapon, _ORDINARY_SKILL + dice, 0, _NO_LUCK, damage, mode == "burst")


@lru_cache(maxsize=1024)
def _known_might(weapon: Item, mode: Mode, pool: Pool, strength: Code) -> _Might:
    damage = usual_damage(weapon, strength)
    return _Might(weapon, pool.dice, pool.pips, pool.code, damage, mode == "burst")


def usual_damage(weapon: Item, strength: Code) -> float:
    return 3.5 * (weapon.damage.dice + weapon.strength_damage(strength)) + weapon.damage.pips


@lru_cache(maxsize=16_384)
def _prospect(
    might: _Might,
    metres: int,
    dark: int,
    cover: Cover,
    full_defence: bool,
    parts: tuple[Part, ...],
    wound: Wound,
) -> Prospect | None:
    weapon = might.weapon
    band = weapon.range_band(metres)
    if band is None or (weapon.range and cover == "full"):
        return None
    obscured = dark + (OBSCURED.get(cover, 0) if weapon.range else 0)
    difficulty = PASSIVE[1] + BANDS[band][1] + 3 * obscured + FULL_BONUS * full_defence
    aims = {"": (0, 0)} | {part.name: AIMED[part.kind] for part in parts if not weapon.blast}
    spread = weapon.spread(band, might.burst)

    def harm(location: str, dice: int = 0, pips: int = 0) -> float:
        harder, deadlier = aims[location]
        through = max(1, might.damage - 3.5 * spread + deadlier - _ORDINARY_RESISTANCE)
        # Finishing off the wounded takes their attacks out of the fight soonest.
        value = min(through, _ORDINARY_BP) * (1 + RANK[wound] / 20)
        return value * _chance(might.dice + dice, might.pips + pips, difficulty + 3 * harder)

    at = max(aims, key=harm)
    now, (lucky, lucky_at) = harm(at), max((harm(it, *might.luck), it) for it in [*aims][:2])
    # The later attacks of a round may find their target already down.
    hurried = [(actions, harm(at, 1 - actions) * (0.2 + 0.8 * actions)) for actions in (2, 3)]
    better = tuple(it for it in hurried if it[1] > now)
    return Prospect(now, at, harm(at, 1) / 2, better, lucky - _LUCK_KEPT, lucky_at, spread > 0)


def _chance(dice: int, pips: int, difficulty: int) -> float:
    """A bell curve that is close to the Wild Die's."""
    if dice < 1:
        return 0
    spread = sqrt(2.9 * dice + 14)
    return (1 + erf((3.5 * dice + pips + 0.3 - difficulty) / spread / sqrt(2))) / 2
