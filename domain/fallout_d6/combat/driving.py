"""Riding in a vehicle, and driving it."""

from typing import Annotated

from ...commands import After, any_of
from ...kit.crew import crew_of, vehicle_of
from ...kit.line import towards
from ..dice.modifiers import pool_of
from ..dice.rolls import cannot_roll, roll_against
from ..events.movement import Alighted, Boarded, CarriedAlong, Driven
from ..state.car import Car, ShedSuit
from ..state.fighter import Fighter
from ..state.tables import Position
from ..state.wasteland import FalloutTable, Wasteland
from ..turns import TurnAction, cannot_reach, spend_action
from .movement import is_too_far, run_difficulty


def carry_crew(table: FalloutTable, car: Car) -> None:
    """Those aboard go wherever the GM puts their vehicle."""
    for rider in crew_of(table.game, car, Fighter):
        if rider.position != car.position:
            table.emit(CarriedAlong(rider.name, car.name, car.position))


def leave_if_elsewhere(table: FalloutTable, fighter: Fighter) -> None:
    """A passenger whom the GM has put in another place is no longer aboard."""
    car = vehicle_of(table.game, fighter.name, Car)
    if car and car.position != fighter.position:
        table.emit(Alighted(car.name, fighter.name))


def _ride(game: Wasteland, who: str) -> Car:
    car = vehicle_of(game, who, Car)
    assert car is not None
    return car


class Board(TurnAction):
    """Get into a vehicle."""

    verb = "board"

    vehicle: Annotated[str, any_of(Car, "vehicle")]

    def obstacle(self, game: Wasteland, fighter: Fighter) -> str | None:
        car = game.get(self.vehicle, Car)
        if isinstance(car, ShedSuit):
            return f"The {car.name} is about to explode."
        if aboard := vehicle_of(game, self.actor, Car):
            return f"{self.actor} is already aboard the {aboard.name}."
        return cannot_reach(fighter, car)

    def run(self, table: FalloutTable) -> None:
        table.emit(Boarded(self.actor, self.vehicle))
        spend_action(table, table.game.fighters[self.actor])


class Alight(TurnAction):
    """Get out of a vehicle."""

    verb = "get out"
    doing = "retreating"

    def obstacle(self, game: Wasteland, fighter: Fighter) -> str | None:
        return None if vehicle_of(game, self.actor, Car) else f"{self.actor} is aboard no vehicle."

    def run(self, table: FalloutTable) -> None:
        table.emit(Alighted(_ride(table.game, self.actor).name, self.actor))
        spend_action(table, table.game.fighters[self.actor])


class Drive(TurnAction):
    """Drive to a position. In a fight, going beyond the vehicle's Move takes a drive roll."""

    verb = "drive"

    position: Annotated[Position, After("to")]

    def obstacle(self, game: Wasteland, fighter: Fighter) -> str | None:
        car = vehicle_of(game, self.actor, Car)
        if not car:
            return f"{self.actor} is aboard no vehicle."
        if car.wrecked:
            return f"The {car.name} is wrecked."
        if not (fight := game.fight_of(fighter)):
            return None
        if car.name in fight.moved:
            return f"The {car.name} has already moved this round."
        too_far = is_too_far(abs(self.position - car.position), car.move, game.house.cap_running)
        return too_far or cannot_roll(game, fighter, "drive")

    def run(self, table: FalloutTable) -> None:
        game, goal = table.game, self.position
        fighter, car = game.fighters[self.actor], _ride(game, self.actor)
        if fighter.encounter and (difficulty := run_difficulty(abs(goal - car.position), car.move)):
            pool = pool_of(game, fighter, "drive")
            if not roll_against(table, fighter, "driving", pool, difficulty):
                goal = towards(car.position, goal, car.move)
        table.emit(Driven(self.actor, car.name, goal))
        spend_action(table, fighter)
