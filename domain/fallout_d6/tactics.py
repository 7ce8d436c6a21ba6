"""How a sensible player would choose: by the harm that each option can be expected to do.

An enemy's dice are secret, so every enemy is taken for an ordinary one, even by its own side.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import erf, sqrt
from typing import TYPE_CHECKING, Final

from ..commands import Command
from ..decisions import YES, Answer
from ..events import Fact
from .anatomy import AIMED, HELD_WEAPON, Part
from .attacks import MOST_AIM, Aim, Attack, attack_pool, weapon_of
from .defence import Dodge, Parry
from .fighter import Fighter
from .gear import FISTS, POINT_BLANK, Item
from .inventory import Draw, Reload
from .levels import RANK, Wound
from .medicine import Use
from .movement import Approach, TakeOff
from .shots import BANDS, BURST, OBSCURED, range_band
from .treatment import Defuse, Doctor, FirstAid, Repair, Revive
from .turns import Declare, Pass

if TYPE_CHECKING:
    from .fight import Fight
    from .game import Fallout

_ORDINARY_SKILL: Final = 4
_ORDINARY_DAMAGE: Final = 14
_ORDINARY_RESISTANCE: Final = 10
_ORDINARY_BP: Final = 28
_LUCK_IS_WORTH: Final = 7
_UPKEEP: Final[dict[type[Command], float]] = {
    Defuse: 10,
    TakeOff: 3,
    **dict.fromkeys((FirstAid, Doctor, Repair, Revive), 0.02),
    Pass: 0,
}
"""What these are worth whatever the state, in points of damage."""


class _Prospect(Fact):
    """All that decides how much harm an attack can be expected to do."""

    dice: int
    pips: int
    difficulty: int
    damage: float
    parts: tuple[Part, ...]
    wound: Wound


def greedy(game: Fallout, options: Iterable[Command]) -> Command:
    options = list(options)
    if type(options[0]) is Answer:
        return next((it for it in options if getattr(it, "choice", "") == YES), options[0])
    worths: list[float] = []
    others: list[int] = []
    sized_up: dict[tuple[str, str, str, bool], Mapping[str, float]] = {}
    best, most = None, -1.0
    for option in options:
        if type(option) is Attack:
            line = option.actor, option.target, option.weapon, option.luck
            if line not in sized_up:
                sized_up[line] = _harm(_prospect(game, option))
            harm = sized_up[line][option.location]
            if option.luck:
                harm -= _LUCK_IS_WORTH
            elif harm > most:
                best, most = option, harm
            worths.append(harm)
        else:
            others.append(len(worths))
            worths.append(0)
    for n in others:
        worths[n] = _worth(game, options[n], best)
    return options[worths.index(max(worths))]


def _prospect(game: Fallout, attack: Attack, extra_dice: int = 0) -> _Prospect:
    attacker: Fighter = game.named[attack.actor]
    target: Fighter = game.named[attack.target]
    fight: Fight = game.named[attacker.encounter]
    weapon = weapon_of(attacker, attack.weapon)
    if attacker.sealed:
        aim = fight.aims.get(attacker.name)
        dice = _ORDINARY_SKILL + 1 - fight.declared.get(attacker.name, 1) + (aim.dice if aim else 0)
        pips, damage = 0, _ORDINARY_DAMAGE / (2 if weapon is FISTS else 1)
    else:
        pool = attack_pool(game, attacker, weapon, target.name, attack.luck)
        dice, pips = pool.dice, pool.pips
        strength = attacker.strength_damage if weapon.adds_strength else 0
        damage = 3.5 * (weapon.damage.dice + strength) + weapon.damage.pips
    guard = (fight.dodges if weapon.range else fight.parries).get(target.name)
    band = range_band(weapon, abs(attacker.position - target.position)) or 0
    hindrances = OBSCURED.get(game.visibility, 0) + (4 if "blind" in attacker.effects else 0)
    hindrances += OBSCURED.get(target.cover, 0) if weapon.range else 0
    difficulty = (20 if guard and guard.full else 10) + BANDS[band][1] + 3 * hindrances
    return _Prospect(dice + extra_dice, pips, difficulty, damage, target.parts, target.wound)


@lru_cache(maxsize=4096)
def _harm(prospect: _Prospect) -> Mapping[str, float]:
    """For each location that the attack could be aimed at, and for none."""

    def aimed(harder: int, deadlier: int) -> float:
        through = max(1, prospect.damage + deadlier - _ORDINARY_RESISTANCE)
        # Finishing off the wounded takes their attacks out of the fight soonest.
        value = min(through, _ORDINARY_BP) * (1 + RANK[prospect.wound] / 20)
        return value * _chance(prospect.dice, prospect.pips, prospect.difficulty + 3 * harder)

    located = {part.name: aimed(*AIMED[part.kind]) for part in prospect.parts}
    return {**located, "": aimed(0, 0), HELD_WEAPON: 0}


def _chance(dice: int, pips: int, difficulty: int) -> float:
    """A bell curve that is close to the Wild Die's."""
    if dice < 1:
        return 0
    spread = sqrt(2.9 * dice + 14)
    return (1 + erf((3.5 * dice + pips + 0.3 - difficulty) / spread / sqrt(2))) / 2


