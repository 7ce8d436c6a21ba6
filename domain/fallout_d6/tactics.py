"""How a sensible player would choose: by the harm that each option can be expected to do.

An enemy's dice are secret, so every enemy is taken for an ordinary one, even by its own side.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import erf, sqrt
from typing import TYPE_CHECKING, Final

from ..commands import Command
from ..decisions import YES, Answer
from .anatomy import AIMED, HELD_WEAPON
from .attacks import MOST_AIM, Aim, Attack, attack_pool, plan
from .crippling import part_called
from .defence import Dodge, Parry
from .fighter import Fighter
from .gear import FISTS, POINT_BLANK
from .inventory import Draw, Reload
from .levels import RANK
from .medicine import Use
from .movement import Approach, TakeOff
from .options import usable
from .shots import BANDS, BURST, OBSCURED, Shot, aimed_dice
from .treatment import Defuse, Doctor, FirstAid, Repair, Revive
from .turns import Declare, Pass

if TYPE_CHECKING:
    from .game import Fallout

_ORDINARY_SKILL: Final = 4
_ORDINARY_DAMAGE: Final = 14
_ORDINARY_RESISTANCE: Final = 10
_ORDINARY_BP: Final = 28
_LUCK_IS_WORTH: Final = 7


def greedy(game: Fallout, options: Iterable[Command]) -> Command:
    options = list(options)
    if isinstance(options[0], Answer):
        return next((it for it in options if getattr(it, "choice", "") == YES), options[0])
    shots = {it: plan(game, it) for it in options if isinstance(it, Attack)}
    harm = {it: _harm(game, shot, it.luck) for it, shot in shots.items()}
    plain = [it for it in shots if not it.luck]
    best = shots[max(plain, key=harm.__getitem__)] if plain else None

    def worth(option: Command) -> float:
        if isinstance(option, Attack):
            return harm[option] - _LUCK_IS_WORTH * option.luck
        if best and isinstance(option, Declare):
            return _flurry(game, best, option.actions)
        if best and isinstance(option, Aim):
            aim = best.fight.aims.get(option.actor)
            useful = option.target == best.target.name and not (aim and aim.dice == MOST_AIM)
            return _harm(game, best, False, 1) / 2 + 0.01 if useful else -1
        return _upkeep(game, option, best)

    return max(options, key=worth)


def _chance(dice: int, pips: int, difficulty: int) -> float:
    """A bell curve that is close to the Wild Die's."""
    if dice < 1:
        return 0
    spread = sqrt(2.9 * dice + 14)
    return (1 + erf((3.5 * dice + pips + 0.3 - difficulty) / spread / sqrt(2))) / 2


def _harm(game: Fallout, shot: Shot, luck: bool, extra_dice: int = 0) -> float:
    fight, attacker, target, weapon = shot.fight, shot.attacker, shot.target, shot.weapon
    band, location = shot.band, shot.location
    assert isinstance(target, Fighter)
    if location == HELD_WEAPON:
        return 0
    if attacker.sealed:
        aim = fight.aims.get(attacker.name)
        dice = _ORDINARY_SKILL + 1 - fight.declared.get(attacker.name, 1) + (aim.dice if aim else 0)
        pips, damage = 0, _ORDINARY_DAMAGE / (2 if weapon is FISTS else 1)
    else:
        pool = attack_pool(game, shot, luck)
        dice, pips = pool.dice, pool.pips
        strength = attacker.strength_damage * weapon.adds_strength
        damage = 3.5 * (weapon.damage.dice + strength) + weapon.damage.pips
    guard = (fight.dodges if weapon.range else fight.parries).get(target.name)
    difficulty = 10 + 10 * bool(guard and guard.full) + BANDS[band][1]
    hindrances = OBSCURED.get(game.visibility, 0) + 4 * ("blind" in attacker.effects)
    hindrances += OBSCURED.get(target.cover, 0) if weapon.range else 0
    if location:
        hindrances += aimed_dice(target, location)
        damage += AIMED[part_called(target, location).kind][1]
    through = max(1, damage - _ORDINARY_RESISTANCE)
    # Finishing off the wounded takes their attacks out of the fight soonest.
    value = min(through, _ORDINARY_BP) * (1 + RANK[target.wound] / 20)
    return value * _chance(dice + extra_dice, pips, difficulty + 3 * hindrances)


def _flurry(game: Fallout, shot: Shot, actions: int) -> float:
    attacker, weapon = shot.attacker, shot.weapon
    each = BURST if attacker.mode_of(weapon) == "burst" else 1
    if weapon.rounds and attacker.stock[weapon.name] < actions * each:
        return -1
    # The later attacks may find their target already down.
    return _harm(game, shot, False, 1 - actions) * (1 + 0.8 * (actions - 1))


def _upkeep(game: Fallout, option: Command, best: Shot | None) -> float:
    """What an option that is no attack is worth, in points of damage."""
    fighter: Fighter = game.named[getattr(option, "actor", "")]
    weapon = fighter.weapon()
    match option:
        case Use(item=name, target=target):
            patient, item = game.named[target], fighter.items[name]
            if item.heals and not patient.down:
                return {"Incapacitated": 16, "Wounded Twice": 8}.get(patient.wound, 0.02)
            return 9 if item.removes_rads and patient.radiation in ("Deadly", "Fatal") else -1
        case Draw(weapon=name):
            if weapon is not FISTS and usable(fighter, weapon):
                return -1
            return 12 + fighter.items[name].damage.dice * (not fighter.sealed) / 10
        case Reload():
            return 12 if not fighter.stock[weapon.name] else -1
        case Approach(target=target, pace=pace):
            metres = abs(game.named[target].position - fighter.position)
            if pace == "step":
                closes = metres - fighter.speed // 2 <= POINT_BLANK
                return 40 - metres / 100 if not best and not weapon.range and closes else -1
            return -1 if best else (2 if pace == "run" else 1) - metres / 1000
        case TakeOff():
            return 3
        case Defuse():
            return 10
        case FirstAid() | Doctor() | Repair() | Revive():
            return 0.02
        case Dodge(full=True) | Parry(full=True):
            return 0.005
        case _:
            return 0 if isinstance(option, Pass) else -1
