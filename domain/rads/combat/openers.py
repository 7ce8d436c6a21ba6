"""The moves at the start of a turn: Aid, Sabotage and Quicken on yours, Slow on an opponent's."""

from typing import Final

from ...commands import Command
from ...decisions import NO
from ..basics.rolls import BEING_AIDED, at_least_0, defence_of, roll
from ..events.tactical_moves import (
    Aided,
    AidRolled,
    Quickened,
    Sabotaged,
    SabotageRolled,
    SabotageTried,
    Slowed,
)
from ..state.combat import AID, SABOTAGE, Combat
from ..state.fighters import AnyFighter, AnyRad, Extra, Fighter, FreeRad, no_living_rad
from ..state.terms import ASPECTS, Aspect, TacticalMove
from ..state.world import RadsTable, RadsWorld
from .acting import TurnAction, is_opponent, no_target
from .order import reorder
from .tactical_moves import cannot_make, make, moves_of, wants

ASPECT: Final = "aspect"
SCORE: Final = "score"
PERIOD: Final = "period"
PERIODS: Final = ("this round", "next round")


def cannot_open(fight: Combat, fighter: Fighter, move: TacticalMove) -> str | None:
    if type(fighter) is not FreeRad:
        return no_living_rad(fighter)
    if reason := cannot_make(fight, fighter, move):
        return reason
    if not fight.opening:
        return f"{move.title()} comes at the start of a turn, before anything else."
    return None


def _aspect(table: RadsTable, who: str, topic: str, question: str) -> Aspect:
    return ASPECTS[ASPECTS.index(table.ask(who, topic, question, ASPECTS))]


def no_ally(fight: Combat, rad: Fighter, ally: Fighter) -> str | None:
    if ally is rad or ally.side != rad.side or ally.name not in fight.rads:
        return "Aid is for another Free Rad who stands on your side in this fight."
    return None


def grant_aid(table: RadsTable, fight: Combat, ally: str) -> None:
    aspect = _aspect(table, ally, ASPECT, f"Which aspect takes the +{AID}?")
    table.emit(Aided(fight.name, ally, aspect))


def cut_score(table: RadsTable, fight: Combat, who: str, target: str) -> None:
    aspect = _aspect(table, who, SCORE, f"Which of {target}'s scores drops by {SABOTAGE}?")
    later = PERIODS.index(table.ask(who, PERIOD, "For which round?", PERIODS))
    table.emit(Sabotaged(fight.name, target, aspect, fight.round + later))
    if aspect == "tactics" and not later and target in fight.waiting:
        reorder(table, fight)


def quicken(table: RadsTable, fight: Combat, rad: FreeRad) -> None:
    total, faces, added = at_least_0(make(table, fight, rad, "quicken"))
    table.emit(Quickened(fight.name, rad.name, total, added, faces))


def offer_slow(table: RadsTable, fight: Combat, mover: Fighter) -> None:
    game, opponents = table.game, fight.opponents_of(mover.side)
    for who in fight.rads:
        if who in opponents and "slow" in moves_of(fight, rad := game.rads[who]):
            usually = "" if _has_somewhere_to_go(game, fight, mover) else NO
            question = f"Slow {mover.name}, taking a tactics roll off this turn's movement?"
            if wants(table, rad, "slow", question, usually):
                total, faces, added = at_least_0(make(table, fight, rad, "slow"))
                table.emit(Slowed(fight.name, who, mover.name, total, added, faces))


def _has_somewhere_to_go(game: RadsWorld, fight: Combat, mover: Fighter) -> bool:
    """Only then is Slow offered unasked. It goes by what players have seen, or it would tell."""
    wavers, reach = (mover.wavering, mover.seen_reach) if type(mover) is Extra else (False, 1)
    there = [it for it in game.opponents(fight, mover) if game.gap(mover, it) <= reach]
    return wavers or mover.name in fight.fleeing or not there


class Aid(TurnAction):
    """At the start of your turn, match an ally's defence roll to give them +2 on an aspect."""

    verb = "aid"

    ally: AnyRad

    def objection(self, game: RadsWorld, fight: Combat, fighter: Fighter) -> str | None:
        ally = game.get(self.ally, Fighter)
        return cannot_open(fight, fighter, "aid") or no_ally(fight, fighter, ally)

    def act(self, table: RadsTable, fight: Combat, _: Fighter) -> None:
        rad, ally = table.game.rads[self.actor], table.game.rads[self.ally]
        total, faces, added = make(table, fight, rad, "aid")
        die = fight.dice_of(self.ally).defence
        against, theirs, burden = roll(table, fight, ally, BEING_AIDED, die)
        aided = total >= against
        table.emit(
            AidRolled(rad.name, total, against, aided, added, ally.name, burden, faces, theirs)
        )
        if aided:
            grant_aid(table, fight, self.ally)


class Sabotage(TurnAction):
    """At the start of your turn, match an opponent's defence to cut one of its scores by 2."""

    verb = "sabotage"

    target: AnyFighter

    def objection(self, game: RadsWorld, fight: Combat, fighter: Fighter) -> str | None:
        target = game.get(self.target, Fighter)
        return cannot_open(fight, fighter, "sabotage") or no_target(fighter, target)

    def act(self, table: RadsTable, fight: Combat, fighter: Fighter) -> None:
        who, target = self.actor, table.game.fighters[self.target]
        total, faces, added = make(table, fight, table.game.rads[who], "sabotage")
        against, theirs, guard = defence_of(table, fight, target)
        done = total >= against
        table.emit(SabotageTried(who, self.target, total, done, added, faces))
        verdict = SabotageRolled(
            who, total, against, done, added, self.target, faces, theirs, guard
        )
        (table.seal if type(target) is Extra else table.emit)(verdict)
        if done:
            cut_score(table, fight, who, self.target)

    def as_option(self, game: RadsWorld) -> Command | None:
        return self if is_opponent(game, self.actor, self.target) else None


class Quicken(TurnAction):
    """At the start of your turn, add a tactics roll to your movement."""

    verb = "quicken"

    def objection(self, game: RadsWorld, fight: Combat, fighter: Fighter) -> str | None:
        return cannot_open(fight, fighter, "quicken")

    def act(self, table: RadsTable, fight: Combat, fighter: Fighter) -> None:
        quicken(table, fight, table.game.rads[self.actor])

    def as_option(self, game: RadsWorld) -> Command | None:
        """With no map, movement is of use only in flight."""
        fight = game.fights[game.fighters[self.actor].encounter]
        return self if game.board or self.actor in fight.fleeing else None
