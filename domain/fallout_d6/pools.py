"""How many dice and pips a roll has, once wounds, radiation and haste have had their share."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Final, Literal

from ..events import Fact, Modifiers
from .anatomy import Kind
from .codes import Code
from .fighter import Fighter
from .levels import Radiation
from .skills import Attribute, Skill, general, standard_skills

if TYPE_CHECKING:
    from .game import Fallout

Use = Literal["action", "attack", "by sight", "staying up", "initiative", "resistance"]
Bonuses = tuple[tuple[str, Code], ...]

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


class Pool(Fact):
    skill: str
    code: Code
    """The character's own."""
    dice: int
    pips: int
    dice_modifiers: Modifiers
    pip_modifiers: Modifiers
    lucky: bool

    @property
    def average(self) -> float:
        return 3.5 * self.dice + self.pips


def skill_named(game: Fallout, name: str) -> Skill:
    """A specialisation is rolled as the skill that it narrows."""
    if ":" in name:
        name = general(name)
    return game.skills[name] if name in game.skills else standard_skills()[name]


def pool_of(
    game: Fallout,
    fighter: Fighter,
    name: str,
    use: Use = "action",
    bonuses: Bonuses = (),
    luck: bool = False,
) -> Pool:
    codes = fighter.codes
    code = codes[name] if name in codes else codes[skill_named(game, name).attribute]
    radiation, stunned, actions = fighter.radiation, False, 1
    if use != "resistance" and use != "initiative":
        stunned = "stunned" in fighter.effects
        if fighter.encounter:
            actions = game.named[fighter.encounter].declared.get(fighter.name, 1)
    if not (fighter.hampered or stunned or bonuses or luck or actions > 1 or radiation != "None"):
        return unhindered(name, code)
    return _pool(
        name,
        code,
        skill_named(game, name) if game.skills else None,
        use,
        fighter.hampered,
        fighter.wound == "Incapacitated",
        radiation,
        radiation == "Critical" and game.house.critical_radiation == "deadly",
        stunned,
        actions,
        bonuses,
        luck,
    )


@lru_cache(maxsize=256)
def unhindered(name: str, code: Code) -> Pool:
    """Most rolls have nothing to add or take away."""
    pips = (("pips", code.pips),) if code.pips else ()
    return Pool(name, code, code.dice, code.pips, (), pips, False)


@lru_cache(maxsize=4096)
def _pool(
    name: str,
    code: Code,
    skill: Skill | None,
    use: Use,
    hampered: tuple[Kind, ...],
    incapacitated: bool,
    radiation: Radiation,
    deadly: bool,
    stunned: bool,
    actions: int,
    bonuses: Bonuses,
    luck: bool,
) -> Pool:
    """`skill` is given only in a game with skills of its own, which spares most a look-up."""
    skill = skill or standard_skills()[general(name)]
    changes = [("Luck", code)] if luck else []
    changes += bonuses
    if actions > 1:
        changes.append((f"{actions} actions", Code(1 - actions)))
    if stunned:
        changes.append(("Stunned", Code(-1)))
    changes += _cripplings(skill, use, hampered, incapacitated and use != "staying up")
    like = radiation if radiation != "Critical" else "Deadly" if deadly else "Advanced"
    if sickness := _SICKNESS[like].get(skill.attribute):
        changes.append((f"{radiation} radiation", sickness))
    if radiation == "Fatal" and use != "resistance":
        changes.append(("agony", Code(-2)))
    dice = tuple((cause, it.dice) for cause, it in changes if it.dice)
    pips = tuple((cause, it.pips) for cause, it in (("pips", code), *changes) if it.pips)
    total_dice, total_pips = code.dice + sum(n for _, n in dice), sum(n for _, n in pips)
    return Pool(name, code, max(0, total_dice), total_pips, dice, pips, luck)


def _cripplings(
    skill: Skill, use: Use, hampered: tuple[Kind, ...], raised: bool
) -> Iterator[tuple[str, Code]]:
    """Each crippling costs a pip, or a die while Incapacitated."""
    hindering: dict[Kind, bool] = {
        "head": use == "initiative" or skill.attribute in ("Perception", "Intelligence"),
        "arm": skill.arms or use == "attack",
        "leg": skill.legs,
    }
    # Until they cost a die, crippled senses add to the difficulty instead.
    hindering["senses"] = hindering["sensor"] = raised and needs_sight(skill, use)
    for kind, hinders in hindering.items():
        if hinders and (count := hampered.count(kind)):
            yield f"Crippled {kind}", Code(-count) if raised else Code(0, -count)


def needs_sight(skill: Skill, use: Use) -> bool:
    return skill.sight or use in ("attack", "by sight")
