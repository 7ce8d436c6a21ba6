"""Rolls of skills and attributes, and the points spent on them."""

from ...events import Change, Event, Modifiers, Verdict
from ..state.codes import Code
from ..state.fighter import Fighter


def working(modifiers: Modifiers, unit: str = "") -> str:
    """', -1D Stunned, +1D aiming'. A die code's own pips are already in the code."""
    return "".join(f", {amount:+}{unit} {cause}" for cause, amount in modifiers if cause != "pips")


class Rolled(Verdict):
    """`dice` changed how many were rolled; `difficulty` is what `against` is made of."""

    skill: str
    code: Code
    dice: Modifiers
    difficulty: Modifiers

    def dice_modifiers(self) -> Modifiers:
        return self.dice

    def working(self) -> str:
        made = f"{self.skill} {self.code}{working(self.dice, 'D')}{working(self.modifiers)}"
        (base, amount), *rest = self.difficulty
        why = f" ({base} {amount}{working(tuple(rest))})" if rest or base != "difficulty" else ""
        return f"{self.total} ({made}) against {self.against}{why}"


class Checked(Rolled):
    purpose: str

    def tell(self) -> str:
        result = "passes" if self.success else "fails"
        return f"{self.who} {result} the {self.purpose} roll: {self.working()}."


class CheckSeen(Event):
    """What players learn of a sealed roll."""

    who: str
    purpose: str
    success: bool

    def tell(self) -> str:
        return f"{self.who}'s {self.purpose} roll {'succeeds' if self.success else 'fails'}."


class Totalled(Event):
    """A roll with no difficulty, or none that its roller may know."""

    who: str
    purpose: str
    total: int
    code: Code
    dice: Modifiers = ()
    modifiers: Modifiers = ()

    def tell(self) -> str:
        made = f"{self.code}{working(self.dice, 'D')}{working(self.modifiers)}"
        return f"{self.who}'s {self.purpose} roll comes to {self.total} ({made})."


class CharacterPointSpent(Change):
    adds_dice = True

    def apply(self, fighter: Fighter) -> None:
        fighter.character_points -= 1

    def tell(self) -> str:
        return f"{self.who} spends a Character Point."


class LuckSpent(Change):
    def apply(self, fighter: Fighter) -> None:
        fighter.luck_points -= 1

    def tell(self) -> str:
        return f"{self.who} spends a Luck point."


class ComplicationArose(Event):
    who: str
    purpose: str

    def tell(self) -> str:
        return f"The Wild Die shows 1: the GM adds a complication to {self.who}'s {self.purpose}."


class SucceededUnrolled(Event):
    who: str
    skill: str

    def tell(self) -> str:
        return f"{self.who}'s {self.skill} succeeds with no roll."
