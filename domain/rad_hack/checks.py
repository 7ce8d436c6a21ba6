"""Tests: roll a d20, add modifiers, and come in below the stat."""

from typing import Annotated, Any, Final, Literal

from ..commands import Action, After, Typed
from ..events import Modifiers, Verdict
from ..refusal import AgainstTheRules
from ..table import Table
from .classes import Stat
from .hero import Hero
from .precognition import foresees

Edge = Literal["advantage", "disadvantage"]
Granted = Annotated[Edge | None, Typed.GM_ONLY]

ADVANTAGE: Final = 1
DISADVANTAGE: Final = 2
EDGES: dict[Edge | None, int] = {None: 0, "advantage": ADVANTAGE, "disadvantage": DISADVANTAGE}
"""Bits, joined with `|`: they never stack, and one of each cancels."""


def roll_under(
    table: Table[Any], hero: Hero, purpose: str, goal: int, edge: int, combat: bool = False
) -> tuple[int, bool]:
    """The natural face, and whether it passes. In combat a 1 always does and a 20 never."""
    if edge in (ADVANTAGE, DISADVANTAGE):
        faces = table.roll(hero.name, purpose, (20, 20))
        face = min(faces) if edge == ADVANTAGE else max(faces)
    else:
        face = table.die(hero.name, purpose, 20)
    passed = face == 1 or (face < goal and face != 20) if combat else face < goal
    if hero.precognition and foresees(table, hero, purpose, face, not passed):
        return roll_under(table, hero, purpose, goal, ADVANTAGE, combat)
    return face, passed


def working(verdict: Verdict, stat: str) -> str:
    """'9, with +2 for HD, against STR 12'."""
    causes = "".join(f", with {amount:+} for {cause}," for cause, amount in verdict.modifiers)
    return f"{verdict.total}{causes.replace(',,', ',')} against {stat} {verdict.against}"


class Tested(Verdict):
    stat: Stat
    purpose: str

    def tell(self) -> str:
        result = "passes" if self.success else "fails"
        return f"{self.who} {result} the {self.purpose} ({working(self, self.stat)})."


def take_test(
    table: Table[Any], hero: Hero, stat: Stat, purpose: str, edge: int = 0, added: Modifiers = ()
) -> bool:
    score, penalty = hero.stat(stat), sum([amount for _, amount in added]) if added else 0
    face, passed = roll_under(table, hero, purpose, score - penalty, edge)
    table.record(Tested(hero.name, face + penalty, score, passed, added, stat, purpose))
    return passed


def able(game: Any, who: str) -> Hero:
    hero: Hero = game.get(who, Hero)
    if hero.down:
        raise AgainstTheRules(f"{who} is {'dead' if hero.dead else 'Out of Action'}.")
    return hero


class Test(Action):
    """Test a stat. It takes no turn; a positive modifier makes it harder."""

    verb = "test"

    stat: Stat
    modifier: Annotated[int, Typed.BARE, Typed.GM_ONLY] = 0
    hd: Annotated[int, After("hd")] = 0
    edge: Granted = None

    def run(self, table: Table[Any]) -> None:
        hero = able(table.game, self.actor)
        added = (("the GM's ruling", self.modifier), ("HD", max(0, self.hd - hero.level)))
        added = tuple(modifier for modifier in added if modifier[1])
        take_test(table, hero, self.stat, f"{self.stat} test", EDGES[self.edge], added)
