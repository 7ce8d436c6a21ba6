"""Who fights for whom."""

from typing import Literal

from ..aggregates import FOES, NEUTRAL, PARTY, Character
from ..commands import TableCommand, Who
from ..encounter import carry_on
from ..events import Beat, TableEvent
from ..game import Game
from ..table import Table

_JOINS = {PARTY: "goes over to the party", FOES: "turns against the party", NEUTRAL: "stands aside"}


class SideChanged(TableEvent):
    who: str
    side: str

    def apply(self, game: Game) -> None:
        character = game.the(self.who, Character)
        character.side = self.side
        if (encounter := game.encounter_of(self.who)) and not character.down:
            waiting = encounter.waiting[:]
            encounter.drop(self.who)
            encounter.stand(character)
            if encounter.gives_turns_to(self.side):
                encounter.waiting = waiting

    def tell(self) -> str:
        return f"{self.who} {self.deed()}."

    def deed(self) -> str:
        return _JOINS[self.side]

    def story_beat(self) -> Beat:
        return "twist"


class Side(TableCommand):
    """Move somebody to another side, with all that they have. A neutral takes no turns, keeps no
    fight going and is left out of the next."""

    verb = "side"

    who: Who
    side: Literal["party", "foes", "neutral"]

    def check(self, game: Game) -> str | None:
        if game.get(self.who, Character).side == self.side:
            where = NEUTRAL if self.side == NEUTRAL else f"with the {self.side}"
            return f"{self.who} is already {where}."
        return None

    def run(self, table: Table[Game]) -> None:
        table.emit(SideChanged(self.who, self.side))
        carry_on(table)
