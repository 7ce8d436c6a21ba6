"""Precognition: once a sitting, a Psionic rolls again, with Advantage."""

from collections.abc import Callable, Container, Iterable
from typing import Final

from ...decisions import NO, YES
from ...events import Change, Event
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


class BetterKept(Event):
    """Advantage on a die other than a test's d20."""

    who: str
    face: int
    cause: str

    def tell(self) -> str:
        return f"{self.who} keeps the {self.face}, with Advantage for {self.cause}."


def foresees(table: Play, psionic: Fighter, purpose: str, shown: int, went_badly: bool) -> bool:
    """Whether one whose Precognition is ready redoes a roll. By default, only a bad one asks."""
    question = f"Use Precognition to redo the {shown} for {purpose}?"
    if table.ask(psionic.name, PRECOGNITION, question, (YES, NO), "" if went_badly else NO) == NO:
        return False
    table.emit(PrecognitionUsed(psionic.name))
    return True


def own_die(
    table: Play,
    roller: Fighter,
    purpose: str,
    sides: int,
    better: Callable[[Iterable[int]], int] = max,
    bad: Container[int] = (),
    advantage: str = "",
) -> int:
    """A die that its player could redo. `advantage` is the cause of one, if there is any."""
    if advantage:
        face = better(table.roll(roller.name, purpose, (sides, sides)))
        table.emit(BetterKept(roller.name, face, advantage))
    else:
        face = table.die(roller.name, purpose, sides)
    if roller.precognition and foresees(table, roller, purpose, face, face in bad):
        return own_die(table, roller, purpose, sides, better, bad, "Precognition")
    return face
