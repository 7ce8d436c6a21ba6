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
from .defence import FULL_BONUS, PASSIVE, Dodge, Guard, Parry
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
_SLIGHT: Final = 0.02
_UPKEEP: Final[dict[type[Command], float]] = {
    Defuse: 10,
    TakeOff: 3,
    **dict.fromkeys((FirstAid, Doctor, Repair, Revive), _SLIGHT),
    Pass: 0,
}
"""What these are worth whatever the state, in points of damage."""
_RIVALS: Final = frozenset((Aim, Declare, Use, Draw, Reload, Defuse, TakeOff))
"""All that can be worth more than `_SLIGHT` to one who can attack."""


class _Might(Fact):
    """What an attacker brings to an attack."""

    position: int
    weapon: Item
    dice: int
    aimed_at: str
    aimed_dice: int
    """In place of `dice`, against that target."""
    pips: int
    damage: float
    hindrances: int
    """Dice of difficulty, whoever the target is."""
    guards: Mapping[str, Guard]


class _Prospect(Fact):
    harm: float
    attack: Attack
    might: _Might

    def harm_with(self, game: Fallout, extra_dice: int) -> float:
        return _harm(self.might, game.named[self.attack.target], extra_dice)[self.attack.location]


def greedy(game: Fallout, options: Iterable[Command]) -> Command:
    options = list(options)
    if type(options[0]) is Answer:
        return next((it for it in options if getattr(it, "choice", "") == YES), options[0])
    plain: list[Attack] = []
    lucky: list[Attack] = []
    others: list[Command] = []
    for option in options:
        if type(option) is not Attack:
            others.append(option)
        elif option.luck:
            lucky.append(option)
        else:
            plain.append(option)
    best, luckiest = _best(game, plain), _best(game, lucky)
    choice, most = (best.attack, best.harm) if best else (options[0], -1)
    if luckiest and luckiest.harm - _LUCK_IS_WORTH > most:
        choice, most = luckiest.attack, luckiest.harm - _LUCK_IS_WORTH
    if best and best.harm > _SLIGHT:
        others = [it for it in others if type(it) in _RIVALS]
    for option in others:
        if (worth := _worth(game, option, best)) > most:
            choice, most = option, worth
    return choice


def _best(game: Fallout, attacks: list[Attack]) -> _Prospect | None:
    """There are dozens, so each weapon and each target is sized up only as it comes up."""
    if not attacks:
        return None
    armed, best, most = attacks[0], None, -1.0
    might = _might(game, armed)
    harms: dict[str, Mapping[str, float]] = {}
    for attack in attacks:
        if attack.weapon != armed.weapon or attack.actor != armed.actor:
            armed, might, harms = attack, _might(game, attack), {}
        if attack.target not in harms:
            harms[attack.target] = _harm(might, game.named[attack.target])
        if (harm := harms[attack.target][attack.location]) > most:
            best, most = _Prospect(harm, attack, might), harm
    return best


def _might(game: Fallout, attack: Attack) -> _Might:
    attacker: Fighter = game.named[attack.actor]
    fight: Fight = game.named[attacker.encounter]
    weapon, aim = weapon_of(attacker, attack.weapon), fight.aims.get(attacker.name)
    aimed_at = aim.target if aim else ""
    if attacker.sealed:
        dice = _ORDINARY_SKILL + 1 - fight.declared.get(attacker.name, 1) + (aim.dice if aim else 0)
        aimed_dice, pips, damage = dice, 0, _ORDINARY_DAMAGE / (2 if weapon is FISTS else 1)
    else:
        pool = attack_pool(game, attacker, weapon, "", attack.luck)
        dice, pips = pool.dice, pool.pips
        aimed_dice = attack_pool(game, attacker, weapon, aimed_at, attack.luck).dice if aim else 0
        strength = attacker.strength_damage if weapon.adds_strength else 0
        damage = 3.5 * (weapon.damage.dice + strength) + weapon.damage.pips
    hindrances = OBSCURED.get(game.visibility, 0) + (4 if "blind" in attacker.effects else 0)
    guards = fight.dodges if weapon.range else fight.parries
    return _Might(
        attacker.position, weapon, dice, aimed_at, aimed_dice, pips, damage, hindrances, guards
    )


