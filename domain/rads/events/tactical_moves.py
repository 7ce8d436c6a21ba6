"""Making and copying tactical moves, and those that come at the start of a turn."""

from ...events import Change, Event, Modifiers, Sum, Verdict
from ..state.combat import AID, SABOTAGE, Combat
from ..state.terms import Aspect, TacticalMove
from .wording import Faces, rolled, working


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
    faces: Faces = ()
    ally_faces: Faces = ()

    def sum_shown(self) -> Sum | None:
        return rolled(self.total, self.faces, self.modifiers)

    def tell(self) -> str:
        return (
            f"{self.who} {'aids' if self.success else 'fails to aid'} {self.ally}, "
            f"with tactics {working(self.total, self.faces, self.modifiers)} against "
            f"defence {working(self.against, self.ally_faces, self.ally_modifiers)}."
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
    faces: Faces = ()
    against_faces: Faces = ()
    against_modifiers: Modifiers = ()

    def sum_shown(self) -> Sum | None:
        return rolled(self.total, self.faces, self.modifiers)

    def tell(self) -> str:
        return (
            f"That is {working(self.total, self.faces, self.modifiers)} against {self.target}'s "
            f"defence of {working(self.against, self.against_faces, self.against_modifiers)}."
        )


class SabotageTried(Event):
    who: str
    target: str
    total: int
    success: bool
    modifiers: Modifiers = ()
    faces: Faces = ()

    def sum_shown(self) -> Sum | None:
        return rolled(self.total, self.faces, self.modifiers)

    def tell(self) -> str:
        result = "sabotages" if self.success else "fails to sabotage"
        roll = working(self.total, self.faces, self.modifiers)
        return f"{self.who} {result} {self.target}, with tactics {roll}."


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
    faces: Faces = ()

    def apply(self, fight: Combat) -> None:
        fight.spaces += self.spaces

    def sum_shown(self) -> Sum | None:
        return rolled(self.spaces, self.faces, self.modifiers)

    def tell(self) -> str:
        spaces = working(self.spaces, self.faces, self.modifiers)
        return f"{self.character}'s movement rises by {spaces}."


class Slowed(Change):
    character: str
    target: str
    spaces: int
    modifiers: Modifiers = ()
    faces: Faces = ()

    def apply(self, fight: Combat) -> None:
        fight.spaces = max(0, fight.spaces - self.spaces)

    def sum_shown(self) -> Sum | None:
        return rolled(self.spaces, self.faces, self.modifiers)

    def tell(self) -> str:
        spaces = working(self.spaces, self.faces, self.modifiers)
        return f"{self.character} slows {self.target} by {spaces}."
