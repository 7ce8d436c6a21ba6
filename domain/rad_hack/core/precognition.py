"""Precognition: once a sitting, a Psionic rolls again, with Advantage."""

from collections.abc import Callable, Container, Iterable
from typing import Final

from ...decisions import NO, YES
from ...events import Change
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.wasteland import Play

PRECOGNITION: Final = "precognition"


class PrecognitionUsed(Change):
    def apply(self, hero: Hero) -> None:
        hero.precognition = False

    def tell(self) -> str:
        return f"{self.who} foresaw that, and rolls again with Advantage."


class PrecognitionRestored(Change):
    def apply(self, hero: Hero) -> None:
        hero.precognition = True

    def tell(self) -> str:
        return f"{self.who}'s Precognition is ready again."


def foresees(table: Play, roller: Fighter, purpose: str, shown: int, went_badly: bool) -> bool:
    """Whether the roll is redone. By default the question comes only after a bad one."""
    if not (isinstance(roller, Hero) and roller.precognition):
        return False
    question = f"Use Precognition to redo the {shown} for {purpose}?"
    if table.ask(roller.name, PRECOGNITION, question, (YES, NO), "" if went_badly else NO) == NO:
        return False
    table.emit(PrecognitionUsed(roller.name))
    return True


def own_die(
    table: Play,
    roller: Fighter,
    purpose: str,
    sides: int,
    better: Callable[[Iterable[int]], int] = max,
    bad: Container[int] = (),
    advantage: bool = False,
) -> int:
    """A die that its player could redo."""
    if advantage:
        face = better(table.roll(roller.name, purpose, (sides, sides)))
    else:
        face = table.die(roller.name, purpose, sides)
    if foresees(table, roller, purpose, face, face in bad):
        return better(table.roll(roller.name, purpose, (sides, sides)))
    return face
