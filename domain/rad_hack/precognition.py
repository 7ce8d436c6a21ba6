"""Precognition: once a sitting, a Psionic rolls again, with Advantage."""

from typing import Any, Final

from ..decisions import NO, YES
from ..events import Change
from ..table import Table
from .hero import Hero

PRECOGNITION: Final = "precognition"


class PrecognitionUsed(Change):
    def apply(self, hero: Hero) -> None:
        hero.precognition = False

    def tell(self) -> str:
        return f"{self.who} foresaw that, and rolls again with Advantage."


def foresees(table: Table[Any], hero: Hero, purpose: str, face: int, went_badly: bool) -> bool:
    """Whether the roll is redone. By default the question comes only after a bad one."""
    question = f"Use Precognition to redo the {face} for {purpose}?"
    if table.ask(hero.name, PRECOGNITION, question, (YES, NO), "" if went_badly else NO) == NO:
        return False
    table.emit(PrecognitionUsed(hero.name))
    return True
