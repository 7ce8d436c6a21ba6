"""The map, moving on it, and flight."""

from ...aggregates import PARTY
from ...encounter import Downed, Left
from ...events import Beat, Change, Event, Modifiers, Sum
from ...game import Game
from ...text.names import counted
from ..state.combat import Combat
from ..state.fighters import Extra, Fighter
from ..state.grid import BattleMap
from ..state.world import RadsWorld
from .wording import Faces, rolled, working


class MapLaidOut(Event):
    """A new map, or none. Nobody stands on it yet."""

    board: BattleMap | None

    def apply(self, game: RadsWorld) -> None:
        game.board = self.board
        for it in game.named.values():
            if isinstance(it, Fighter):
                it.hex = it.lair = ""
        for name in game.active:
            game.fights[name].dropped.clear()

    def tell(self) -> str:
        if self.board is None:
            return "The map is put away."
        spaces = "squares" if self.board.squares else "hexes"
        return f"A map is laid out, {self.board.width} {spaces} by {self.board.height}."


class Placed(Change):
    """With no hex, taken off the map."""

    hex: str

    def apply(self, fighter: Fighter) -> None:
        fighter.hex, fighter.lair = self.hex, ""

    def tell(self) -> str:
        return f"{self.who} stands on {self.hex}." if self.hex else ""


class Lurked(Change):
    hex: str

    def apply(self, fighter: Fighter) -> None:
        fighter.lair = self.hex

    def tell(self) -> str:
        return f"{self.who} waits unseen on {self.hex}."


class Moved(Event):
    who: str
    path: tuple[str, ...]

    def apply(self, game: RadsWorld) -> None:
        fighter = game.fighters[self.who]
        fight = game.fights[fighter.encounter]
        fighter.hex = self.path[-1]
        fight.spaces -= len(self.path)
        fight.opening = False

    def tell(self) -> str:
        return f"{self.who} moves {counted(len(self.path), 'space')} to {self.path[-1]}."


class FlightBegan(Change):
    character: str

    def apply(self, fight: Combat) -> None:
        fight.fleeing[self.character] = 0
        if fight.acting == self.character:
            fight.actions = 0

    def tell(self) -> str:
        return f"{self.character} flees."


class Rallied(Change):
    character: str

    def apply(self, fight: Combat) -> None:
        del fight.fleeing[self.character]

    def tell(self) -> str:
        return f"{self.character} stops fleeing."


class RetreatRolled(Change):
    character: str
    total: int
    spaces: int
    modifiers: Modifiers = ()
    faces: Faces = ()

    def apply(self, fight: Combat) -> None:
        fight.spaces += self.spaces

    def sum_shown(self) -> Sum | None:
        return rolled(self.total, self.faces, self.modifiers)

    def tell(self) -> str:
        roll = working(self.total, self.faces, self.modifiers)
        return (
            f"{self.character} gains {counted(self.spaces, 'space')}: half of {roll}, rounded up."
        )


class LeadChanged(Change):
    character: str
    lead: int

    def apply(self, fight: Combat) -> None:
        fight.fleeing[self.character] = self.lead

    def tell(self) -> str:
        return f"{self.character} has a lead of {counted(self.lead, 'space')}."


class Escaped(Left):
    def apply(self, game: Game) -> None:
        super().apply(game)
        fighter = game.the(self.who, Fighter)
        fighter.hex = ""
        if fighter.side == PARTY:
            game.the(self.encounter, Combat).escaped.append(self.who)

    def tell(self) -> str:
        return f"{self.who} {self.deed()}."

    def deed(self) -> str:
        return "escapes"

    def story_beat(self) -> Beat:
        return "flight"


class ExtraEscaped(Downed):
    def apply(self, game: Game) -> None:
        super().apply(game)
        extra = game.the(self.who, Extra)
        extra.escaped, extra.hex = True, ""

    def tell(self) -> str:
        return f"{self.who} {self.deed()}."

    def deed(self) -> str:
        return "escapes"

    def story_beat(self) -> Beat:
        return "flight"
