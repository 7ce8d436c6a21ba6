"""Making and copying tactical moves, and those that come at the start of a turn."""

from ...events import Change, Event, Modifiers, Verdict
from ..state.combat import AID, SABOTAGE, Combat
from ..state.terms import Aspect, TacticalMove
from .wording import working


class MoveMade(Change):
    character: str
    move: TacticalMove
    copied: bool = False

    def apply(self, fight: Combat) -> None:
        fight.manoeuvred.add(self.character)
        if self.copied:
            fight.held.pop(self.character, None)

    def tell(self) -> str:
        return f"{self.character} uses a copied {self.move.title()}." if self.copied else ""


class MoveHeld(Change):
    character: str
    move: TacticalMove

    def apply(self, fight: Combat) -> None:
        fight.held[self.character] = self.move, fight.round

    def tell(self) -> str:
        return f"{self.character} holds {self.move.title()} ready."


class MoveLapsed(Change):
    character: str
    move: TacticalMove

    def apply(self, fight: Combat) -> None:
        del fight.held[self.character]

    def tell(self) -> str:
        return f"{self.character}'s copied {self.move.title()} lapses."


class AidRolled(Verdict):
    ally: str
    ally_modifiers: Modifiers = ()

    def tell(self) -> str:
        return (
            f"{self.who} {'aids' if self.success else 'fails to aid'} {self.ally} "
            f"(tactics {working(self.total, self.modifiers)}, against "
            f"defence {working(self.against, self.ally_modifiers)})."
        )


class Aided(Change):
    character: str
    aspect: Aspect

    def apply(self, fight: Combat) -> None:
        fight.aids.add((self.character, self.aspect))

    def tell(self) -> str:
        return f"{self.character} has +{AID} on {self.aspect} until their next turn ends."


class SabotageRolled(Verdict):
    target: str

    def tell(self) -> str:
        return f"That is {self.total} against {self.target}'s defence of {self.against}."


class SabotageTried(Event):
    who: str
    target: str
    total: int
    success: bool
    modifiers: Modifiers = ()

    def tell(self) -> str:
        result = "sabotages" if self.success else "fails to sabotage"
        return f"{self.who} {result} {self.target} (tactics {working(self.total, self.modifiers)})."


class Sabotaged(Change):
    target: str
    score: Aspect
    round: int

    def apply(self, fight: Combat) -> None:
        fight.cuts.add((self.target, self.score, self.round))

    def tell(self) -> str:
        return f"{self.target}'s {self.score} is {SABOTAGE} lower in round {self.round}."


class Quickened(Change):
    character: str
    spaces: int
    modifiers: Modifiers = ()

    def apply(self, fight: Combat) -> None:
        fight.spaces += self.spaces

    def tell(self) -> str:
        return f"{self.character}'s movement rises by {working(self.spaces, self.modifiers)}."


class Slowed(Change):
    character: str
    target: str
    spaces: int
    modifiers: Modifiers = ()

    def apply(self, fight: Combat) -> None:
        fight.spaces = max(0, fight.spaces - self.spaces)

    def tell(self) -> str:
        return f"{self.character} slows {self.target} by {working(self.spaces, self.modifiers)}."
