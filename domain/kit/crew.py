"""A vehicle's crew, whose first member drives."""

from typing import TypeVar

from ..aggregates import Character, Vehicle
from ..game import Game

V = TypeVar("V", bound=Vehicle)
C = TypeVar("C", bound=Character)


def vehicle_of(game: Game, who: str, kind: type[V]) -> V | None:
    for vehicle in game.each(kind):
        if who in vehicle.crew:
            return vehicle
    return None


def crew_of(game: Game, vehicle: Vehicle, kind: type[C]) -> list[C]:
    return [game.the(who, kind) for who in vehicle.crew]


def driver_of(game: Game, vehicle: Vehicle, kind: type[C]) -> C | None:
    """Nobody, if the one at the wheel is down."""
    driver = game.the(vehicle.crew[0], kind) if vehicle.crew else None
    return None if driver is None or driver.down else driver


def take_seat(vehicle: Vehicle, who: str, drives: bool = False) -> None:
    """For an event's `apply`. One who is already aboard changes seats."""
    others = [name for name in vehicle.crew if name != who]
    vehicle.crew = [who, *others] if drives else [*others, who]


def cannot_board(
    game: Game, rider: Character, vehicle: Vehicle, seats: int | None = None
) -> str | None:
    """The reason against somebody's getting in, or nothing."""
    if rider.name in vehicle.crew:
        return f"{rider.name} is already aboard {vehicle.name}."
    if seats is not None and len(vehicle.crew) >= seats:
        return f"{vehicle.name} seats {seats}, and is full."
    if any(it.opposes(rider) and not it.down for it in crew_of(game, vehicle, Character)):
        return f"The other side holds {vehicle.name}."
    return None
