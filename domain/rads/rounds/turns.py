"""How a turn begins and ends."""

from ..combat.acting import TurnAction
from ..combat.arms import pick_up
from ..combat.fleeing import escape, gets_away, retreat
from ..combat.openers import offer_slow
from ..events.rounds import ExtraTurnBegan, Passed, TurnBegan, TurnFinished, TurnResumed
from ..events.scenes import TestCalledOff
from ..events.tactical_moves import MoveLapsed
from ..scenic.approaches import cannot_pay_for_a_test
from ..state.combat import Combat
from ..state.fighters import Fighter, FreeRad
from ..state.world import RadsTable


def begin_turn(table: RadsTable, fight: Combat) -> None:
    who = fight.waiting[0]
    if who in fight.paused:
        table.emit(TurnResumed(fight.name, who))
        return
    fighter, flees = table.game.fighters[who], who in fight.fleeing
    if type(fighter) is FreeRad:
        table.emit(TurnBegan(fight.name, who, 0 if flees else 1, fighter.speed()))
        _ready(table, fight, fighter)
        if flees:
            retreat(table, fight, fighter)
    else:
        table.emit(ExtraTurnBegan(who, fight.name, not flees))
    offer_slow(table, fight, fighter)


def _ready(table: RadsTable, fight: Combat, rad: FreeRad) -> None:
    who = rad.name
    # A copied Flurry or Savage needs an attack, so it alone lasts through this turn.
    if who in fight.held and fight.held[who][0] not in ("flurry", "savage"):
        table.emit(MoveLapsed(fight.name, who, fight.held[who][0]))
    if who in fight.testing and cannot_pay_for_a_test(rad):
        table.emit(TestCalledOff(fight.name, who, "there is no Energy for it"))
    if fight.dropped:
        pick_up(table, fight, rad)


def finish_turn(table: RadsTable, fight: Combat, who: str) -> None:
    if who in fight.held and fight.held[who][1] < fight.round:
        table.emit(MoveLapsed(fight.name, who, fight.held[who][0]))
    away = who in fight.fleeing and gets_away(table, fight, table.game.fighters[who])
    table.emit(TurnFinished(fight.name, who))
    if away:
        escape(table, fight, table.game.fighters[who])


class Pass(TurnAction):
    """End the turn. On a map it stays open after the action while there is movement left."""

    verb = "pass"
    aliases = ("done", "end turn")

    def act(self, table: RadsTable, fight: Combat, fighter: Fighter) -> None:
        table.emit(Passed(self.actor, fight.actions > 0))
        fight.end_turn(table, self.actor)
