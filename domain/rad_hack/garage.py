"""Looking after vehicles: fuel, repair, salvage, trailers and mounted guns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from ..commands import Action, After, Command, NewName, Pick, Typed
from ..events import Change
from ..refusal import AgainstTheRules
from .catalogue import Item, Model, look_up, names
from .checks import EDGES, Granted, take_test
from .driving import Ride
from .effects import BANDS, Band
from .fighter import Play
from .gear import Carried, Wielded, carried, part_with, receive, require_room, room_for, spend_scrap
from .hero import SCRAP
from .precognition import own_die
from .trade import FULL_TANK, as_found
from .turns import able, action, at_ease, own_turn, reach_fault, refuse
from .vehicle import Car, CarArrived, FuelChanged, VehicleRepaired


def _models(game: Any, _: Mapping[str, Any]) -> Iterable[str]:
    return names(game, Model)


class Salvaged(Change):
    left: int

    def apply(self, car: Car) -> None:
        car.scrap = self.left


class Hitched(Change):
    trailer: str

    def apply(self, car: Car) -> None:
        car.towing = self.trailer

    def tell(self) -> str:
        return f"{self.who} tows {self.trailer or 'nothing'}."


class AddVehicle(Command):
    """Bring a vehicle into play, with a can's worth of fuel."""

    verb = "vehicle"

    model: Annotated[str, Pick("vehicle model", _models)]
    called: NewName = ""
    range: Band = "close"

    def run(self, table: Play) -> None:
        game = table.game
        model = look_up(game, Model, self.model)
        name = game.new_name(self.called) if self.called else game.next_names(model.name)[0]
        table.emit(
            CarArrived(name, model, 0 if model.towed else FULL_TANK, BANDS.index(self.range))
        )


class Refuel(Action):
    """Pour in Gasoline or Booze. Its usage die becomes the vehicle's."""

    verb = "refuel"

    vehicle: Ride
    fuel: Annotated[Carried, After("with")] = ""

    def run(self, table: Play) -> None:
        game = table.game
        hero, car = able(game, self.actor), game.get(self.vehicle, Car)
        fuel = carried(hero, self.fuel) if self.fuel else hero.first("fuel")
        if fuel is None or fuel.kind != "fuel":
            raise AgainstTheRules("Refuelling takes a Can of Gasoline or Booze.")
        if car.fuel >= (fuel.usage if fuel.count > 1 else fuel.die or 0):
            raise AgainstTheRules(f"{car.name} has d{car.fuel} of fuel, and that would add none.")
        with action(table, hero):
            refuse(reach_fault(game, hero, car, "close") if hero.encounter else "")
            table.emit(
                FuelChanged(car.name, part_with(table, hero, fuel.name, 1, "pours in").die or 4)
            )


class Fix(Action):
    """Spend Scrap and test INT to give a vehicle back 1d10 HP and all its AP."""

    verb = "fix"

    vehicle: Ride
    edge: Granted = None

    def run(self, table: Play) -> None:
        hero, car = at_ease(table.game, self.actor, "repairs"), table.game.get(self.vehicle, Car)
        if car.wreck in ("wrecked", "exploded"):
            raise AgainstTheRules(f"{car.name} is beyond repair.")
        if car.health == car.full_health and car.ap >= car.model.ap:
            raise AgainstTheRules(f"{car.name} needs no repair.")
        spend_scrap(table, hero, max(1, car.scrap) if car.wreck else 1)
        if take_test(table, hero, "INT", "repair test", EDGES[self.edge]).success:
            health = min(car.full_health, car.health + own_die(table, hero, "repair", 10))
            table.emit(VehicleRepaired(car.name, health, car.model.ap))


class Salvage(Action):
    """Take as much Scrap from a wreck as can be carried, or so many."""

    verb = "salvage"

    vehicle: Ride
    count: Annotated[int, Typed.BARE] = 0

    def run(self, table: Play) -> None:
        hero, car = at_ease(table.game, self.actor, "salvage"), table.game.get(self.vehicle, Car)
        if car.wreck != "wrecked" or not car.scrap:
            raise AgainstTheRules(f"{car.name} is no wreck with Scrap left in it.")
        scrap = look_up(table.game, Item, SCRAP)
        many = min(car.scrap, max(1, self.count or room_for(hero, scrap)))
        require_room(hero, scrap, many)
        table.emit(Salvaged(car.name, car.scrap - many))
        receive(table, hero, as_found(table, hero.name, scrap, many))


class Hitch(Action):
    """Hitch a trailer to the vehicle that one is in or, with none named, unhitch it."""

    verb = "hitch"

    trailer: Annotated[Ride, Typed.BARE] = ""

    def run(self, table: Play) -> None:
        game = table.game
        hero = at_ease(game, self.actor, "that")
        refuse("" if hero.vehicle else f"{hero.name} is in no vehicle.")
        car = game.get(hero.vehicle, Car)
        if self.trailer and (car.model.towed or not game.get(self.trailer, Car).model.towed):
            raise AgainstTheRules("A trailer is towed, by a vehicle with an engine.")
        table.emit(Hitched(car.name, self.trailer))


class GunMounted(Change):
    gun: Item | None

    def apply(self, car: Car) -> None:
        car.gun = self.gun

    def tell(self) -> str:
        return f"{self.who}'s mount holds {self.gun.name if self.gun else 'nothing'}."


class Mount(Action):
    """Put a gun on a vehicle's mount, where it is nobody's load or, with none named, man it."""

    verb = "mount"

    gun: Annotated[Carried, Typed.BARE] = ""

    def run(self, table: Play) -> None:
        hero = able(table.game, self.actor)
        car: Car | None = table.game.named.get(hero.vehicle)
        if not car or not car.model.mount:
            raise AgainstTheRules(f"{hero.name} is in no vehicle with a weapon mount.")
        own_turn(table.game, hero)
        if self.gun:
            refuse(f"The mount holds {car.gun.name}." if car.gun else "")
            refuse("" if carried(hero, self.gun).kind == "ranged" else "A mount holds a gun.")
            table.emit(GunMounted(car.name, part_with(table, hero, self.gun, 1, "")))
        elif gun := car.gun:
            require_room(hero, gun, 1)
            table.emit(GunMounted(car.name, None))
            table.emit(Wielded(hero.name, ""))
            receive(table, hero, gun)
        else:
            raise AgainstTheRules("The mount is empty.")
