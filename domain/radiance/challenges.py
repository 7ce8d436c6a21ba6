"""A challenge, and the events that take a scene from one to the next."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..events import Change, Fact
from .terms import Attribute, show_difficulty

if TYPE_CHECKING:
    from .scene import Scene


class Opposition(Fact):
    rival: str
    attribute: Attribute
    skill: str


class Challenge(Fact):
    """Players see a `secret` one with a difficulty of 0, and an opposed one has none."""

    name: str
    attribute: Attribute
    skill: str
    difficulty: int = 0
    secret: bool = False
    everyone: bool = False
    against: Opposition | None = None

    def terms(self) -> str:
        """'Logic + Navigation against 13 (Hard)'."""
        if it := self.against:
            against = f"{it.rival}'s {it.attribute} + {it.skill}"
        else:
            against = show_difficulty(self.difficulty) if self.difficulty else "a secret difficulty"
        return f"{self.attribute} + {self.skill} against {against}{', for all' * self.everyone}"


class ChallengesPrepared(Change):
    """Sealed: players meet the challenges one at a time."""

    challenges: tuple[Challenge, ...]

    def apply(self, scene: Scene) -> None:
        scene.prepared += self.challenges

    def tell(self) -> str:
        return f"The GM prepares: {'; '.join(it.name for it in self.challenges)}."


class GoalSet(Change):
    """A scene with a goal ends by itself after its last challenge."""

    goal: int

    def apply(self, scene: Scene) -> None:
        scene.goal, scene.planned = self.goal, True

    def tell(self) -> str:
        return f"To win {self.who}, successes less losses must come to {self.goal} or more."


class ChallengePosed(Change):
    challenge: Challenge

    def apply(self, scene: Scene) -> None:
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

    def apply(self, scene: Scene) -> None:
        scene.successes, scene.losses = self.successes, self.losses
        (scene.due or scene.waiting).remove(self.character)
        if not scene.due:
            scene.challenge = None

    def tell(self) -> str:
        return f"Successes stand at {self.successes}, and losses at {self.losses}."


class ChallengeDropped(Change):
    name: str

    def apply(self, scene: Scene) -> None:
        scene.challenge, scene.due = None, []

    def tell(self) -> str:
        return f"The challenge falls away: {self.name}."


class Declined(Change):
    def tell(self) -> str:
        return f"{self.who} lets the challenge go by, for 1 loss."
