"""Getting into vehicles, driving them and ramming."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from ..commands import Action, any_of
from ..events import Event
from ..refusal import AgainstTheRules
from .amounts import read_amount
from .blows import Body, hurt
from .checks import ADVANTAGE, EDGES, REVERSED, Granted, outmatched, take_test
from .clock import burn_fuel
from .fighter import Fighter, Play
from .hero import Hero
from .moving import Goal, heading, travel
from .ranges import approach, gap, range_name
from .resolve import Scene
from .turns import (
    MOVE,
    Target,
    able,
    action,
    action_fault,
    body,
    hostility_fault,
    obedience_fault,
    own_turn,
    presence_fault,
    refuse,
    spend,
)
from .vehicle import Boarded, Car

if TYPE_CHECKING:
    from .game import RadHack

Ride = Annotated[str, any_of(Car, "vehicle")]


class Rammed(Event):
    who: str
    target: str

    def tell(self) -> str:
        return f"{self.who} rams {self.target}."


def board_fault(game: RadHack, rider: Fighter, car: Car) -> str:
    if car.wreck:
        return f"{car.name} has crashed."
    if rider.vehicle == car.name:
        return ""
    if len(car.crew) >= car.model.seats:
        return f"{car.name} seats {car.model.seats}, and is full."
    if any(game.named[who].side != rider.side and not game.named[who].down for who in car.crew):
        return f"The other side holds {car.name}."
    if rider.encounter and (MOVE in rider.spent or rider.stopped("moves") or gap(rider, car) > 1):
        return "Boarding is the turn's move, to a vehicle Close or Nearby."
    return presence_fault(game, rider, car) if rider.encounter or car.encounter(game) else ""


def seat(table: Play, rider: Fighter, car: Car, drives: bool = False) -> None:
    if rider.vehicle and rider.vehicle != car.name:
        table.game.alight(table, rider)
    table.emit(Boarded(rider.name, car.name, drives or not car.driver(table.game)))
    car.review_seat(table, rider)


class Board(Action):
    """Get into a vehicle, with the turn's move. The first aboard drives; `wheel` takes over."""

    verb = "board"

    vehicle: Ride
    wheel: bool = False

    def run(self, table: Play) -> None:
        game = table.game
        rider, car = game.get(self.actor, Fighter), game.get(self.vehicle, Car)
        refuse(board_fault(game, rider, car) or obedience_fault(rider))
        if rider.encounter:
            refuse(action_fault(rider, "moves"))
            own_turn(game, rider)
        if rider.vehicle == car.name and not (self.wheel and car.crew[0] != rider.name):
            raise AgainstTheRules(f"{rider.name} is already aboard {car.name}.")
        if rider.vehicle != car.name:
            spend(table, rider, MOVE)
        seat(table, rider, car, self.wheel)


class Alight(Action):
    """Get out of a vehicle."""

    verb = "alight"

    def run(self, table: Play) -> None:
        rider = table.game.get(self.actor, Fighter)
        refuse("" if rider.vehicle else f"{rider.name} is in no vehicle.")
        own_turn(table.game, rider)
        table.game.alight(table, rider)


def driving_fault(game: RadHack, driver: Fighter) -> str:
    car: Car | None = game.named.get(driver.vehicle)
    if car is None or car.driver(game) is not driver:
        return f"{driver.name} is at the wheel of no vehicle."
    if car.model.towed:
        return f"{car.name} must be towed."
    if not car.fuel:
        return f"{car.name} is out of fuel."
    return action_fault(driver)


def _at_the_wheel(game: RadHack, who: str) -> tuple[Fighter, Car]:
    driver = game.get(who, Fighter)
    refuse(driving_fault(game, driver))
    return driver, game.named[driver.vehicle]


def _set_off(table: Play, car: Car) -> None:
    if not car.moving:
        car.set_moving(table, True)
        burn_fuel(table, car)


class Drive(Action):
    """Drive towards somebody or away, as the turn's action, or just set off. `daring` tests DEX
    for one range more, and a failure gets nowhere. Anybody can drive."""

    verb = "drive"

    goal: Goal = ""
    away: bool = False
    daring: bool = False
    rough: bool = False
    edge: Granted = None

    def run(self, table: Play) -> None:
        game = table.game
        driver, car = _at_the_wheel(game, self.actor)
        going = self.goal or self.away
        goal = heading(game, driver, self.goal, self.away) if going else None
        if self.daring and not isinstance(driver, Hero):
            raise AgainstTheRules("Enemies make no tests, and so no daring manoeuvres.")
        with action(table, driver):
            _set_off(table, car)
            steps = car.model.speed
            if self.daring and isinstance(driver, Hero):
                tags = ("terrain",) * self.rough
                tested = take_test(table, driver, "DEX", "manoeuvre", EDGES[self.edge], (), tags)
                steps = steps + 1 if tested.success else 0
            if going and steps:
                travel(table, car, driver, goal, steps)


class Park(Action):
    """Bring a vehicle to a stop."""

    verb = "park"

    def run(self, table: Play) -> None:
        driver = able(table.game, self.actor)
        car: Car | None = table.game.named.get(driver.vehicle)
        if not car or car.driver(table.game) is not driver or not car.moving:
            raise AgainstTheRules(f"{driver.name} drives no moving vehicle.")
        own_turn(table.game, driver)
        car.set_moving(table, False)


def ram_fault(game: RadHack, driver: Fighter, target: Body) -> str:
    car: Car = game.named[driver.vehicle]
    if not car.model.ram:
        return f"{car.name} cannot ram."
    if isinstance(target, Car):
        if not car.outsizes(target):
            return f"Ramming hurts only what is smaller, and {target.name} is not."
    elif target.vehicle:
        return f"{target.name} is aboard {target.vehicle}: ram that."
    if gap(car, target) > car.model.speed:
        return f"{target.name} is {range_name(gap(car, target))}: too far for {car.name} to ram."
    return hostility_fault(game, driver, target) or presence_fault(game, driver, target)


class Ram(Action):
    """Drive into something smaller. It is a DEX test: the driver's, or a character's to dodge."""

    verb = "ram"

    target: Target
    edge: Granted = None

    def run(self, table: Play) -> None:
        game = table.game
        (driver, car), target = _at_the_wheel(game, self.actor), body(game, self.target)
        refuse(ram_fault(game, driver, target))
        with action(table, driver):
            _set_off(table, car)
            approach(table, car, target, car.model.speed)
            other = target.driver(game) if isinstance(target, Car) else target
            if self._hits(table, driver, other, ADVANTAGE * car.rolls_over(target)):
                table.emit(Rammed(car.name, target.name))
                amount = Scene(table, driver, car.name).amount(read_amount(car.model.ram), "damage")
                hurt(table, car.name, target, amount)

    def _hits(self, table: Play, driver: Fighter, other: Fighter | None, own: int) -> bool:
        edge = EDGES[self.edge]
        if isinstance(driver, Hero):
            added = outmatched(driver, other.level) if other else ()
            return take_test(table, driver, "DEX", "ram", edge | own, added).success
        if isinstance(other, Hero):
            added = outmatched(other, driver.level)
            return not take_test(table, other, "DEX", "dodge", edge | REVERSED[own], added).success
        return True
