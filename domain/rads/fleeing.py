"""Running away, and getting away."""

from typing import Any, Final

from ..aggregates import PARTY
from ..commands import Action, Command, Who
from ..encounter import Downed, Left
from ..events import Change, Modifiers
from ..refusal import AgainstTheRules
from ..table import Table
from ..text.names import counted
from .board import grid_of
from .combat import Combat, fight_of
from .fighter import Fighter
from .free_rad import FreeRad
from .rolls import roll, working
from .terms import half

CLEAR: Final = 12
"""More than so many spaces from every opponent, a fleeing fighter has escaped."""


def retreat(table: Table[Any], fight: Combat, fighter: Fighter) -> None:
    """At the start of a turn, a Free Rad's attack die adds half its roll to their movement."""
    if isinstance(fighter, FreeRad):
        total, added = roll(table, fight, fighter, "retreat", fight.spreads[fighter.name].attack)
        table.emit(RetreatRolled(fight.name, fighter.name, total, half(total), added))


def gets_away(table: Table[Any], fight: Combat, fighter: Fighter) -> bool:
    """At the end of a turn. Unspent movement counts as ground gained where no map shows it."""
    game, who = table.game, fighter.name
    gap, unseen = 0, True
    if game.board is not None:
        grid = grid_of(game.board)
        hexes = [game.named[it].hex for it in fight.opponents(fighter)]
        gap = min([grid.distance(fighter.hex, hex) for hex in hexes], default=CLEAR + 1)
        unseen = bool(grid.bit[fighter.hex] & grid.edge)
    lead = fight.fleeing[who] + fight.spaces if unseen else 0
    if lead != fight.fleeing[who]:
        table.emit(LeadChanged(fight.name, who, lead))
    return gap + lead > CLEAR


def escape(table: Table[Any], fight: Combat, fighter: Fighter) -> None:
    who = fighter.name
    table.emit(Escaped(who, fight.name) if fighter.side == PARTY else ExtraEscaped(who))


class Flee(Action):
    """Start to flee, at any point. It takes the action of every turn until you rally."""

    verb = "flee"

    def run(self, table: Table[Any]) -> None:
        fighter: Fighter = table.game.get(self.actor, Fighter)
        fight = fight_of(table.game, fighter)
        if self.actor in fight.fleeing:
            raise AgainstTheRules(f"{self.actor} is fleeing already.")
        # With the action already gone, this turn's retreat die has been rolled or forfeited.
        in_time = fight.acting == self.actor and fight.opening and fight.actions > 0
        table.emit(FlightBegan(fight.name, self.actor))
        if in_time:
            retreat(table, fight, fighter)


class Rally(Action):
    """Stop fleeing. A turn that began in flight has no action."""

    verb = "rally"

    def run(self, table: Table[Any]) -> None:
        fight = fight_of(table.game, table.game.get(self.actor, Fighter))
        if self.actor not in fight.fleeing:
            raise AgainstTheRules(f"{self.actor} is not fleeing.")
        table.emit(Rallied(fight.name, self.actor))


class Escape(Command):
    """Rule that somebody has got away."""

    verb = "escape"

    who: Who

    def run(self, table: Table[Any]) -> None:
        fighter: Fighter = table.game.get(self.who, Fighter)
        fight = fight_of(table.game, fighter)
        escape(table, fight, fighter)
        fight.carry_on(table)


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

    def apply(self, fight: Combat) -> None:
        fight.spaces += self.spaces

    def tell(self) -> str:
        roll = working(self.total, self.modifiers)
        return f"{self.character} gains {counted(self.spaces, 'space')} (half of {roll})."


class LeadChanged(Change):
    character: str
    lead: int

    def apply(self, fight: Combat) -> None:
        fight.fleeing[self.character] = self.lead

    def tell(self) -> str:
        return f"{self.character} has a lead of {counted(self.lead, 'space')}."


class Escaped(Left):
    def apply(self, game: Any) -> None:
        super().apply(game)
        game.named[self.encounter].escaped.append(self.who)
        game.named[self.who].hex = ""

    def tell(self) -> str:
        return f"{self.who} escapes."


class ExtraEscaped(Downed):
    def apply(self, game: Any) -> None:
        super().apply(game)
        extra = game.named[self.who]
        extra.escaped, extra.hex = True, ""

    def tell(self) -> str:
        return f"{self.who} escapes."
