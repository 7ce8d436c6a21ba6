"""Free Rads, who roll dice, and Extras, who have fixed scores. Either may be on any side."""

from collections.abc import Mapping
from typing import Annotated, Any, final

from msgspec import Meta

from ...aggregates import Character
from ...commands import any_of
from .entries import Weapon
from .terms import (
    ASPECTS,
    DEATH,
    MOVEMENT,
    Approach,
    Count,
    Positive,
    Range,
    Score,
    Spaces,
    Speciality,
    TacticalMove,
)

_SPEEDY = 8
_SECRETS: dict[str, Any] = {
    "energy": Annotated[int, Meta(ge=0)],
    "max_energy": Positive,
    **dict.fromkeys((*ASPECTS, "damage"), Score),
    "fearless": bool,
    "demonic": bool,
    "range": Range,
    "movement": Spaces,
    "attacks": Count,
}


class Fighter(Character, kw_only=True):
    WORDS = frozenset(("hex", "lair", "job", "gift", "weapons"))

    energy: int = 0
    max_energy: int = 0
    hex: str = ""
    lair: str = ""
    """The hex where it waits while hidden."""

    def resources(self) -> Mapping[str, int]:
        return {"energy": self.energy}

    def speed(self) -> int:
        """Spaces of movement in a turn."""
        raise NotImplementedError


@final
class FreeRad(Fighter, kw_only=True):
    """A player character, whose Energy is both health and fuel."""

    FIELDS = {
        "energy": Annotated[int, Meta(ge=DEATH)],
        "max_energy": Positive,
        "speciality": Speciality,
        "first_move": TacticalMove,
        "second_move": TacticalMove,
        "best": Approach,
        "worst": Approach,
        "job": str,
        "gift": str,
        "untreatable": bool,
    }

    speciality: Speciality
    first_move: TacticalMove
    second_move: TacticalMove
    best: Approach
    worst: Approach
    job: str
    gift: str
    weapons: dict[str, Weapon]
    untreatable: bool = False
    """A revival has failed, so no Energy comes back in this scene."""

    def speed(self) -> int:
        spaces = _SPEEDY if self.speciality == "speedy" else MOVEMENT
        return spaces + self.energy if self.energy < 0 else spaces

    def knows(self, move: TacticalMove) -> bool:
        return move == self.first_move or move == self.second_move

    def approach_die(self, approach: Approach) -> int:
        return 10 if approach == self.best else 6 if approach == self.worst else 8

    def cannot_pay(self, amount: int, purpose: str) -> str | None:
        if self.energy < amount:
            return f"{purpose} costs {amount} Energy, and {self.name} has {self.energy}."
        return None

    def fault(self) -> str | None:
        if not DEATH <= self.energy <= self.max_energy:
            return f"{self.name}'s Energy stays between {DEATH} and {self.max_energy}."
        if self.first_move == self.second_move:
            return f"{self.name} knows two different tactical moves."
        if self.best == self.worst:
            return f"{self.name}'s best and worst approaches must differ."
        return None


@final
class Extra(Fighter, kw_only=True):
    """Anybody whom the GM runs. Players know only what they have seen of it."""

    FIELDS = {**_SECRETS, "looks_demonic": bool}
    SECRETS = frozenset(_SECRETS)

    looks_demonic: bool = False
    seen_reach: int = 1
    """The most spaces from which it has been seen to attack."""
    demonic: bool = False
    range: Range = "melee"
    movement: int = MOVEMENT
    attacks: int = 1
    attack: int = 0
    defence: int = 0
    tactics: int = 0
    damage: int = 0
    fearless: bool = False
    wavering: bool = False
    """Visibly hurt enough to run: all that players and agents learn of its Energy."""
    escaped: bool = False
    treated: bool = False
    """Somebody has tried to heal it in this scene."""

    def speed(self) -> int:
        return self.movement

    def fault(self) -> str | None:
        if not 0 <= self.energy <= self.max_energy:
            return f"{self.name}'s Energy stays between 0 and max_energy, {self.max_energy}."
        return None


def no_living_rad(fighter: Fighter) -> str | None:
    """The reason against somebody's doing what only a Free Rad can, or nothing."""
    if type(fighter) is not FreeRad:
        return f"{fighter.name} is an Extra, and only a Free Rad can do that."
    return f"{fighter.name} is dead." if fighter.dead else None


AnyFighter = Annotated[str, any_of(Fighter, "target")]
AnyRad = Annotated[str, any_of(FreeRad, "Free Rad")]
