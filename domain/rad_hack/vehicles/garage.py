"""Looking after vehicles: fuel, repair, salvage, trailers and mounted guns."""

from typing import Annotated

from ...commands import Action, After, Command, NewName, Typed
from ...events import Change
from ..book.effects import BANDS, Band
from ..book.entries import SCRAP, Item
from ..core.d20 import passes
from ..core.modifiers import GRANTED, Granted, Situation
from ..core.precognition import own_die
from ..core.turns import cannot_act, cannot_reach, end_action, not_at_ease
from ..gear.inventory import (
    Carried,
    Wielded,
    as_found,
    cannot_carry,
    lacks,
    part_with,
    receive,
    room_for,
    spend_scrap,
)
from ..state.catalogues import ITEMS, MODELS
from ..state.hero import Hero
from ..state.vehicle import Car, FuelChanged, Ride, VehicleRepaired, fuelled
from ..state.wasteland import Play, Wasteland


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
    routine = True

    model: Annotated[str, MODELS.pick]
    called: NewName = ""
    range: Band = "close"

    def run(self, table: Play) -> None:
        game = table.game
        model = MODELS.get(game, self.model)
        name = game.new_name(self.called) if self.called else game.next_names(model.name)[0]
        table.emit(fuelled(name, model, BANDS.index(self.range)))


class Refuel(Action):
    """Pour in Gasoline or Booze. Its usage die becomes the vehicle's."""

    verb = "refuel"

    vehicle: Ride
    fuel: Annotated[Carried, After("with")] = ""

    def check(self, game: Wasteland) -> str | None:
        hero, car = game.get(self.actor, Hero), game.get(self.vehicle, Car)
        fuel = self._can(hero)
        if fuel is None or fuel.kind != "fuel":
            return "Refuelling takes a Can of Gasoline or Booze."
        if car.fuel >= (fuel.usage if fuel.count > 1 else fuel.die or 0):
            return f"{car.name} has d{car.fuel} of fuel, and that would add none."
        return cannot_act(game, hero) or (hero.encounter and cannot_reach(game, hero, car, "close"))

    def _can(self, hero: Hero) -> Item | None:
        return hero.items.get(self.fuel) if self.fuel else hero.first("fuel")

    def run(self, table: Play) -> None:
        hero = table.game.the(self.actor, Hero)
        if can := self._can(hero):
            poured = part_with(table, hero, can.name, 1, "pours in")
            table.emit(FuelChanged(self.vehicle, poured.die or 4))
        end_action(table, hero)


def _repair_cost(car: Car) -> int:
    return max(1, car.scrap) if car.wreck else 1


class Fix(Action):
    """Spend Scrap and test INT to give a vehicle back 1d10 HP and all its AP."""

    verb = "fix"

    vehicle: Ride
    edge: Granted = None

    def check(self, game: Wasteland) -> str | None:
        hero, car = game.get(self.actor, Hero), game.get(self.vehicle, Car)
        if car.wreck in ("wrecked", "exploded"):
            return f"{car.name} is beyond repair."
        if car.health == car.full_health and car.ap >= car.model.ap:
            return f"{car.name} needs no repair."
        return not_at_ease(hero, "repairs") or lacks(hero, SCRAP, _repair_cost(car))

    def run(self, table: Play) -> None:
        hero, car = table.game.the(self.actor, Hero), table.game.cars[self.vehicle]
        spend_scrap(table, hero, _repair_cost(car))
        if passes(table, hero, Situation("INT", "repair test", edges=GRANTED[self.edge])):
            health = min(car.full_health, car.health + own_die(table, hero, "repair", 10))
            table.emit(VehicleRepaired(car.name, health, car.model.ap))


class Salvage(Action):
    """Take as much Scrap from a wreck as can be carried, or so many."""

    verb = "salvage"

    vehicle: Ride
    count: Annotated[int, Typed.BARE] = 0

    def check(self, game: Wasteland) -> str | None:
        hero, car = game.get(self.actor, Hero), game.get(self.vehicle, Car)
        if car.wreck != "wrecked" or not car.scrap:
            return f"{car.name} is no wreck with Scrap left in it."
        scrap = ITEMS.get(game, SCRAP)
        return not_at_ease(hero, "salvage") or cannot_carry(
            hero, scrap, self._many(hero, car, scrap)
        )

    def _many(self, hero: Hero, car: Car, scrap: Item) -> int:
        return min(car.scrap, max(1, self.count or room_for(hero, scrap)))

    def run(self, table: Play) -> None:
        hero, car = table.game.the(self.actor, Hero), table.game.cars[self.vehicle]
        scrap = ITEMS.get(table.game, SCRAP)
        many = self._many(hero, car, scrap)
        table.emit(Salvaged(car.name, car.scrap - many))
        receive(table, hero, as_found(table, hero.name, scrap, many))


class Hitch(Action):
    """Hitch a trailer to the vehicle that one is in or, with none named, unhitch it."""

    verb = "hitch"

    trailer: Annotated[Ride, Typed.BARE] = ""

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.actor, Hero)
        car = game.find(hero.vehicle, Car)
        if car is None:
            return f"{hero.name} is in no vehicle."
        if self.trailer and (car.model.towed or not game.get(self.trailer, Car).model.towed):
            return "A trailer is towed, by a vehicle with an engine."
        return not_at_ease(hero, "that")

    def run(self, table: Play) -> None:
        table.emit(Hitched(table.game.the(self.actor, Hero).vehicle, self.trailer))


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

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.actor, Hero)
        car = game.find(hero.vehicle, Car)
        if not car or not car.model.mount:
            return f"{hero.name} is in no vehicle with a weapon mount."
        if reason := cannot_act(game, hero):
            return reason
        if not self.gun:
            return cannot_carry(hero, car.gun, 1) if car.gun else "The mount is empty."
        if car.gun:
            return f"The mount holds {car.gun.name}."
        if reason := lacks(hero, self.gun):
            return reason
        return None if hero.items[self.gun].kind == "ranged" else "A mount holds a gun."

    def run(self, table: Play) -> None:
        hero = table.game.the(self.actor, Hero)
        car = table.game.cars[hero.vehicle]
        if gun := car.gun:
            table.emit(GunMounted(car.name, None))
            table.emit(Wielded(hero.name, ""))
            receive(table, hero, gun)
        else:
            table.emit(GunMounted(car.name, part_with(table, hero, self.gun, 1, "")))
