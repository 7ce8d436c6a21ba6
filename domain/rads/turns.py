"""How a turn begins and ends."""

from typing import Any

from ..commands import Action
from ..events import Change, Event
from ..table import Table
from .arms import pick_up
from .combat import Combat, TurnFinished, take_turn
from .extra import Extra
from .fleeing import escape, gets_away, retreat
from .moves import MoveLapsed
from .openers import offer_slow


def begin_turn(table: Table[Any], fight: Combat) -> None:
    who = fight.waiting[0]
    fighter = table.game.named[who]
    is_extra, flees = type(fighter) is Extra, who in fight.fleeing
    actions = 0 if flees else fighter.attacks if is_extra else 1
    table.emit(TurnBegan(fight.name, who, actions, fighter.speed()))
    if is_extra:
        offer_slow(table, fight, fighter)
        return
    # A copied Flurry or Savage needs an attack, so it alone lasts through this turn.
    if who in fight.held and fight.held[who][0] not in ("flurry", "savage"):
        table.emit(MoveLapsed(fight.name, who, fight.held[who][0]))
    if fight.dropped:
        pick_up(table, fight, fighter)
    if flees:
        retreat(table, fight, fighter)


def finish_turn(table: Table[Any], fight: Combat, who: str) -> None:
    if who in fight.held and fight.held[who][1] < fight.round:
        table.emit(MoveLapsed(fight.name, who, fight.held[who][0]))
    away = who in fight.fleeing and gets_away(table, fight, table.game.named[who])
    table.emit(TurnFinished(fight.name, who))
    if away:
        escape(table, fight, table.game.named[who])


class Pass(Action):
    """End the turn. On a map it stays open after the action while there is movement left."""

    verb = "pass"
    aliases = ("done", "end turn")

    def run(self, table: Table[Any]) -> None:
        _, fight = take_turn(table.game, self.actor)
        table.emit(Passed(self.actor, fight.actions > 0))
        fight.end_turn(table, self.actor)


class TurnBegan(Change):
    character: str
    actions: int
    spaces: int

    def apply(self, fight: Combat) -> None:
        fight.turn += 1
        fight.acting, fight.opening = self.character, True
        fight.actions, fight.spaces = self.actions, self.spaces


class Passed(Event):
    who: str
    idle: bool
    """Whether an action went unused."""

    def tell(self) -> str:
        return f"{self.who} passes." if self.idle else f"{self.who} ends the turn."