def _harm(might: _Might, target: Fighter, extra_dice: int = 0) -> Mapping[str, float]:
    """For each location that the attack could be aimed at, and for none."""
    band = range_band(might.weapon, abs(might.position - target.position)) or 0
    difficulty = PASSIVE[1] + BANDS[band][1] + 3 * might.hindrances
    if target.name in might.guards and might.guards[target.name].full:
        difficulty += FULL_BONUS
    if target.cover != "none" and might.weapon.range:
        difficulty += 3 * OBSCURED[target.cover]
    dice = extra_dice + (might.aimed_dice if target.name == might.aimed_at else might.dice)
    return _by_location(dice, might.pips, difficulty, might.damage, target.parts, target.wound)


@lru_cache(maxsize=4096)
def _by_location(
    dice: int, pips: int, difficulty: int, damage: float, parts: tuple[Part, ...], wound: Wound
) -> Mapping[str, float]:
    def aimed(harder: int, deadlier: int) -> float:
        through = max(1, damage + deadlier - _ORDINARY_RESISTANCE)
        # Finishing off the wounded takes their attacks out of the fight soonest.
        value = min(through, _ORDINARY_BP) * (1 + RANK[wound] / 20)
        return value * _chance(dice, pips, difficulty + 3 * harder)

    return {**{it.name: aimed(*AIMED[it.kind]) for it in parts}, "": aimed(0, 0), HELD_WEAPON: 0}


def _chance(dice: int, pips: int, difficulty: int) -> float:
    """A bell curve that is close to the Wild Die's."""
    if dice < 1:
        return 0
    spread = sqrt(2.9 * dice + 14)
    return (1 + erf((3.5 * dice + pips + 0.3 - difficulty) / spread / sqrt(2))) / 2


def _worth(game: Fallout, option: Command, best: _Prospect | None) -> float:
    """What an option that is no attack is worth, beside the best attack without Luck."""
    if type(option) is Aim:
        return _aiming(game, best) if best and option.target == best.attack.target else -1
    if type(option) is Dodge or type(option) is Parry:
        return 0.005 if option.full else -1
    if type(option) is Declare:
        return _flurry(game, best, option.actions) if best else -1
    if type(option) is Approach:
        return -1 if best else _closing_in(game, option)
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


def _aiming(game: Fallout, best: _Prospect) -> float:
    who = best.attack.actor
    aim = game.named[game.named[who].encounter].aims.get(who)
    return -1 if aim and aim.dice == MOST_AIM else best.harm_with(game, 1) / 2 + 0.01


def _flurry(game: Fallout, best: _Prospect, actions: int) -> float:
    attacker: Fighter = game.named[best.attack.actor]
    weapon = best.might.weapon
    each = BURST if attacker.mode_of(weapon) == "burst" else 1
    if weapon.rounds and attacker.stock[weapon.name] < actions * each:
        return -1
    # The later attacks may find their target already down.
    return best.harm_with(game, 1 - actions) * (1 + 0.8 * (actions - 1))


def _dose(medicine: Item, patient: Fighter) -> float:
    if medicine.heals and not patient.down:
        return {"Incapacitated": 16, "Wounded Twice": 8}.get(patient.wound, _SLIGHT)
    return 9 if medicine.removes_rads and patient.radiation in ("Deadly", "Fatal") else -1


def _rearming(fighter: Fighter, option: Draw | Reload) -> float:
    weapon = fighter.weapon()
    if isinstance(option, Reload):
        return -1 if fighter.loaded(weapon) else 12
    if weapon is not FISTS and fighter.usable(weapon):
        return -1
    return 12 if fighter.sealed else 12 + fighter.items[option.weapon].damage.dice / 10
