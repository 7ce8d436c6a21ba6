"""A vehicle: HP behind armour, and a crash at 0."""

from typing import Any, Literal

from ..aggregates import Arrival, Vehicle
from ..events import Change
from ..sheet import Gauge, Sheet
from ..table import Table
from .fighter import Count, Fighter

Wreck = Literal["repairable", "wrecked", "exploded"]


class Car(Vehicle, kw_only=True):
    FIELDS = {"health": Count, "ap": Count}

    ap: int
    full_ap: int
    wreck: Wreck | None = None

    def take_damage(self, table: Table[Any], amount: int, pierce: bool = False) -> None:
        soaked = 0 if pierce else min(amount, self.ap)
        if soaked:
            table.emit(PlatingHit(self.name, soaked))
        self.lose_health(table, amount - soaked)
        self.settle(table)

    def settle(self, table: Table[Any]) -> None:
        if self.health or self.wreck:
            return
        face = table.die(self.name, "crash", 6)
        if face <= 2:
            table.emit(Crashed(self.name, "repairable", table.die(self.name, "scrap", 4)))
        elif face <= 5:
            table.emit(Crashed(self.name, "wrecked", sum(table.roll(self.name, "scrap", (6, 6)))))
        else:
            table.emit(Crashed(self.name, "exploded", 0))
            blast = table.die(self.name, "explosion", 8)
            for fighter in table.game.each(Fighter):
                if not fighter.down:
                    fighter.take_damage(table, blast)

    def sheet(self, game: Any) -> Sheet:
        hp = Gauge("HP", self.health, self.full_health, "health")
        gauges = hp, Gauge("AP", self.ap, self.full_ap, "ap")
        return Sheet(self.name, "vehicle", "", gauges, (self.wreck,) if self.wreck else ())


class CarArrived(Arrival):
    hp: int
    ap: int

    def build(self) -> Car:
        return Car(name=self.who, health=self.hp, full_health=self.hp, ap=self.ap, full_ap=self.ap)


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
        car.wreck = self.wreck

    def tell(self) -> str:
        return {
            "repairable": f"{self.who} crashes, and can be repaired for {self.scrap} Scrap.",
            "wrecked": f"{self.who} crashes into a wreck that yields {self.scrap} Scrap.",
            "exploded": f"{self.who} crashes and explodes.",
        }[self.wreck]
