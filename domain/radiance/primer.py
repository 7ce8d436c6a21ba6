"""The rules in brief, and what an option does and costs, for a player who has not read the book."""

from ..commands import Command
from .actions import modifiers
from .people import Rival
from .scene import Attempt
from .state import RadianceWorld, SceneState

PRIMER = """\
There is no combat. A scene is a row of challenges, each of which names an Attribute and a Skill.
Whoever attempts one rolls a d6 for each rank of the Attribute and a d8 for each rank of the \
Skill. The result is the highest die, or the sum of one set of equal dice, which an 8 may join.
If that meets the difficulty, each die of the set is a success. If not, each is a loss.
Nobody takes a second challenge until all have had one. Passing counts as one loss.
The party wins if, at the end, successes less losses reach the scene's goal."""


def gloss(game: RadianceWorld, option: Command) -> str:
    if not isinstance(option, Attempt):
        return ""
    person = game.people[option.actor]
    challenge = game.the(person.encounter, SceneState).challenge
    if not challenge or isinstance(person, Rival):
        return ""
    pool = person.pool(challenge.attribute, challenge.skill)
    dice = [f"{pool.count(sides)}d{sides}" for sides in sorted({*pool})]
    added = modifiers(game, person, challenge.attribute, challenge.skill)
    return "rolls " + "+".join(dice) + "".join(f", {amount:+} for {why}" for why, amount in added)
