"""Running away, and getting away."""

from typing import Final

from ...aggregates import PARTY
from ...commands import Action, Command, Who
from ..basics.rolls import RETREAT, roll
from ..events.movement import (
    Escaped,
    ExtraEscaped,
    FlightBegan,
    LeadChanged,
    Rallied,
    RetreatRolled,
)
from ..state.combat import Combat
from ..state.fighters import Extra, Fighter, FreeRad
from ..state.grid import grid_of
from ..state.terms import half
from ..state.world import RadsTable, RadsWorld
from .acting import not_fighting

CLEAR: Final = 12
"""More than so many spaces from every opponent, a fleeing fighter has escaped."""


def retreat(table: RadsTable, fight: Combat, fighter: Fighter) -> None:
    """At the start of a turn, a Free Rad's attack die adds half its roll to their movement."""
    if type(fighter) is FreeRad:
        total, faces, added = roll(
            table, fight, fighter, RETREAT, fight.dice_of(fighter.name).attack
        )
        table.emit(RetreatRolled(fight.name, fighter.name, total, half(total), added, faces))


def at_the_edge(game: RadsWorld, fighter: Fighter) -> bool:
    """Whether further running would be where no map shows it."""
    return game.board is None or bool((grid := grid_of(game.board)).bit[fighter.hex] & grid.edge)


def gets_away(table: RadsTable, fight: Combat, fighter: Fighter) -> bool:
    """At the end of a turn. Unspent movement counts as ground gained where no map shows it."""
    game, who = table.game, fighter.name
    gaps = [game.gap(fighter, it) for it in game.opponents(fight, fighter)] if game.board else [0]
    lead = fight.fleeing[who] + fight.spaces if at_the_edge(game, fighter) else 0
    if lead != fight.fleeing[who]:
        table.emit(LeadChanged(fight.name, who, lead))
    return min(gaps, default=CLEAR + 1) + lead > CLEAR


def escape(table: RadsTable, fight: Combat, fighter: Fighter) -> None:
    """An Extra of another side is gone for good. Anybody else only leaves the fight."""
    gone = type(fighter) is Extra and fighter.side != PARTY
    table.emit(ExtraEscaped(fighter.name) if gone else Escaped(fighter.name, fight.name))


def _fight_of(game: RadsWorld, who: str) -> Combat:
    return game.fights[game.fighters[who].encounter]


class Flee(Action):
    """Start to flee, at any point. It takes the action of every turn until you rally."""

    verb = "flee"

    def check(self, game: RadsWorld) -> str | None:
        if reason := not_fighting(game.get(self.actor, Fighter)):
            return reason
        fleeing = self.actor in _fight_of(game, self.actor).fleeing
        return f"{self.actor} is fleeing already." if fleeing else None

    def run(self, table: RadsTable) -> None:
        fight = _fight_of(table.game, self.actor)
        # With the action already gone, this turn's retreat die has been rolled or forfeited.
        in_time = fight.acting == self.actor and fight.opening and fight.actions > 0
        table.emit(FlightBegan(fight.name, self.actor))
        if in_time:
            retreat(table, fight, table.game.fighters[self.actor])

    def as_option(self, game: RadsWorld) -> Command | None:
        """Nothing is lost by waiting for one's turn."""
        return None if _fight_of(game, self.actor).choosing else self


class Rally(Action):
    """Stop fleeing. A turn that began in flight has no action."""

    verb = "rally"

    def check(self, game: RadsWorld) -> str | None:
        if reason := not_fighting(game.get(self.actor, Fighter)):
            return reason
        fleeing = self.actor in _fight_of(game, self.actor).fleeing
        return None if fleeing else f"{self.actor} is not fleeing."

    def run(self, table: RadsTable) -> None:
        table.emit(Rallied(_fight_of(table.game, self.actor).name, self.actor))

    def as_option(self, game: RadsWorld) -> Command | None:
        """It is offered with the spreads, as only then does it win an action back."""
        return self if _fight_of(game, self.actor).choosing else None


class Escape(Command):
    """Rule that somebody has got away."""

    verb = "escape"

    who: Who

    def check(self, game: RadsWorld) -> str | None:
        return not_fighting(game.get(self.who, Fighter))

    def run(self, table: RadsTable) -> None:
        fight = _fight_of(table.game, self.who)
        escape(table, fight, table.game.fighters[self.who])
        fight.carry_on(table)
