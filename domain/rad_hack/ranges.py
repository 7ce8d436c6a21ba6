"""The four ranges. Everybody stands on one line, and each step along it is a move."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .blows import Body
from .effects import BANDS, DISTANT, Band
from .fighter import Fighter, Moved, Play
from .vehicle import Car

if TYPE_CHECKING:
    from .game import RadHack

REACH: dict[Band, int] = {"close": 0, "nearby": 1, "far-away": 2, "distant": 1_000_000}
_NAMES = [band.title() for band in BANDS]
_LIMITS = {"feet": (5, 60, 120), "metres": (1.5, 20, 40)}


def gap(one: Body, other: Body) -> int:
    return abs(one.place - other.place)


def range_name(steps: int) -> str:
    return _NAMES[steps if steps < DISTANT else DISTANT]


def steps_in(length: float, unit: str) -> int:
    """A shared limit belongs to the nearer range."""
    return sum(length > limit for limit in _LIMITS[unit])


def scene_of(game: RadHack, body: Body) -> str:
    return body.encounter(game) if type(body) is Car else body.encounter


def opponents(game: RadHack, fighter: Fighter) -> list[Fighter]:
    if not fighter.encounter:
        return [it for it in game.around("", 0, REACH["distant"]) if it.side != fighter.side]
    fight = game.named[fighter.encounter]
    return [*map(game.named.__getitem__, fight.party if fighter.SEALED else fight.foes)]


def allies(game: RadHack, fighter: Fighter) -> list[Fighter]:
    """With the fighter among them."""
    if not fighter.encounter:
        return [it for it in game.around("", 0, REACH["distant"]) if it.side == fighter.side]
    fight = game.named[fighter.encounter]
    return [*map(game.named.__getitem__, fight.foes if fighter.SEALED else fight.party)]


def put(table: Play, mover: Body, place: int, how: str) -> None:
    """A vehicle takes its crew and trailer along. Anybody else leaves their vehicle behind."""
    if type(mover) is Car:
        table.emit(Moved(mover.name, place, how))
        for who in mover.crew:
            table.emit(Moved(who, place))
        if isinstance(trailer := table.game.named.get(mover.towing), Car):
            put(table, trailer, place, "")
    else:
        if mover.vehicle:
            table.game.alight(table, mover)
        table.emit(Moved(mover.name, place, how))


def approach(table: Play, mover: Body, goal: Body, steps: int) -> None:
    ahead = goal.place - mover.place
    if ahead and steps:
        left = abs(ahead) - steps if abs(ahead) > steps else 0
        place = goal.place - left if ahead > 0 else goal.place + left
        put(table, mover, place, f"moves towards {goal.name}, who is now {range_name(left)}")


def withdraw(table: Play, mover: Body, leader: Fighter, steps: int) -> None:
    """Whichever way ends farther from `leader`'s nearest opponent; on a tie, to their own rear."""
    places = [it.place for it in opponents(table.game, leader)]

    def clearance(place: int) -> int:
        return min([abs(place - other) for other in places], default=0)

    back = steps if leader.SEALED else -steps
    place = max(mover.place + back, mover.place - back, key=clearance)
    nearest = f", and the nearest opponent is {range_name(clearance(place))}" if places else ""
    put(table, mover, place, f"moves away{nearest}")
