"""Moving on foot, and getting away."""

from typing import Annotated

from ...aggregates import PARTY
from ...commands import Action, After, Command, Typed
from ...events import Beat, Event
from ...kit.crew import crew_of
from ...kit.line import band
from ...refusal import NotUnderstood
from ..book.effects import BANDS, DISTANT, Band
from ..core.ranges import approach, gap, put, range_name, withdraw
from ..core.sides import master_of, opponents
from ..core.turns import (
    MOVE,
    cannot_attack,
    cannot_move,
    elsewhere,
    end_action,
    out_of_turn,
    spend,
    unable,
    under_orders,
)
from ..harm.injury import come_round
from ..state.creature import Creature
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.vehicle import Body, Car, Target, body
from ..state.wasteland import Play, Wasteland

Goal = Annotated[Target, Typed.BARE, After("to")]
_LIMITS = {"feet": (5, 60, 120), "metres": (1.5, 20, 40)}


def cannot_head(game: Wasteland, mover: Fighter, goal: str, away: bool) -> str | None:
    """The reason against going towards `goal`, or away from the opponents."""
    if bool(goal) == away:
        raise NotUnderstood("Say where: to TARGET, or away.")
    if away:
        return under_orders(mover)
    target = body(game, goal)
    ordered = mover.totals.order and target is not master_of(game, mover)
    if reason := (ordered and cannot_attack(game, mover, target)) or elsewhere(game, mover, target):
        return reason
    return None if gap(mover, target) else f"{target.name} is already Close."


def cannot_run(mover: Fighter) -> str | None:
    stops = mover.totals.stops
    if stops and (cause := stops.get("running") or stops.get("moves")):
        return f"{mover.name} cannot go beyond Nearby while this lasts: {cause}."
    return unable(mover) or (mover.vehicle and cannot_move(mover))


def pursuer(fighter: Fighter, foes: list[Fighter]) -> Fighter | None:
    """The first foe who is too near for them to get away."""
    for foe in foes:
        if gap(fighter, foe) < DISTANT:
            return foe
    return None


def travel(table: Play, mover: Body, leader: Fighter, goal: str, steps: int) -> None:
    """With no `goal`, away from the leader's opponents."""
    if goal:
        approach(table, mover, body(table.game, goal), steps)
    else:
        withdraw(table, mover, leader, steps)


def gains_by_distance(fighter: Fighter, foes: list[Fighter]) -> bool:
    """A brawler in a brawl may back off too, but gains nothing by it."""
    if fighter.abilities or unable(fighter, "attacks"):
        return True
    for foe in foes:
        if foe.place != fighter.place:
            return True
    moves = fighter.moves if type(fighter) is Creature else ()
    means = fighter.items.values() if type(fighter) is Hero else moves
    return not {it.range for it in means} <= {"close"}


def is_offered(game: Wasteland, who: str, goal: str, away: bool) -> bool:
    """The options lead only to opponents, or away from them."""
    mover = game.fighters[who]
    foes = opponents(game, mover)
    return gains_by_distance(mover, foes) if away else goal in [it.name for it in foes]


class Walk(Action):
    """Move somewhere Nearby: one range towards somebody, or away. The action is still to come."""

    verb = "move"

    goal: Goal = ""
    away: bool = False

    def check(self, game: Wasteland) -> str | None:
        mover = game.get(self.actor, Fighter)
        reason = unable(mover) if mover.down else cannot_move(mover) or out_of_turn(game, mover)
        return reason or cannot_head(game, mover, self.goal, self.away)

    def as_option(self, game: Wasteland) -> Command | None:
        return self if is_offered(game, self.actor, self.goal, self.away) else None

    def run(self, table: Play) -> None:
        mover = table.game.fighters[self.actor]
        travel(table, mover, mover, self.goal, 1)
        spend(table, mover, MOVE)


class Run(Action):
    """Give up the action to move somewhere Far-Away: two ranges in all this turn."""

    verb = "run"

    goal: Goal = ""
    away: bool = False

    def check(self, game: Wasteland) -> str | None:
        mover = game.get(self.actor, Fighter)
        reason = cannot_run(mover) or out_of_turn(game, mover)
        return reason or cannot_head(game, mover, self.goal, self.away)

    def as_option(self, game: Wasteland) -> Command | None:
        return self if is_offered(game, self.actor, self.goal, self.away) else None

    def run(self, table: Play) -> None:
        mover = table.game.fighters[self.actor]
        travel(table, mover, mover, self.goal, 1 if MOVE in mover.spent else 2)
        end_action(table, mover)


class Escaped(Event):
    who: str
    encounter: str

    def apply(self, game: Wasteland) -> None:
        if game.fighters[self.who].side == PARTY:
            game.fights[self.encounter].escaped = True

    def tell(self) -> str:
        return f"{self.who} {self.deed()}."

    def deed(self) -> str:
        return "gets away"

    def story_beat(self) -> Beat:
        return "flight"


class Flee(Action):
    """Leave a fight in which every opponent is Distant. A driver takes the crew along."""

    verb = "flee"

    def check(self, game: Wasteland) -> str | None:
        fighter = game.get(self.actor, Fighter)
        if not fighter.encounter:
            return f"{fighter.name} is in no fight."
        if reason := under_orders(fighter):
            return reason
        if other := pursuer(fighter, opponents(game, fighter)):
            near = range_name(gap(fighter, other))
            return f"To get away, every opponent must be Distant, and {other.name} is {near}."
        car = game.find(fighter.vehicle, Car)
        if car and not (car.moving and car.driver(game) is fighter):
            return f"Only the driver of a moving vehicle gets {car.name} away."
        return unable(fighter, "moves") or out_of_turn(game, fighter)

    def run(self, table: Play) -> None:
        game = table.game
        fighter = game.fighters[self.actor]
        car, fight = game.find(fighter.vehicle, Car), game.fights[fighter.encounter]
        for other in crew_of(game, car, Fighter) if car else [fighter]:
            if other.encounter == fight.name:
                table.emit(Escaped(other.name, fight.name))
                fight.dismiss(table, other)
                if other.down and not other.dead and type(other) is Hero:
                    come_round(table, other)
        fight.end_turn(table, fighter.name)


class Place(Command):
    """Put somebody at a range from another, or from the party's starting place."""

    verb = "place"
    routine = True

    who: Target
    range: Band | None = None
    origin: Annotated[Target, After("from")] = ""
    feet: float | None = None
    metres: float | None = None
    behind: bool = False

    def run(self, table: Play) -> None:
        mover = body(table.game, self.who)
        lengths = [(self.feet, "feet"), (self.metres, "metres")]
        given = [band(length, _LIMITS[unit]) for length, unit in lengths if length is not None]
        given += [BANDS.index(self.range)] if self.range else []
        if len(given) != 1:
            raise NotUnderstood(
                "Give one range: close, nearby, far-away, distant, feet N or metres N."
            )
        origin = body(table.game, self.origin).place if self.origin else 0
        place = origin - given[0] if self.behind else origin + given[0]
        how = f"is {range_name(given[0])} from {self.origin or 'where the party started'}"
        put(table, mover, place, how)
