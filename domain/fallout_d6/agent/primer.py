"""The rules in brief, and what an option does and costs, for a player who has not read the book."""

from ...commands import Command
from ..combat.attacks import Attack
from ..combat.difficulty import BANDS, aimed_dice
from ..combat.movement import Approach, Retreat
from ..dice.modifiers import attack_pool
from ..state.anatomy import AIMED, HELD_WEAPON
from ..state.codes import Code
from ..state.fighter import Fighter
from ..state.wasteland import Wasteland
from ..turns import Declare

PRIMER = """\
A die code such as 4D+1 is four d6s plus 1, and high is good. A roll must meet its difficulty.
Everybody stands on one line, at a position in metres. A turn is one action and a free step \
before it, unless more actions are declared; each extra one costs 1D on all of them.
An attack rolls the weapon's skill against 10, or against the target's dodge or parry. Point \
Blank range is 5 easier, Medium 5 harder and Long 10 harder. Cover adds difficulty, as does \
aiming at a location. A burst spends 3 rounds.
Damage, less an Endurance roll and armour, comes off Body Points (BP). Losing over 20% of them \
Cripples a location, over 60% Incapacitates, and all of them kills. Rads lower the maximum.
A Character Point buys one more die, and a Luck Point doubles the dice of a roll.
A side wins when no opponent is left standing."""


def gloss(game: Wasteland, option: Command) -> str:
    match option:
        case Attack():
            return _attack(game, option)
        case Declare():
            return "every action this turn loses 1D for each beyond the first"
        case Approach() | Retreat():
            return "free" if option.pace == "step" else "an action"
        case _:
            return ""


def _attack(game: Wasteland, attack: Attack) -> str:
    """Players have no dice of an enemy's to go by."""
    shot, terms = attack.shot(game), list[str]()
    if not shot.attacker.sealed:
        pool = attack_pool(game, shot.attacker, shot.weapon, attack.target, attack.luck)
        terms.append(f"rolls {Code(pool.dice, pool.pips)}")
    if shot.weapon.range and not shot.location:
        terms.append(f"{BANDS[shot.band][0]} range")
    if shot.location and isinstance(shot.target, Fighter):
        if dice := aimed_dice(shot.target, shot.location):
            terms.append(f"{dice}D harder")
        part = shot.location != HELD_WEAPON and shot.target.part_called(shot.location)
        if part and (damage := AIMED[part.kind][1]):
            terms.append(f"damage {damage:+}")
    return ", ".join(terms + (["spends a Luck Point"] if attack.luck else []))
