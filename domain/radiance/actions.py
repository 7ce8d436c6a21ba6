"""Actions: one Attribute with one Skill, against a difficulty or against somebody."""

from typing import Annotated, Final

from ..commands import Action, After, Caption, Label, NewName, Suggest, Typed, Who, one_of
from ..events import Event, Modifiers
from .events import Fared, Opposed, OppositionSettled, SetTaken, Tested
from .people import Person, Rival
from .sets import FAILING, HIGHEST, MatchedSet, against, legal
from .skills import read_skill, spelling_of
from .state import RadianceTable, RadianceWorld
from .terms import DIFFICULTIES, Amount, Attribute, read_difficulty

SET: Final = "set"
BEST: Final = "best"
"""The automatic choice, which knows the difficulty."""


def skills_in_play(game: RadianceWorld) -> list[str]:
    return sorted({it for person in game.each(Person) for it in person.known_skills()})


def _number_of(_game: object, _said: object, difficulty: str) -> str:
    return str(DIFFICULTIES[difficulty])


Skill = Annotated[NewName, Suggest(skills_in_play)]
Difficulty = Annotated[
    str,
    Typed.WORDS,
    After("vs"),
    Typed.GM_ONLY,
    Label("Difficulty"),
    one_of(*DIFFICULTIES),
    Caption(_number_of),
]
Granted = Annotated[Amount, Typed.GM_ONLY]

Contender = tuple[Person, Attribute, str]
"""Somebody, with the Attribute and Skill that they roll."""


def record(table: RadianceTable, person: Person, event: Event) -> None:
    """Emit an event that shows a character's numbers, which for a rival are secret."""
    (table.seal if isinstance(person, Rival) else table.emit)(event)


def modifiers(
    game: RadianceWorld, person: Person, attribute: Attribute, skill: str, ruling: int = 0
) -> Modifiers:
    """All that is added to the result of an action."""
    added: Modifiers = ()
    for it in person.bonuses.values():
        if spelling_of(it.skill, skill) and it.attribute in (None, attribute) and it.amount:
            added += ((it.name, it.amount),)
    if person.name in game.tags_of:
        added += tuple([(it.text, it.modifier) for it in game.tags_on(person.name) if it.modifier])
    if ruling:
        added += (("the GM's ruling", ruling),)
    return added


def _roll(
    table: RadianceTable, person: Person, attribute: Attribute, skill: str, ruling: int
) -> tuple[tuple[int, ...], Modifiers, int]:
    """The faces, what is added to the result, and its sum. A rival's pool would show its ranks."""
    # One stream for all of a character's actions, or a new Skill name would buy fresh dice.
    faces = table.roll(
        person.name, "action", person.pool(attribute, skill), isinstance(person, Rival)
    )
    added = modifiers(table.game, person, attribute, skill, ruling)
    plus = 0
    for _, amount in added:
        plus += amount
    return faces, added, plus


def attempt(
    table: RadianceTable,
    person: Person,
    attribute: Attribute,
    skill: str,
    difficulty: int,
    secret: bool = False,
    bonus: int = 0,
) -> int:
    """Successes, or losses as a negative number. Against a secret difficulty the player picks."""
    game, who, rival = table.game, person.name, isinstance(person, Rival)
    faces, added, plus = _roll(table, person, attribute, skill, bonus)
    picks = not rival and (secret or game.wanting_to_be_asked(SET, (who,)))
    taken = _picked(table, who, faces, secret) if picks else None
    taken = taken or against(difficulty - plus, game.house.failure_choice).best(faces)
    dice, face, wilds = taken
    total = dice * face + plus
    success = total >= difficulty
    verdict = Tested(who, total, difficulty, success, added, attribute, skill, dice, face, wilds)
    if not (secret or rival):
        table.emit(verdict)
    else:
        if not rival:
            # Only the difficulty is secret, and not the player's own total.
            table.emit(SetTaken(who, attribute, skill, dice, face, total, added, wilds))
        table.seal(verdict)
        table.emit(Fared(who, attribute, skill, success, dice))
    return dice if success else -dice


