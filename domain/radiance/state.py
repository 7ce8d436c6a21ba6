"""What a game of Radiance remembers besides its people: challenges, scenes, the GM's entries."""

from collections.abc import Sequence
from typing import Final

from ..aggregates import PARTY
from ..encounter import Encounter
from ..events import Fact
from ..game import Game, HouseRules, roster
from ..kit.catalogue import Catalogue
from ..table import Table
from .people import Bonus, Person, Profile
from .sets import FailureChoice
from .terms import Amount, Attribute, show_difficulty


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
        for_all = ", for all" if self.everyone else ""
        return f"{self.attribute} + {self.skill} against {against}{for_all}"


class SceneState(Encounter, kw_only=True):
    """How a scene stands."""

    FIELDS = {"goal": Amount, "successes": int, "losses": int}
    SECRETS = frozenset({"prepared"})

    goal: int = 1
    planned: bool = False
    successes: int = 0
    losses: int = 0
    prepared: list[Challenge] = []
    """Every challenge, past and to come. Only the GM's state has them."""
    posed: int = 0
    challenge: Challenge | None = None
    due: list[str] = []
    """Who has yet to face a challenge that is for everyone."""

    def up(self) -> Sequence[str]:
        return (self.due or self.waiting)[:] if self.challenge and not self.outcome else []

    def gives_turns_to(self, side: str) -> bool:
        return side == PARTY

    def can_end(self) -> bool:
        return self.planned or self.challenge is not None

    def drop(self, who: str) -> None:
        super().drop(who)
        if who in self.due:
            self.due.remove(who)

    def fault(self) -> str | None:
        if min(self.successes, self.losses) < 0:
            return "Successes and losses are never below 0."
        return super().fault()


class RadianceHouse(HouseRules):
    failure_choice: FailureChoice = "highest_total"


class RadianceWorld(Game):
    WORDS = Game.WORDS | {"gear", "creatures"}

    people = roster(Person)

    house: RadianceHouse = RadianceHouse()
    gear: dict[str, Bonus] = {}
    creatures: dict[str, Profile] = {}
    """Like `gear`, the GM's secret."""


RadianceTable = Table[RadianceWorld]

# The book has no entries of either kind.
GEAR: Final = Catalogue[RadianceWorld, Bonus]("gear", tuple, lambda game: game.gear.values())
CREATURES: Final = Catalogue[RadianceWorld, Profile](
    "creature", tuple, lambda game: game.creatures.values()
)
