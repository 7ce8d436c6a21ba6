"""The core mechanic: roll a d20, add modifiers, and come in below the stat."""

from typing import Final

from ...events import Beat, Modifiers, Sum, Verdict
from ..book.effects import Stat
from ..state.fighter import Fighter
from ..state.wasteland import Play
from .modifiers import ADVANTAGE, Situation, edges_in_words, modifiers_of, net_edge
from .precognition import foresees

ABILITY_TEST: Final = "ability test"


class D20Verdict(Verdict, kw_only=True):
    stat: Stat
    edges: Modifiers = ()
    """Each cause of Advantage, with 1, and of Disadvantage, with -1."""

    def sum_shown(self) -> Sum:
        natural = self.total - sum(amount for _, amount in self.modifiers)
        return Sum(self.total, (natural,), self.modifiers)

    def dice_modifiers(self) -> Modifiers:
        return ((edges_in_words(self.edges), abs(net_edge(self.edges))),) if self.edges else ()

    def working(self) -> str:
        """'9, with +2 for HD, against STR 12; Advantage for Aggro'."""
        added = " and ".join(f"{amount:+} for {cause}" for cause, amount in self.modifiers)
        parts = [f"{self.total}{added and f', with {added},'} against {self.stat} {self.against}"]
        if self.edges:
            parts.append(edges_in_words(self.edges))
        if self.success != (self.total < self.against):
            parts.append(
                "a natural 1 always passes" if self.success else "a natural 20 never passes"
            )
        return "; ".join(parts)


class Tested(D20Verdict):
    purpose: str

    def tell(self) -> str:
        result = "passes" if self.success else "fails"
        return (
            f"{self.who} {result} the {self.purpose.removesuffix(' test')} test ({self.working()})."
        )


class AttackRolled(D20Verdict):
    target: str
    critical: bool = False
    attacker: str = ""
    """Who attacks, if it is their master who rolls."""

    def tell(self) -> str:
        result = "critically hits" if self.critical else "hits" if self.success else "misses"
        if self.attacker:
            return (
                f"{self.attacker} {result} {self.target}, on {self.who}'s roll ({self.working()})."
            )
        return f"{self.who} {result} {self.target} ({self.working()})."

    def story_beat(self) -> Beat | None:
        return (
            "critical" if self.critical else "fumble" if self.sum_shown().faces == (20,) else None
        )


class DefenceRolled(D20Verdict):
    attacker: str
    critical: bool = False

    def tell(self) -> str:
        if self.success:
            return f"{self.who} fends off {self.attacker} ({self.working()})."
        hits = "critically hits" if self.critical else "hits"
        return f"{self.attacker} {hits} {self.who} ({self.working()})."

    def story_beat(self) -> Beat | None:
        return "critical" if self.critical else None


def roll_d20(table: Play, roller: Fighter, it: Situation) -> tuple[bool, int]:
    """Whether the roll passes, and its natural face.

    In attack and defence a 1 always passes. There, and in using an ability, a 20 never does.
    """
    who, role, stat = roller.name, it.role, it.stat
    purpose = it.purpose or f"{stat} test"
    added, edges = modifiers_of(table, roller, it)
    score = roller.stat(stat)
    while True:
        if edges and (edge := net_edge(edges)):
            face = (min if edge == ADVANTAGE else max)(table.roll(who, purpose, (20, 20)))
        else:
            (face,) = table.roll(who, purpose, (20,))
        total = face
        for _, amount in added:
            total += amount
        if face == 20 and (role or purpose == ABILITY_TEST):
            passed = False
        else:
            passed = total < score or (face == 1 and role is not None)
        if not (roller.precognition and foresees(table, roller, purpose, face, not passed)):
            break
        edges = (("Precognition", ADVANTAGE),)
    if role == "attacking":
        doer = it.stand_in_for.name if it.stand_in_for else ""
        verdict = AttackRolled(
            who, total, score, passed, added, it.versus, face == 1, doer, stat=stat, edges=edges
        )
    elif role == "defending":
        verdict = DefenceRolled(
            who, total, score, passed, added, it.versus, face == 20, stat=stat, edges=edges
        )
    else:
        verdict = Tested(who, total, score, passed, added, purpose, stat=stat, edges=edges)
    table.emit(verdict)
    return passed, face


def passes(table: Play, roller: Fighter, situation: Situation) -> bool:
    return roll_d20(table, roller, situation)[0]