def _worth(game: Fallout, option: Command, best: Attack | None) -> float:
    """What an option that is no attack is worth, beside the best attack without Luck."""
    if type(option) is Approach:
        return -1 if best else _closing_in(game, option)
    if type(option) is Aim:
        return _aiming(game, option, best) if best and option.target == best.target else -1
    if type(option) is Dodge or type(option) is Parry:
        return 0.005 if option.full else -1
    if type(option) is Declare:
        return _flurry(game, best, option.actions) if best else -1
    if type(option) is Use:
        return _dose(game.named[option.actor].items[option.item], game.named[option.target])
    if type(option) is Draw or type(option) is Reload:
        return _rearming(game.named[option.actor], option)
    return _UPKEEP.get(type(option), -1)


def _closing_in(game: Fallout, approach: Approach) -> float:
    fighter: Fighter = game.named[approach.actor]
    metres = abs(game.named[approach.target].position - fighter.position)
    if approach.pace != "step":
        return (2 if approach.pace == "run" else 1) - metres / 1000
    closes = metres - fighter.speed // 2 <= POINT_BLANK
    return 40 - metres / 100 if closes and not fighter.weapon().range else -1


def _aiming(game: Fallout, option: Aim, best: Attack) -> float:
    aim = game.named[game.named[option.actor].encounter].aims.get(option.actor)
    if aim and aim.dice == MOST_AIM:
        return -1
    return _harm(_prospect(game, best, 1))[best.location] / 2 + 0.01


def _flurry(game: Fallout, best: Attack, actions: int) -> float:
    attacker: Fighter = game.named[best.actor]
    weapon = weapon_of(attacker, best.weapon)
    each = BURST if attacker.mode_of(weapon) == "burst" else 1
    if weapon.rounds and attacker.stock[weapon.name] < actions * each:
        return -1
    # The later attacks may find their target already down.
    return _harm(_prospect(game, best, 1 - actions))[best.location] * (1 + 0.8 * (actions - 1))


def _dose(medicine: Item, patient: Fighter) -> float:
    if medicine.heals and not patient.down:
        return {"Incapacitated": 16, "Wounded Twice": 8}.get(patient.wound, 0.02)
    return 9 if medicine.removes_rads and patient.radiation in ("Deadly", "Fatal") else -1


def _rearming(fighter: Fighter, option: Draw | Reload) -> float:
    weapon = fighter.weapon()
    if isinstance(option, Reload):
        return -1 if fighter.loaded(weapon) else 12
    if weapon is not FISTS and fighter.usable(weapon):
        return -1
    return 12 if fighter.sealed else 12 + fighter.items[option.weapon].damage.dice / 10
