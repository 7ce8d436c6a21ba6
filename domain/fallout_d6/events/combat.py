"""Turns, attacks and defences."""

from ...events import Change, Event, Sum
from ..state.fight import Aiming, Fight, Guard, Style
from ..state.fighter import Fighter
from ..state.wasteland import Visibility, Wasteland
from .rolls import Rolled


class ActionsDeclared(Change):
    character: str
    actions: int

    def apply(self, fight: Fight) -> None:
        fight.declared[self.character] = self.actions

    def tell(self) -> str:
        penalty = f", each at -{self.actions - 1}D" if self.actions > 1 else ""
        return f"{self.character} declares {self.actions} action{'s' if penalty else ''}{penalty}."


class ActionTaken(Change):
    """One of several; the last ends the turn instead."""

    character: str

    def apply(self, fight: Fight) -> None:
        fight.taken[self.character] = fight.taken.get(self.character, 0) + 1


class TurnRenewed(Change):
    """The GM gives another turn to one who has had theirs."""

    character: str

    def apply(self, fight: Fight) -> None:
        fight.renew(self.character)


class Passed(Event):
    who: str

    def tell(self) -> str:
        return f"{self.who} passes."


class Aimed(Change):
    character: str
    target: str
    dice: int

    def apply(self, fight: Fight) -> None:
        fight.aims[self.character] = Aiming(self.target, self.dice)

    def tell(self) -> str:
        return f"{self.character} aims at {self.target}, for +{self.dice}D."


class AimLost(Change):
    character: str

    def apply(self, fight: Fight) -> None:
        del fight.aims[self.character]


class Attacked(Event):
    who: str
    target: str
    weapon: str
    location: str = ""
    burst: bool = False

    def tell(self) -> str:
        how = "fires a burst at" if self.burst else "attacks"
        where = f"'s {self.location}" if self.location else ""
        return f"{self.who} {how} {self.target}{where} ({self.weapon})."


class RoundsFired(Change):
    weapon: str
    rounds: int

    def apply(self, fighter: Fighter) -> None:
        fighter.stock[self.weapon] -= self.rounds


class AttackRolled(Rolled, kw_only=True):
    target: str

    def tell(self) -> str:
        return f"{self.who} {'hits' if self.success else 'misses'} {self.target}: {self.working()}."


class AttackSeen(Event):
    """The outcome of an attack whose verdict is sealed, or that had no dice."""

    who: str
    target: str
    hit: bool
    hopeless: bool = False
    """Whether it had no dice, which is never said of an enemy's."""

    def tell(self) -> str:
        why = ", with no dice to roll" if self.hopeless else ""
        return f"{self.who}'s attack {'hits' if self.hit else 'misses'} {self.target}{why}."


class Scattered(Event):
    """What bursts has missed, and goes off elsewhere."""

    weapon: str
    metres: int
    """Past the target or, below 0, short of it."""
    position: int

    def tell(self) -> str:
        way = "long (even)" if self.metres > 0 else "short (odd)"
        return f"The {self.weapon} falls {abs(self.metres)} m {way}, at {self.position} m."


class WeaponDamaged(Change):
    weapon: str
    amount: int
    working: Sum | None = None

    def apply(self, fighter: Fighter) -> None:
        fighter.dents[self.weapon] = fighter.dents.get(self.weapon, 0) + self.amount

    def tell(self) -> str:
        return f"{self.who}'s {self.weapon} takes {self.working or self.amount} in damage."

    def sum_shown(self) -> Sum | None:
        return self.working


class Defended(Change):
    character: str
    style: Style
    skill: str
    full: bool

    def apply(self, fight: Fight) -> None:
        fight.guards(self.style)[self.character] = Guard(fight.round, self.skill, self.full)

    def tell(self) -> str:
        verb = "dodges" if self.style == "dodge" else "parries"
        return (
            f"{self.character} {verb} with {self.skill}{', in full defence' if self.full else ''}."
        )


class DefenceSet(Change):
    character: str
    style: Style
    difficulty: int
    working: Sum | None = None
    """Of a full defence."""

    def apply(self, fight: Fight) -> None:
        guards = fight.guards(self.style)
        guards[self.character] = guards[self.character]._replace(difficulty=self.difficulty)

    def tell(self) -> str:
        attacks = "Ranged" if self.style == "dodge" else "Close"
        return (
            f"{attacks} attacks on {self.character} start from {self.working or self.difficulty}."
        )

    def sum_shown(self) -> Sum | None:
        return self.working


class DefenceLapsed(Change):
    character: str
    style: Style

    def apply(self, fight: Fight) -> None:
        del fight.guards(self.style)[self.character]


class VisibilityChanged(Event):
    visibility: Visibility

    def apply(self, game: Wasteland) -> None:
        game.visibility = self.visibility

    def tell(self) -> str:
        return f"Visibility: {self.visibility}."
