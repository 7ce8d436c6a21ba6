"""Actions: one Attribute with one Skill, against a difficulty or against somebody."""

from typing import Annotated, Any, Final

from ..aggregates import FOES
from ..commands import Action, After, NewName, Typed, Who
from ..events import Event, Modifiers, Verdict
from ..refusal import AgainstTheRules
from ..table import Table
from ..text.names import listed
from .person import Person
from .sets import HIGHEST, Set, against, legal, quality
from .skills import read_skill
from .terms import Amount, Attribute, read_difficulty, show_difficulty

SET: Final = "set"
BEST: Final = "best"
"""The automatic choice, which knows the difficulty."""

Difficulty = Annotated[str, Typed.WORDS, After("vs"), Typed.GM_ONLY]
Granted = Annotated[Amount, Typed.GM_ONLY]


def _roll(
    table: Table[Any], person: Person, attribute: Attribute, skill: str, ruling: int
) -> tuple[tuple[int, ...], Modifiers, int]:
    """The faces, what is added to the result, and its sum. A rival's pool would show its ranks."""
    # One stream for all of a character's actions, or a new Skill name would buy fresh dice.
    faces = table.roll(person.name, "action", person.pool(attribute, skill), person.side == FOES)
    added = person.added_to(attribute, skill) if person.bonuses else ()
    if ruling:
        added += (("the GM's ruling", ruling),)
    plus = 0
    for _, amount in added:
        plus += amount
    return faces, added, plus


def attempt(
    table: Table[Any],
    person: Person,
    attribute: Attribute,
    skill: str,
    difficulty: int,
    secret: bool = False,
    bonus: int = 0,
) -> int:
    """Successes, or losses as a negative number. Against a secret difficulty the player picks."""
    who, rival = person.name, person.side == FOES
    faces, added, plus = _roll(table, person, attribute, skill, bonus)
    taken = None
    if not rival and (secret or table.game.standing):
        taken = _picked(table, who, legal(faces), secret)
    dice, face = taken or against(difficulty - plus, table.game.house.failure_choice).best(faces)
    total = dice * face + plus
    success = total >= difficulty
    verdict = Tested(who, total, difficulty, success, added, attribute, skill, dice, face)
    if secret or rival:
        table.seal(verdict)
        table.emit(Fared(who, attribute, skill, success, dice))
    else:
        table.emit(verdict)
    return dice if success else -dice


def _picked(table: Table[Any], who: str, results: dict[str, Set], secret: bool) -> Set | None:
    """The player's own choice, or nothing if they leave it to the rules."""
    choices = (*results,) if secret or len(results) == 1 else (*results, BEST)
    return results.get(table.ask(who, SET, "Which dice count?", choices, BEST))


Side = tuple[Person, Attribute, str]


def _best_effort(table: Table[Any], side: Side, bonus: int = 0) -> "SetTaken":
    person, attribute, skill = side
    faces, added, plus = _roll(table, person, attribute, skill, bonus)
    dice, face = HIGHEST.best(faces)
    taken = SetTaken(person.name, attribute, skill, dice, face, dice * face + plus, added)
    person.record(table, taken)
    return taken


def oppose(table: Table[Any], one: Side, other: Side, bonus: int = 0) -> int:
    """As `attempt`, for `one`, and 0 for a draw. The higher total wins, and then more dice."""
    theirs, ours = _best_effort(table, other), _best_effort(table, one, bonus)
    lead = ours.total - theirs.total or ours.dice - theirs.dice
    verdict = Opposed(ours.who, ours.total, theirs.total, lead > 0, ours.modifiers, theirs.who)
    (table.seal if FOES in (one[0].side, other[0].side) else table.emit)(verdict)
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
    skill: NewName
    difficulty: Difficulty = "Average"
    bonus: Granted = 0
    secret: Annotated[bool, Typed.GM_ONLY] = False
    untrained: bool = False

    def run(self, table: Table[Any]) -> None:
        person: Person = table.game.get(self.actor, Person)
        skill = read_skill(self.skill, person.known_skills(), self.untrained)
        difficulty = read_difficulty(self.difficulty)
        attempt(table, person, self.attribute, skill, difficulty, self.secret, self.bonus)

    def is_secret(self, game: Any) -> bool:
        return self.secret or game.get(self.actor, Person).side == FOES


class Oppose(Action):
    """Roll against somebody, as in: Ada oppose Guard Charm Bluff against Intuition Insight."""

    verb = "oppose"
    gm_only = True

    opponent: Who
    attribute: Attribute
    skill: NewName
    their_attribute: Annotated[Attribute, After("against")]
    their_skill: NewName
    bonus: Granted = 0
    untrained: bool = False

    def run(self, table: Table[Any]) -> None:
        one, other = (table.game.get(name, Person) for name in (self.actor, self.opponent))
        if one is other:
            raise AgainstTheRules("An opposed roll takes two.")
        ours = one, self.attribute, read_skill(self.skill, one.known_skills(), self.untrained)
        theirs = (
            other,
            self.their_attribute,
            read_skill(self.their_skill, other.known_skills(), self.untrained),
        )
        oppose(table, ours, theirs, self.bonus)

    def is_secret(self, game: Any) -> bool:
        return any(game.get(name, Person).side == FOES for name in (self.actor, self.opponent))


def _working(dice: int, face: int, total: int, added: Modifiers) -> str:
    """'two 4s and +2 for Sextant make 10'."""
    parts = [str(Set(dice, face)), *(f"{amount:+} for {cause}" for cause, amount in added)]
    return f"{listed(parts)} {'makes' if dice == len(parts) == 1 else 'make'} {total}"


class Tested(Verdict):
    attribute: Attribute
    skill: str
    dice: int
    face: int

    def tell(self) -> str:
        return (
            f"{self.who} scores {quality(self.dice, self.success)} with {self.attribute} + "
            f"{self.skill}: {_working(self.dice, self.face, self.total, self.modifiers)}, "
            f"against {show_difficulty(self.against)}."
        )


class Fared(Event):
    """What players learn of an action whose numbers are sealed."""

    who: str
    attribute: Attribute
    skill: str
    success: bool
    dice: int

    def tell(self) -> str:
        result = "succeeds" if self.success else "fails"
        return f"{self.who} {result} at {self.skill}, with {quality(self.dice, self.success)}."


class SetTaken(Event):
    who: str
    attribute: Attribute
    skill: str
    dice: int
    face: int
    total: int
    modifiers: Modifiers = ()

    def tell(self) -> str:
        working = _working(self.dice, self.face, self.total, self.modifiers)
        return f"{self.who} uses {self.attribute} + {self.skill}: {working}."


class Opposed(Verdict):
    opponent: str

    def tell(self) -> str:
        return f"That is {self.who}'s {self.total} against {self.opponent}'s {self.against}."


class OppositionSettled(Event):
    who: str
    opponent: str
    winner: str
    """Nobody, in a draw."""
    successes: int

    def tell(self) -> str:
        if not self.winner:
            return f"{self.who} and {self.opponent} draw."
        loser = self.opponent if self.winner == self.who else self.who
        return f"{self.winner} beats {loser}, with {quality(self.successes, True)}."
