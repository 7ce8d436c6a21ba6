"""What can happen in a game of Radiance: to a sheet, in a roll, and in a scene."""

from ..aggregates import FOES, Arrival
from ..events import Beat, Change, Event, Modifiers, Sum, Verdict
from ..text.names import counted, listed
from .people import Bonus, Person, Profile, Rival
from .sets import MatchedSet, quality
from .state import Challenge, RadianceWorld, SceneState
from .terms import ATTRIBUTES, AVERAGE, SKILL_RANKS, Attribute, show_difficulty


class GearDefined(Event):
    gear: Bonus

    def apply(self, game: RadianceWorld) -> None:
        game.gear[self.gear.name] = self.gear

    def tell(self) -> str:
        return f"The game gains gear: {self.gear.name}, {self.gear}."


class CreatureDefined(Event):
    creature: Profile

    def apply(self, game: RadianceWorld) -> None:
        game.creatures[self.creature.name] = self.creature

    def tell(self) -> str:
        return f"The game gains a kind of rival: {self.creature.name}."


class PersonArrived(Arrival):
    rival: bool = False

    def build(self) -> Person:
        return Rival(name=self.who, side=FOES) if self.rival else Person(name=self.who)

    def tell(self) -> str:
        return f"{self.who} {'appears' if self.rival else 'arrives'}."


class RanksGiven(Change):
    attributes: tuple[int, ...]
    skills: tuple[tuple[str, int], ...] = ()

    def apply(self, person: Person) -> None:
        person.attributes = dict(zip(ATTRIBUTES, self.attributes, strict=True))
        person.skills = dict(self.skills)

    def tell(self) -> str:
        notable = [it for it in zip(ATTRIBUTES, self.attributes, strict=True) if it[1] != AVERAGE]
        ranks = [f"{name} {rank}" for name, rank in (*notable, *self.skills)]
        if not ranks:
            return f"{self.who} is average in every Attribute."
        rest = ", and is otherwise average" if len(notable) < len(ATTRIBUTES) else ""
        return f"{self.who} has {listed(ranks)}{rest}."


class Trained(Change):
    skill: str
    rank: int

    def apply(self, person: Person) -> None:
        person.skills[self.skill] = self.rank

    def tell(self) -> str:
        return f"{self.who} has {self.skill} {self.rank} ({SKILL_RANKS[self.rank]})."


class BonusGained(Change):
    bonus: Bonus

    def apply(self, person: Person) -> None:
        person.bonuses[self.bonus.name] = self.bonus

    def tell(self) -> str:
        return f"{self.who} gains {self.bonus.name}: {self.bonus}."


class BonusLost(Change):
    name: str

    def apply(self, person: Person) -> None:
        del person.bonuses[self.name]

    def tell(self) -> str:
        return f"{self.who} no longer has {self.name}."


_WILD = "wild 8"
_REMARKABLE = 4
"""So many successes or losses belong in the story."""


def _working(taken: MatchedSet, total: int, added: Modifiers) -> str:
    """'three 4s (with 1 wild 8) and +2 for Sextant make 14'."""
    dice = f"{taken} (with {counted(taken.wilds, _WILD)})" if taken.wilds else str(taken)
    parts = [dice, *(f"{amount:+} for {cause}" for cause, amount in added)]
    return f"{listed(parts)} {'makes' if taken.dice == len(parts) == 1 else 'make'} {total}"


def _sum(taken: MatchedSet, total: int, added: Modifiers) -> Sum:
    dice, face, wilds = taken
    return Sum(total, (face,) * (dice - wilds), ((_WILD, face),) * wilds + added)


class Tested(Verdict):
    attribute: Attribute
    skill: str
    dice: int
    face: int
    wilds: int = 0

    def sum_shown(self) -> Sum:
        return _sum(MatchedSet(self.dice, self.face, self.wilds), self.total, self.modifiers)

    def story_beat(self) -> Beat | None:
        return None if self.dice < _REMARKABLE else "critical" if self.success else "fumble"

    def tell(self) -> str:
        working = _working(MatchedSet(self.dice, self.face, self.wilds), self.total, self.modifiers)
        return (
            f"{self.who} scores {quality(self.dice, self.success)} with {self.attribute} + "
            f"{self.skill}: {working}, against {show_difficulty(self.against)}."
        )


class Fared(Event):
    """What players learn of an action whose difficulty or dice are sealed."""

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
    wilds: int = 0

    def sum_shown(self) -> Sum:
        return _sum(MatchedSet(self.dice, self.face, self.wilds), self.total, self.modifiers)

    def tell(self) -> str:
        working = _working(MatchedSet(self.dice, self.face, self.wilds), self.total, self.modifiers)
        return f"{self.who} uses {self.attribute} + {self.skill}: {working}."


class Opposed(Verdict):
    opponent: str
    taken: tuple[int, int, int] | None = None
    """The `MatchedSet` of `who`."""

    def sum_shown(self) -> Sum | None:
        return self.taken and _sum(MatchedSet(*self.taken), self.total, self.modifiers)

    def tell(self) -> str:
        tied = "; on equal totals, more dice win" if self.total == self.against else ""
        ours = self.sum_shown() or self.total
        return f"That is {self.who}'s {ours} against {self.opponent}'s {self.against}{tied}."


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


class ChallengesPrepared(Change):
    """Sealed: players meet the challenges one at a time."""

    challenges: tuple[Challenge, ...]

    def apply(self, scene: SceneState) -> None:
        scene.prepared += self.challenges

    def tell(self) -> str:
        return f"The GM prepares: {'; '.join(it.name for it in self.challenges)}."


class GoalSet(Change):
    """A scene with a goal ends by itself after its last challenge."""

    goal: int

    def apply(self, scene: SceneState) -> None:
        scene.goal, scene.planned = self.goal, True

    def tell(self) -> str:
        return f"To win {self.who}, successes less losses must come to {self.goal} or more."


class ChallengePosed(Change):
    challenge: Challenge

    def apply(self, scene: SceneState) -> None:
        scene.challenge = self.challenge
        scene.due = scene.party[:] if self.challenge.everyone else []
        scene.posed += 1

    def tell(self) -> str:
        return f"Challenge: {self.challenge.name}. {self.challenge.terms()}."


class ChallengeScored(Change):
    character: str
    score: int
    """Successes, or losses as a negative number."""
    successes: int
    losses: int
    """The scene's tally afterwards."""

    def apply(self, scene: SceneState) -> None:
        scene.successes, scene.losses = self.successes, self.losses
        (scene.due or scene.waiting).remove(self.character)
        if not scene.due:
            scene.challenge = None

    def tell(self) -> str:
        score = quality(abs(self.score), self.score > 0) if self.score else "nothing"
        return (
            f"{self.character} adds {score}. "
            f"Successes stand at {self.successes}, and losses at {self.losses}."
        )


class ChallengeDropped(Change):
    name: str

    def apply(self, scene: SceneState) -> None:
        scene.challenge, scene.due = None, []

    def tell(self) -> str:
        return f"The challenge falls away: {self.name}."


class ChallengeSkipped(Change):
    """Sealed: players never learn of a challenge whose rival was gone before it came up."""

    name: str

    def apply(self, scene: SceneState) -> None:
        del scene.prepared[scene.posed]

    def tell(self) -> str:
        return f"With no rival left, a challenge is skipped: {self.name}."


class Declined(Change):
    def tell(self) -> str:
        return f"{self.who} lets the challenge go by, for 1 loss."
