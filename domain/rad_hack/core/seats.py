"""Getting into and out of vehicles, and their starting and stopping."""

from collections.abc import Iterator

from ...events import Event
from ...kit.crew import crew_of
from ..state.fighter import Fighter
from ..state.vehicle import Alighted, Boarded, Body, Car, MotionChanged
from ..state.wasteland import Play, Wasteland
from .burdens import overdue, release, review


def seat(table: Play, rider: Fighter, car: Car, drives: bool = False) -> None:
    if rider.vehicle and rider.vehicle != car.name:
        alight(table, rider)
    for event in boarding(table.game, rider, car, drives):
        table.emit(event)


def boarding(game: Wasteland, rider: Fighter, car: Car, drives: bool = False) -> Iterator[Event]:
    """The events that seat somebody. The first aboard drives."""
    yield Boarded(rider.name, car.name, drives or not car.driver(game))
    yield from overdue(game, rider)


def alight(table: Play, rider: Fighter) -> None:
    car = table.game.cars[rider.vehicle]
    table.emit(Alighted(rider.name, car.name))
    review(table, rider)
    stop_if_driverless(table, car)


def set_moving(table: Play, car: Car, moving: bool) -> None:
    if moving != car.moving:
        table.emit(MotionChanged(car.name, moving, table.game.clock))
        for rider in crew_of(table.game, car, Fighter):
            review(table, rider)


def stop_if_driverless(table: Play, car: Car) -> None:
    if not car.driver(table.game) and not (car.model.hard_to_stop and car.crew):
        set_moving(table, car, False)


def let_go(table: Play, leaver: Body) -> None:
    """A vehicle lets its crew out. Anybody else leaves their seat and ends their holds."""
    if type(leaver) is Car:
        for rider in crew_of(table.game, leaver, Fighter):
            alight(table, rider)
    else:
        if leaver.vehicle:
            alight(table, leaver)
        release(table, leaver.name)
