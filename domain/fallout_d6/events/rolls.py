"""Rolls of skills and attributes, and the points spent on them."""

from typing import Final

from ...events import Beat, Change, Event, Modifiers, Sum, Verdict
from ...text.names import counted
from ..state.codes import Code, Faces
from ..state.fighter import Fighter

WILD_DIE: Final = "Wild Die"
"""The cause of what a 1 on it takes away."""


def working(modifiers: Modifiers, unit: str = "") -> str:
    """', +3 head', or ', +1D for aiming'. A die code's own pips are already in the code."""
    unit = unit and f"{unit} for"
    return "".join(f", {amount:+}{unit} {cause}" for cause, amount in modifiers if cause != "pips")


def _rerolls(faces: tuple[int, ...], code: Code, dice: Modifiers) -> int:
    return len(faces) - max(0, code.dice + sum(change for _, change in dice))


def _told(
    total: int, faces: Faces, added: Modifiers, skill: str, code: Code, dice: Modifiers
) -> str:
    """'19 (6 + 2 + 5 + 5, pips +1) on guns 4D+1, -1D for Stunned, with 1 reroll of ...'."""
    pool = f"{skill} {code}{working(dice, 'D')}".lstrip()
    if faces is None:
        return f"{total} ({pool}{working(added)})"
    wild = ""
    if rerolls := _rerolls(faces, code, dice):
        wild = f", with {counted(rerolls, 'reroll')} of the Wild Die's 6"
    elif WILD_DIE in dict(added):
        wild = ", with the Wild Die's 1 cancelling itself" + (
            " and the highest die" if faces[1:] else ""
        )
    return f"{Sum(total, faces, added)} on {pool}{wild}"


class Rolled(Verdict, kw_only=True):
    """`dice` changed how many were rolled; `difficulty` is what `against` is made of."""

    skill: str
    code: Code
    dice: Modifiers
    difficulty: Modifiers
    faces: Faces = None

    def dice_modifiers(self) -> Modifiers:
        return self.dice

    def sum_shown(self) -> Sum | None:
        return None if self.faces is None else Sum(self.total, self.faces, self.modifiers)

    def story_beat(self) -> Beat | None:
        exploded_twice = self.faces and _rerolls(self.faces, self.code, self.dice) > 1
        return "critical" if exploded_twice and self.success else None

    def working(self) -> str:
        made = _told(self.total, self.faces, self.modifiers, self.skill, self.code, self.dice)
        (base, amount), *rest = self.difficulty
        why = f" ({base} {amount}{working(tuple(rest))})" if rest or base != "difficulty" else ""
        return f"{made}, against {self.against}{why}"


class Checked(Rolled, kw_only=True):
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
    faces: Faces = None

    def sum_shown(self) -> Sum | None:
        return None if self.faces is None else Sum(self.total, self.faces, self.modifiers)

    def tell(self) -> str:
        made = _told(self.total, self.faces, self.modifiers, "", self.code, self.dice)
        return f"{self.who}'s {self.purpose} roll comes to {made}."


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

    def story_beat(self) -> Beat | None:
        return "fumble"


class SucceededUnrolled(Event):
    who: str
    skill: str

    def tell(self) -> str:
        return f"{self.who}'s {self.skill} succeeds with no roll."
