"""The rules in brief, and what an option does and costs, for a player who has not read the book."""

from ...commands import Command
from ..book.effects import ATTACK_STATS
from ..combat.attack import Attack
from ..combat.weapons import UNARMED, blow_with
from ..effects.descriptions import Describer
from ..effects.using import Use
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.wasteland import Wasteland

PRIMER = """\
Only the players roll. A test is a d20 that must come in below a stat, so low is good. Advantage \
keeps the lower of two d20s, and Disadvantage the higher.
To attack, test STR in melee or DEX at range; a pass deals the character's damage die. To defend, \
test the same stats; a failure takes the enemy's damage. Each HD that an enemy has above the \
character's level adds 1 to these rolls. An enemy has a hidden d8 of HP for each HD.
The ranges are Close, Nearby, Far-Away and Distant. A turn is one action and a move of one range, \
or a run of two. A ranged attack on a Close target has Disadvantage.
AP soak damage until they are used up. At 0 HP a character is Out of Action.
After each use of an ability its die is rolled, and shrinks on a 1 or 2; below d4 it is spent.
A side wins when no opponent is left standing."""


def gloss(game: Wasteland, option: Command) -> str:
    match option:
        case Attack() if hero := game.find(option.actor, Hero):
            return _attack(hero, option)
        case Use():
            return _use(game, game.fighters[option.actor], option.what)
        case _:
            return ""


def _attack(hero: Hero, attack: Attack) -> str:
    weapon = None if attack.weapon == UNARMED else hero.weapon_called(attack.weapon or hero.weapon)
    kind, _ = blow_with(weapon)
    stat = ATTACK_STATS[kind]
    terms = [weapon.name if weapon else "bare hands", f"tests {stat} {hero.stat(stat)}"]
    if weapon and (weapon.slugs or weapon.ammo):
        terms.append(f"each shot spends a {'Slug' if weapon.slugs else 'round'}")
    if attack.burst:
        terms.append("several shots, and then it jams")
    return ", ".join(terms)


def _use(game: Wasteland, user: Fighter, name: str) -> str:
    describer = Describer(game, user)
    if ability := user.ability(name):
        return describer.ability(ability)
    item = user.items.get(name) if isinstance(user, Hero) else None
    return describer.item(item) if item and not item.strange else ""