def _picked(
    table: RadianceTable, who: str, faces: tuple[int, ...], secret: bool
) -> MatchedSet | None:
    """The player's own choice, or nothing if they leave it to the rules."""
    named = legal(faces)
    choices = (*named,) if secret or len(named) == 1 else (*named, BEST)
    question = "Which dice count? Each is a success if their total is enough, and a loss if not."
    return named.get(table.ask(who, SET, question, choices, BEST))


def _best_effort(
    table: RadianceTable, contender: Contender, bonus: int = 0, to_beat: SetTaken | None = None
) -> SetTaken:
    """The highest total. One who is beaten even so takes what they would on any failure."""
    person, attribute, skill = contender
    faces, added, plus = _roll(table, person, attribute, skill, bonus)
    dice, face, wilds = HIGHEST.best(faces)
    if to_beat and (dice * face + plus, dice) < (to_beat.total, to_beat.dice):
        dice, face, wilds = FAILING[table.game.house.failure_choice].best(faces)
    taken = SetTaken(person.name, attribute, skill, dice, face, dice * face + plus, added, wilds)
    record(table, person, taken)
    return taken


def oppose(table: RadianceTable, one: Contender, other: Contender, bonus: int = 0) -> int:
    """As `attempt`, for `one`, and 0 for a draw. The higher total wins, and then more dice."""
    theirs = _best_effort(table, other)
    ours = _best_effort(table, one, bonus, theirs)
    lead = ours.total - theirs.total or ours.dice - theirs.dice
    taken = ours.dice, ours.face, ours.wilds
    verdict = Opposed(
        ours.who, ours.total, theirs.total, lead > 0, ours.modifiers, theirs.who, taken
    )
    record(table, one[0] if isinstance(one[0], Rival) else other[0], verdict)
    if not lead:
        table.emit(OppositionSettled(ours.who, theirs.who, "", 0))
        return 0
    winner = ours if lead > 0 else theirs
    table.emit(OppositionSettled(ours.who, theirs.who, winner.who, winner.dice))
    return ours.dice if lead > 0 else -ours.dice


class Test(Action):
    """Roll an Attribute with a Skill. The GM gives the difficulty, as a number or by name."""

    verb = "test"

    attribute: Attribute
    skill: Skill
    difficulty: Difficulty = "Average"
    bonus: Granted = 0
    secret: Annotated[bool, Typed.GM_ONLY] = False
    untrained: bool = False

    def run(self, table: RadianceTable) -> None:
        person = table.game.get(self.actor, Person)
        skill = read_skill(self.skill, person.known_skills(), self.untrained)
        difficulty = read_difficulty(self.difficulty)
        attempt(table, person, self.attribute, skill, difficulty, self.secret, self.bonus)

    def is_secret(self, game: RadianceWorld) -> bool:
        return self.secret or isinstance(game.get(self.actor, Person), Rival)


class Oppose(Action):
    """Roll against somebody, as in: Ada oppose Guard Charm Bluff against Intuition Insight."""

    verb = "oppose"
    routine = True
    gm_only = True

    opponent: Who
    attribute: Attribute
    skill: Skill
    their_attribute: Annotated[Attribute, After("against")]
    their_skill: Skill
    bonus: Granted = 0
    untrained: bool = False

    def check(self, game: RadianceWorld) -> str | None:
        return "An opposed roll takes two." if self.actor == self.opponent else None

    def run(self, table: RadianceTable) -> None:
        def contender(who: str, attribute: Attribute, skill: str) -> Contender:
            person = table.game.get(who, Person)
            return person, attribute, read_skill(skill, person.known_skills(), self.untrained)

        ours = contender(self.actor, self.attribute, self.skill)
        theirs = contender(self.opponent, self.their_attribute, self.their_skill)
        oppose(table, ours, theirs, self.bonus)

    def is_secret(self, game: RadianceWorld) -> bool:
        return any(isinstance(game.get(it, Person), Rival) for it in (self.actor, self.opponent))
