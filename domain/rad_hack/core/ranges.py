"""The four ranges. Everybody stands on one line, and each step along it is a move."""

from ...aggregates import PARTY
from ...events import Change
from ...kit.line import away, clearance, towards
from ..book.effects import BANDS, DISTANT, Band
from ..state.fighter import Fighter
from ..state.vehicle import Body, Car
from ..state.wasteland import Play, Wasteland
from .seats import alight
from .sides import opponents, present

REACH: dict[Band, int] = {"close": 0, "nearby": 1, "far-away": 2, "distant": 1_000_000}
_NAMES = [band.title() for band in BANDS]


class Moved(Change):
    """`how` says it in the terms of the table, and is empty for passengers."""

    place: int
    how: str = ""

    def apply(self, mover: Body) -> None:
        mover.place = self.place

    def tell(self) -> str:
        return self.how and f"{self.who} {self.how}."


def gap(one: Body, other: Body) -> int:
    return abs(one.place - other.place)


def range_name(steps: int) -> str:
    return _NAMES[steps if steps < DISTANT else DISTANT]


def scene_of(game: Wasteland, body: Body) -> str:
    return body.encounter(game) if type(body) is Car else body.encounter


def around(game: Wasteland, encounter: str, place: int, reach: int) -> list[Fighter]:
    """Who stands within reach of a place, in one fight or outside all."""
    return [it for it in present(game, encounter) if abs(it.place - place) <= reach]


def put(table: Play, mover: Body, place: int, how: str) -> None:
    """A vehicle takes its crew and trailer along. Anybody else leaves their vehicle behind."""
    if type(mover) is Car:
        table.emit(Moved(mover.name, place, how))
        for who in mover.crew:
            table.emit(Moved(who, place))
        if trailer := table.game.find(mover.towing, Car):
            put(table, trailer, place, "")
    else:
        if mover.vehicle:
            alight(table, mover)
        table.emit(Moved(mover.name, place, how))


def approach(table: Play, mover: Body, goal: Body, steps: int) -> None:
    place = towards(mover.place, goal.place, steps)
    if place != mover.place:
        left = range_name(abs(goal.place - place))
        put(table, mover, place, f"moves towards {goal.name}, who is now {left}")


def withdraw(table: Play, mover: Body, leader: Fighter, steps: int) -> None:
    """Whichever way ends farther from `leader`'s nearest opponent; on a tie, to their own rear."""
    threats = [it.place for it in opponents(table.game, leader)]
    place = away(mover.place, threats, steps, -1 if leader.side == PARTY else 1)
    nearest = f", and the nearest opponent is {range_name(clearance(place, threats))}"
    put(table, mover, place, f"moves away{nearest if threats else ''}")
