"""The core mechanic: roll a d20, add modifiers, and come in below the stat."""

from typing import Final

from ...events import Verdict
from ..book.effects import Stat
from ..state.fighter import Fighter
from ..state.wasteland import Play
from .modifiers import ADVANTAGE, Situation, modifiers_of, net_edge
from .precognition import foresees

ABILITY_TEST: Final = "ability test"


def working(verdict: Verdict, stat: str) -> str:
    """'9, with +2 for HD, against STR 12'."""
    causes = "".join(f", with {amount:+} for {cause}," for cause, amount in verdict.modifiers)
    return f"{verdict.total}{causes.replace(',,', ',')} against {stat} {verdict.against}"


class Tested(Verdict):
    stat: Stat
    purpose: str

    def tell(self) -> str:
        result = "passes" if self.success else "fails"
        test = self.purpose.removesuffix(" test")
        return f"{self.who} {result} the {test} test ({working(self, self.stat)})."


class AttackRolled(Verdict):
    stat: Stat
    target: str
    critical: bool = False

    def tell(self) -> str:
        result = "critically hits" if self.critical else "hits" if self.success else "misses"
        return f"{self.who} {result} {self.target} ({working(self, self.stat)})."


class DefenceRolled(Verdict):
    stat: Stat
    attacker: str
    critical: bool = False

    def tell(self) -> str:
        if self.success:
            return f"{self.who} fends off {self.attacker} ({working(self, self.stat)})."
        hits = "critically hits" if self.critical else "hits"
        return f"{self.attacker} {hits} {self.who} ({working(self, self.stat)})."


def roll_d20(table: Play, roller: Fighter, it: Situation) -> tuple[bool, int]:
    """Whether the roll passes, and its natural face.

    In attack and defence a 1 always passes. There, and in using an ability, a 20 never does.
    """
    who, role, stat = roller.name, it.role, it.stat
    purpose = it.purpose or f"{stat} test"
    added, edges = modifiers_of(table, roller, it)
    score, penalty, edge = roller.stat(stat), 0, net_edge(edges) if edges else 0
    for _, amount in added:
        penalty += amount
    while True:
        if edge:
            face = (min if edge == ADVANTAGE else max)(table.roll(who, purpose, (20, 20)))
        else:
            face = table.die(who, purpose, 20)
        passed = face + penalty < score
        if face == 1 and role:
            passed = True
        elif face == 20 and (role or purpose == ABILITY_TEST):
            passed = False
        if not foresees(table, roller, purpose, face, not passed):
            break
        edge = ADVANTAGE
    total = face + penalty
    if role == "attacking":
        table.emit(AttackRolled(who, total, score, passed, added, stat, it.versus, face == 1))
    elif role == "defending":
        table.emit(DefenceRolled(who, total, score, passed, added, stat, it.versus, face == 20))
    else:
        table.emit(Tested(who, total, score, passed, added, stat, purpose))
    return passed, face


def passes(table: Play, roller: Fighter, situation: Situation) -> bool:
    return roll_d20(table, roller, situation)[0]
