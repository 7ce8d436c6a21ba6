"""All that bears on a roll of a skill or an attribute. Every such roll begins at `pool_of`."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Final, Literal

from ...events import Fact, Modifiers
from ..state.anatomy import PartKind
from ..state.codes import Code
from ..state.fighter import Condition, Fighter
from ..state.gear import Item
from ..state.levels import Radiation
from ..state.skills import Attribute, Skill, general, specialisation
from ..state.wasteland import Wasteland

RollUse = Literal["action", "attack", "by sight", "staying up", "initiative", "resistance"]
Bonuses = tuple[tuple[str, Code], ...]

_REFLEXES: Final = frozenset(("initiative", "resistance"))
"""These rolls are no actions, so a stun, a tag and the turn do not bear on them."""
_DEADLY: Final[dict[Attribute, Code]] = {
    "Endurance": Code(-1),
    "Agility": Code(0, -2),
    "Strength": Code(0, -1),
    "Charisma": Code(0, -1),
}
_SICKNESS: Final[dict[Radiation, dict[Attribute, Code]]] = {
    "None": {},
    "Minor": {"Endurance": Code(0, -1)},
    "Advanced": {"Endurance": Code(0, -2), "Agility": Code(0, -1)},
    "Deadly": _DEADLY,
    "Fatal": _DEADLY,
}


class Pool(Fact, cache_hash=True):
    """The dice and pips of a roll, with the cause of each change to them."""

    skill: str
    code: Code
    """The character's own."""
    dice: int
    pips: int
    dice_modifiers: Modifiers
    pip_modifiers: Modifiers
    lucky: bool = False

    @property
    def average(self) -> float:
        return 3.5 * self.dice + self.pips


def total_of(modifiers: Modifiers) -> int:
    total = 0
    for _, amount in modifiers:
        total += amount
    return total


def pool_of(
    game: Wasteland,
    fighter: Fighter,
    name: str,
    use: RollUse = "action",
    luck: bool = False,
    bonuses: Bonuses = (),
    weapon: Item | None = None,
    target: str = "",
) -> Pool:
    """`bonuses` are the occasion's own, such as a full day's rest or the GM's ruling."""
    skill, codes = game.skill(name), fighter.codes
    if fighter.kits and (kit := fighter.kits.get(general(name))):
        bonuses += ((kit.name, kit.bonus),)
    if weapon and (narrow := specialisation(name, weapon.name)) in codes:
        name = narrow
    if use not in _REFLEXES:
        who = fighter.name
        if fighter.encounter:
            fight = game.fights[fighter.encounter]
            if who in fight.aims and fight.aims[who].target == target and weapon == fighter.weapon:
                bonuses += _aiming(fight.aims[who].dice)
            if who in fight.declared:
                bonuses += _hurry(fight.declared[who])
        if game.tags_of:
            bonuses += tuple((tag.text, Code(0, tag.modifier)) for tag in game.tags_on(who))
    code = codes.get(name) or codes[skill.attribute]
    critical = game.house.critical_radiation
    return _add_up(name, code, luck, bonuses, fighter.condition, skill, use, critical)


@cache
def _aiming(dice: int) -> Bonuses:
    return (("aiming", Code(dice)),)


@cache
def _hurry(actions: int) -> Bonuses:
    return ((f"{actions} actions", Code(1 - actions)),)


def attack_pool(
    game: Wasteland, attacker: Fighter, weapon: Item, target: str, luck: bool = False
) -> Pool:
    return pool_of(game, attacker, weapon.skill, "attack", luck, (), weapon, target)


@lru_cache(maxsize=4096)
def _add_up(
    name: str,
    code: Code,
    luck: bool,
    bonuses: Bonuses,
    condition: Condition,
    skill: Skill,
    use: RollUse,
    critical: str,
) -> Pool:
    changes = [("Luck", code), *bonuses] if luck else [*bonuses]
    if condition.stunned and use not in _REFLEXES:
        changes.append(("Stunned", Code(-1)))
    changes += _cripplings(condition, skill, use)
    level = condition.radiation
    like = level if level != "Critical" else "Deadly" if critical == "deadly" else "Advanced"
    if sickness := _SICKNESS[like].get(skill.attribute):
        changes.append((f"{level} radiation", sickness))
    if level == "Fatal" and use != "resistance":
        changes.append(("agony", Code(-2)))
    dice = tuple((cause, it.dice) for cause, it in changes if it.dice)
    pips = tuple((cause, it.pips) for cause, it in (("pips", code), *changes) if it.pips)
    total_dice, total_pips = code.dice + total_of(dice), total_of(pips)
    return Pool(name, code, max(0, total_dice), total_pips, dice, pips, luck)


def _cripplings(condition: Condition, skill: Skill, use: RollUse) -> Iterator[tuple[str, Code]]:
    """Each crippling costs a pip, or a die while Incapacitated."""
    raised = condition.incapacitated and use != "staying up"
    hindering: dict[PartKind, bool] = {
        "head": use == "initiative" or skill.attribute in ("Perception", "Intelligence"),
        "arm": skill.arms or use == "attack",
        "leg": skill.legs,
    }
    # Until they cost a die, crippled senses add to the difficulty instead.
    hindering["senses"] = hindering["sensor"] = raised and needs_sight(skill, use)
    for kind, hinders in hindering.items():
        if hinders and (count := condition.crippled.count(kind)):
            yield f"Crippled {kind}", Code(-count) if raised else Code(0, -count)


def needs_sight(skill: Skill, use: RollUse) -> bool:
    return skill.sight or use in ("attack", "by sight")


@lru_cache(maxsize=1024)
def damage_pool(code: Code, changes: Modifiers = ()) -> Pool:
    """Dice that are nobody's skill, such as a weapon's or a blast's. `changes` are in dice."""
    dice = code.dice + total_of(changes)
    pips = (("pips", code.pips),) if code.pips else ()
    return Pool("damage", code, max(0, dice), code.pips, changes, pips)
