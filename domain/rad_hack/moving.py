"""Moving on foot, and getting away."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from ..commands import Action, After, Command, Typed
from ..encounter import Left
from ..events import Event
from ..refusal import NotUnderstood
from .blows import Body
from .effects import BANDS, DISTANT, Band
from .fighter import Fighter, Play
from .hero import Hero
from .injury import come_round
from .ranges import approach, gap, opponents, put, range_name, steps_in, withdraw
from .turns import (
    MOVE,
    Target,
    action,
    action_fault,
    body,
    hostility_fault,
    move_fault,
    obedience_fault,
    own_turn,
    presence_fault,
    refuse,
    spend,
)

if TYPE_CHECKING:
    from .game import RadHack

Goal = Annotated[Target, Typed.BARE, After("to")]


def heading(game: RadHack, mover: Fighter, goal: str, away: bool) -> Body | None:
    """Where to, or None for away from the opponents."""
    if bool(goal) == away:
        raise NotUnderstood("Say where: to TARGET, or away.")
    if away:
        refuse(obedience_fault(mover))
        return None
    target = body(game, goal)
    if (order := mover.order()) and target.name != order.source:
        refuse(hostility_fault(game, mover, target))
    refuse(presence_fault(game, mover, target))
    refuse("" if gap(mover, target) else f"{target.name} is already Close.")
    return target


def travel(table: Play, mover: Body, leader: Fighter, goal: Body | None, steps: int) -> None:
    if goal:
        approach(table, mover, goal, steps)
    else:
        withdraw(table, mover, leader, steps)


class Walk(Action):
    """Move somewhere Nearby: one range towards somebody, or away. The action is still to come."""

    verb = "move"

    goal: Goal = ""
    away: bool = False

    def run(self, table: Play) -> None:
        game = table.game
        mover = game.get(self.actor, Fighter)
        refuse(action_fault(mover) if mover.down else move_fault(mover))
        own_turn(game, mover)
        travel(table, mover, mover, heading(game, mover, self.goal, self.away), 1)
        spend(table, mover, MOVE)


def run_fault(mover: Fighter) -> str:
    if cause := mover.stopped("running", "moves"):
        return f"{mover.name} cannot go beyond Nearby while this lasts: {cause}."
    return action_fault(mover) or (move_fault(mover) if mover.vehicle else "")


class Run(Action):
    """Give up the action to move somewhere Far-Away: two ranges in all this turn."""

    verb = "run"

    goal: Goal = ""
    away: bool = False

    def run(self, table: Play) -> None:
        mover = table.game.get(self.actor, Fighter)
        refuse(run_fault(mover))
        with action(table, mover):
            goal = heading(table.game, mover, self.goal, self.away)
            travel(table, mover, mover, goal, 1 if MOVE in mover.spent else 2)


class Escaped(Event):
    who: str
    encounter: str

    def apply(self, game: RadHack) -> None:
        if not game.named[self.who].SEALED:
            game.named[self.encounter].escaped = True

    def tell(self) -> str:
        return f"{self.who} gets away."


def flight_fault(game: RadHack, fighter: Fighter) -> str:
    if not fighter.encounter:
        return f"{fighter.name} is in no fight."
    for other in opponents(game, fighter):
        if gap(fighter, other) < DISTANT:
            near = range_name(gap(fighter, other))
            return f"To get away, every opponent must be Distant, and {other.name} is {near}."
    car = game.named.get(fighter.vehicle)
    if car and not (car.moving and car.driver(game) is fighter):
        return f"Only the driver of a moving vehicle gets {car.name} away."
    return action_fault(fighter, "moves") or obedience_fault(fighter)


class Flee(Action):
    """Leave a fight in which every opponent is Distant. A driver takes the crew along."""

    verb = "flee"

    def run(self, table: Play) -> None:
        game = table.game
        fighter = game.get(self.actor, Fighter)
        refuse(flight_fault(game, fighter))
        with action(table, fighter):
            car, fight = game.named.get(fighter.vehicle), game.named[fighter.encounter]
            for other in [game.named[who] for who in car.crew] if car else [fighter]:
                if other.encounter == fight.name:
                    table.emit(Escaped(other.name, fight.name))
                    table.emit(Left(other.name, fight.name))
                    fight.wind_down(table, other)
                    if other.down and not other.dead and isinstance(other, Hero):
                        come_round(table, other)


class Place(Command):
    """Put somebody at a range from another, or from the party's starting place."""

    verb = "place"

    who: Target
    range: Band | None = None
    origin: Annotated[Target, After("from")] = ""
    feet: float | None = None
    metres: float | None = None
    behind: bool = False

    def run(self, table: Play) -> None:
        mover = body(table.game, self.who)
        lengths = [(self.feet, "feet"), (self.metres, "metres")]
        given = [steps_in(length, unit) for length, unit in lengths if length is not None]
        given += [BANDS.index(self.range)] if self.range else []
        if len(given) != 1:
            raise NotUnderstood(
                "Give one range: close, nearby, far-away, distant, feet N or metres N."
            )
        origin = body(table.game, self.origin).place if self.origin else 0
        place = origin - given[0] if self.behind else origin + given[0]
        how = f"is {range_name(given[0])} from {self.origin or 'where the party started'}"
        put(table, mover, place, how)
