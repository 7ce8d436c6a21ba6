"""A vehicle: HP behind armour, and a crew whose first member drives."""

from __future__ import annotations

from typing import Annotated, Final, Literal, TypeAlias, final

from ...aggregates import Arrival, Vehicle
from ...commands import Pick, any_of
from ...events import Beat, Change, Event
from ...kit.crew import driver_of, take_seat
from ...refusal import NotUnderstood
from ..book.effects import Condition, Count
from ..book.entries import Die, Item, Model
from .backdrop import Backdrop, noted
from .creature import Creature
from .fighter import Fighter
from .hero import Hero

Wreck = Literal["repairable", "wrecked", "exploded"]
IN_MOTION = Condition("in a moving vehicle", advantage=("defending",), disadvantage=("attacking",))
FULL_TANK: Final = 6
_SIZES = ("S", "M", "L", "XL")


@final
class Car(Vehicle, kw_only=True):
    FIELDS = {"health": Count, "ap": Count, "fuel": Die, "place": int, "scrap": Count}
    PLACE = {"place": 0}

    model: Model
    ap: int
    fuel: int
    place: int = 0
    moving: bool = False
    since: int = 0
    """When it set off."""
    wreck: Wreck | None = None
    scrap: int = 0
    """What a wreck yields, or what its repair costs."""
    gun: Item | None = None
    towing: str = ""

    def driver(self, game: Backdrop) -> Fighter | None:
        return driver_of(game, self, Fighter)

    def encounter(self, game: Backdrop) -> str:
        """That of its crew. An empty vehicle stands by the only fight, if there is just one."""
        if self.crew:
            return game.the(self.crew[0], Fighter).encounter
        return game.active[0] if len(game.active) == 1 else ""

    def outsizes(self, other: Car) -> bool:
        return _SIZES.index(self.model.size) > _SIZES.index(other.model.size)

    def rolls_over(self, other: object) -> bool:
        return self.model.rolls_over and self.moving and type(other) is Car and self.outsizes(other)


Body: TypeAlias = Fighter | Car
"""Anything that has a place and can be attacked."""


def body(game: Backdrop, name: str) -> Body:
    found = game.named.get(name)
    if (type(found) is Hero or type(found) is Creature or type(found) is Car) and not found.hidden:
        return found
    raise NotUnderstood(f"There is no character or vehicle {name!r} in play.")


def is_standing(target: Body) -> bool:
    return not (target.wreck if type(target) is Car else target.down)


def _bodies(game: Backdrop, _: object) -> list[str]:
    return [it.name for it in (*game.each(Fighter), *game.each(Car))]


Target = Annotated[str, Pick("target", _bodies)]
Ride = Annotated[str, any_of(Car, "vehicle")]


class CarArrived(Arrival):
    model: Model
    fuel: int
    place: int = 0

    def build(self) -> Car:
        model = self.model
        return Car(
            name=self.who,
            model=model,
            health=model.hp,
            full_health=model.hp,
            ap=model.ap,
            fuel=self.fuel,
            place=self.place,
        )

    def tell(self) -> str:
        return f"{self.who} stands ready, with {self.model.hp} HP and {self.model.ap} AP."


def fuelled(name: str, model: Model, place: int) -> CarArrived:
    """A vehicle that is bought or brought in. A trailer has no tank."""
    return CarArrived(name, model, 0 if model.towed else FULL_TANK, place)


class Boarded(Event):
    who: str
    vehicle: str
    drives: bool

    def apply(self, game: Backdrop) -> None:
        car, rider = game.the(self.vehicle, Car), game.the(self.who, Fighter)
        take_seat(car, self.who, self.drives)
        rider.vehicle, rider.place = car.name, car.place

    def tell(self) -> str:
        return f"{self.who} {'takes the wheel of' if self.drives else 'boards'} {self.vehicle}."


class Alighted(Event):
    who: str
    vehicle: str

    def apply(self, game: Backdrop) -> None:
        game.the(self.vehicle, Car).crew.remove(self.who)
        game.the(self.who, Fighter).vehicle = ""

    def tell(self) -> str:
        return f"{self.who} gets out of {self.vehicle}."


class MotionChanged(Event):
    who: str
    moving: bool
    at: int

    def apply(self, game: Backdrop) -> None:
        game.on_the_move = noted(game.on_the_move, self.who, self.moving)
        car = game.the(self.who, Car)
        car.moving, car.since = self.moving, self.at

    def tell(self) -> str:
        return f"{self.who} {'sets off' if self.moving else 'comes to a stop'}."


class FuelChanged(Change):
    die: int

    def apply(self, car: Car) -> None:
        car.fuel = self.die

    def tell(self) -> str:
        return f"{self.who}'s fuel is at d{self.die}." if self.die else f"{self.who} runs dry."


class PlatingHit(Change):
    soaked: int

    def apply(self, car: Car) -> None:
        car.ap -= self.soaked

    def tell(self) -> str:
        return f"{self.who}'s armour soaks {self.soaked} damage."


class Crashed(Change):
    wreck: Wreck
    scrap: int

    def apply(self, car: Car) -> None:
        car.wreck, car.scrap = self.wreck, self.scrap

    def tell(self) -> str:
        return {
            "repairable": f"{self.who} crashes, and can be repaired for {self.scrap} Scrap.",
            "wrecked": f"{self.who} crashes into a wreck that yields {self.scrap} Scrap.",
            "exploded": f"{self.who} crashes and explodes.",
        }[self.wreck]

    def story_beat(self) -> Beat:
        return "twist"


class VehicleRepaired(Change):
    health: int
    ap: int

    def apply(self, car: Car) -> None:
        car.health, car.ap, car.wreck, car.scrap = self.health, self.ap, None, 0

    def tell(self) -> str:
        return f"{self.who} is repaired to {self.health} HP and {self.ap} AP."
