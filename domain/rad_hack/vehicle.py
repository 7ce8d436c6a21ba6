"""A vehicle: HP behind armour, a crew whose first member drives, and a crash at 0."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, final

from ..aggregates import Arrival, Vehicle
from ..events import Change, Event
from ..sheet import Sheet
from .catalogue import Die, Item, Model
from .effects import NEARBY, Condition, Count
from .fighter import Fighter, Play, Status
from .sheets import car_sheet

if TYPE_CHECKING:
    from .game import RadHack

Wreck = Literal["repairable", "wrecked", "exploded"]
IN_MOTION = Condition("in a moving vehicle", advantage=("defending",), disadvantage=("attacking",))
_SIZES = ("S", "M", "L", "XL")


@final
class Car(Vehicle, kw_only=True):
    FIELDS = {"health": Count, "ap": Count, "fuel": Die, "place": int, "scrap": Count}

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

    def driver(self, game: RadHack) -> Fighter | None:
        driver: Fighter | None = game.named[self.crew[0]] if self.crew else None
        return None if driver is None or driver.down else driver

    def encounter(self, game: RadHack) -> str:
        """That of its crew. An empty vehicle stands by the only fight, if there is just one."""
        if self.crew:
            return game.named[self.crew[0]].encounter
        return game.active[0] if len(game.active) == 1 else ""

    def set_moving(self, table: Play, moving: bool) -> None:
        if moving != self.moving:
            table.emit(MotionChanged(self.name, moving, table.game.clock))
            for who in self.crew:
                self.review_seat(table, table.game.named[who])

    def review_seat(self, table: Play, rider: Fighter) -> None:
        """After one gets in or out, starts or stops. Only a model's trait needs a full review."""
        if self.model.trait:
            table.game.review(table, rider)
        elif self.moving and rider.vehicle:
            if not rider.status(IN_MOTION.name):
                rider.gain(table, Status(IN_MOTION, table.game.clock, standing=True))
        elif moving := rider.status(IN_MOTION.name):
            rider.lose(table, [moving])

    def stop_if_driverless(self, table: Play) -> None:
        if not self.driver(table.game) and not (self.model.hard_to_stop and self.crew):
            self.set_moving(table, False)

    def outsizes(self, other: Car) -> bool:
        return _SIZES.index(self.model.size) > _SIZES.index(other.model.size)

    def rolls_over(self, other: object) -> bool:
        return self.model.rolls_over and self.moving and type(other) is Car and self.outsizes(other)

    def take_damage(self, table: Play, amount: int, flags: tuple[str, ...] = ()) -> int:
        soaked = 0 if "pierce" in flags else min(amount, self.ap)
        if soaked:
            table.emit(PlatingHit(self.name, soaked))
        self.lose_health(table, amount - soaked)
        self.settle(table)
        return amount - soaked

    def settle(self, table: Play) -> None:
        if self.health and self.wreck:
            table.emit(VehicleRepaired(self.name, self.health, self.ap))
        if not (self.health and self.fuel):
            self.set_moving(table, False)
        if not self.health and not self.wreck:
            self._crash(table)

    def _crash(self, table: Play) -> None:
        game, name = table.game, self.name
        near = game.around(self.encounter(game), self.place, NEARBY)
        face = table.die(name, "crash", 6)
        if face <= 2:
            table.emit(Crashed(name, "repairable", table.die(name, "scrap", 4)))
        elif face <= 5:
            table.emit(Crashed(name, "wrecked", sum(table.roll(name, "scrap", (6, 6)))))
        else:
            table.emit(Crashed(name, "exploded", 0))
        self.depart(table)
        if face == 6:
            blast = table.die(name, "explosion", 8)
            for fighter in near:
                if not (fighter.vehicle and game.named[fighter.vehicle].rolls_over(self)):
                    game.hurt(table, name, fighter, blast, ("area",))

    def depart(self, table: Play) -> None:
        for who in tuple(self.crew):
            table.game.alight(table, table.game.named[who])

    def sheet(self, game: Any) -> Sheet:
        return car_sheet(self)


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


class Boarded(Event):
    who: str
    vehicle: str
    drives: bool

    def apply(self, game: RadHack) -> None:
        car: Car = game.named[self.vehicle]
        others = [who for who in car.crew if who != self.who]
        car.crew = [self.who, *others] if self.drives else [*others, self.who]
        game.named[self.who].vehicle, game.named[self.who].place = self.vehicle, car.place

    def tell(self) -> str:
        return f"{self.who} {'takes the wheel of' if self.drives else 'boards'} {self.vehicle}."


class Alighted(Event):
    who: str
    vehicle: str

    def apply(self, game: RadHack) -> None:
        game.named[self.vehicle].crew.remove(self.who)
        game.named[self.who].vehicle = ""

    def tell(self) -> str:
        return f"{self.who} gets out of {self.vehicle}."


class MotionChanged(Event):
    who: str
    moving: bool
    at: int

    def apply(self, game: RadHack) -> None:
        game.note_lasting(self.who)
        car: Car = game.named[self.who]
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


class VehicleRepaired(Change):
    health: int
    ap: int

    def apply(self, car: Car) -> None:
        car.health, car.ap, car.wreck, car.scrap = self.health, self.ap, None, 0

    def tell(self) -> str:
        return f"{self.who} is repaired to {self.health} HP and {self.ap} AP."
