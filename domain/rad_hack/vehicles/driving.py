"""Getting into vehicles, driving them and ramming."""

from ...commands import Action, Command
from ...events import Event
from ...kit.crew import cannot_board
from ..book.effects import Effect
from ..combat.moving import Goal, cannot_head, is_offered, travel
from ..core.d20 import passes
from ..core.modifiers import ADVANTAGE, GRANTED, RAMMING, Granted, Situation
from ..core.ranges import approach, gap, range_name
from ..core.seats import alight, seat, set_moving
from ..core.sides import opponents
from ..core.turns import (
    MOVE,
    cannot_act,
    cannot_attack,
    elsewhere,
    end_action,
    held_fast,
    out_of_turn,
    spend,
    unable,
    under_orders,
)
from ..effects.scene import Scene
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.vehicle import Car, Ride, Target, body
from ..state.wasteland import Play, Wasteland
from ..world.clock import burn_fuel


class Rammed(Event):
    who: str
    target: str

    def tell(self) -> str:
        return f"{self.who} rams {self.target}."


class Board(Action):
    """Get into a vehicle, with the turn's move. The first aboard drives; `wheel` takes over."""

    verb = "board"

    vehicle: Ride
    wheel: bool = False

    def check(self, game: Wasteland) -> str | None:
        rider, car = game.get(self.actor, Fighter), game.get(self.vehicle, Car)
        if car.wreck:
            return f"{car.name} has crashed."
        changes_seats = self.wheel and rider.name in car.crew[1:]
        if reason := None if changes_seats else self._cannot_get_in(game, rider, car):
            return reason
        reason = under_orders(rider) or (rider.encounter and unable(rider, "moves"))
        return reason or out_of_turn(game, rider)

    def as_option(self, game: Wasteland) -> Command | None:
        """The options seat only characters, and take the wheel from nobody."""
        rider, car = game.fighters[self.actor], game.cars[self.vehicle]
        vacant = not car.driver(game)
        if (
            type(rider) is not Hero
            or rider.vehicle not in ("", car.name)
            or (self.wheel and not vacant)
        ):
            return None
        return Board(self.actor, self.vehicle, bool(rider.vehicle))

    def _cannot_get_in(self, game: Wasteland, rider: Fighter, car: Car) -> str | None:
        if reason := cannot_board(game, rider, car, car.model.seats):
            return reason
        if rider.encounter and (MOVE in rider.spent or held_fast(rider) or gap(rider, car) > 1):
            return "Boarding is the turn's move, to a vehicle Close or Nearby."
        return elsewhere(game, rider, car)

    def run(self, table: Play) -> None:
        rider, car = table.game.fighters[self.actor], table.game.cars[self.vehicle]
        if rider.vehicle != car.name:
            spend(table, rider, MOVE)
        seat(table, rider, car, self.wheel)


class Alight(Action):
    """Get out of a vehicle."""

    verb = "alight"

    def check(self, game: Wasteland) -> str | None:
        rider = game.get(self.actor, Fighter)
        return out_of_turn(game, rider) if rider.vehicle else f"{rider.name} is in no vehicle."

    def as_option(self, game: Wasteland) -> Command | None:
        return self if is_stranded(game, game.fighters[self.actor]) else None

    def run(self, table: Play) -> None:
        alight(table, table.game.fighters[self.actor])


def cannot_drive(game: Wasteland, driver: Fighter) -> str | None:
    car = game.cars[driver.vehicle] if driver.vehicle else None
    if car is None or car.driver(game) is not driver:
        return f"{driver.name} is at the wheel of no vehicle."
    if car.model.towed:
        return f"{car.name} must be towed."
    if not car.fuel:
        return f"{car.name} is out of fuel."
    return unable(driver)


def is_stranded(game: Wasteland, rider: Fighter) -> bool:
    """Whether their vehicle is going nowhere. Only then is getting out of it an option."""
    driver = game.cars[rider.vehicle].driver(game)
    return driver is None or bool(cannot_drive(game, driver))


def _set_off(table: Play, driver: Fighter) -> Car:
    car = table.game.cars[driver.vehicle]
    if not car.moving:
        set_moving(table, car, True)
        burn_fuel(table, car)
    return car


class Drive(Action):
    """Drive towards somebody or away, as the turn's action, or just set off. `daring` tests DEX
    for one range more, and a failure gets nowhere. Anybody can drive."""

    verb = "drive"

    goal: Goal = ""
    away: bool = False
    daring: bool = False
    rough: bool = False
    edge: Granted = None

    def check(self, game: Wasteland) -> str | None:
        driver = game.get(self.actor, Fighter)
        if reason := cannot_drive(game, driver) or out_of_turn(game, driver):
            return reason
        if self.daring and type(driver) is not Hero:
            return "Creatures make no tests, and so no daring manoeuvres."
        return cannot_head(game, driver, self.goal, self.away) if self.goal or self.away else None

    def as_option(self, game: Wasteland) -> Command | None:
        """The ground is the GM's to tell, and a plain drive is enough to reach most foes."""
        chase = not self.daring and is_offered(game, self.actor, self.goal, False)
        return self if not self.rough and (self.away or chase) else None

    def run(self, table: Play) -> None:
        driver = table.game.fighters[self.actor]
        car = _set_off(table, driver)
        steps = car.model.speed
        if self.daring:
            tags = ("terrain",) if self.rough else ()
            stunt = Situation("DEX", "manoeuvre", own=tags, edges=GRANTED[self.edge])
            steps = steps + 1 if passes(table, driver, stunt) else 0
        if steps and (self.goal or self.away):
            travel(table, car, driver, self.goal, steps)
        end_action(table, driver)


class Park(Action):
    """Bring a vehicle to a stop."""

    verb = "park"

    def check(self, game: Wasteland) -> str | None:
        driver = game.get(self.actor, Fighter)
        car = game.find(driver.vehicle, Car)
        if not car or car.driver(game) is not driver or not car.moving:
            return f"{driver.name} drives no moving vehicle."
        return cannot_act(game, driver)

    def run(self, table: Play) -> None:
        game = table.game
        set_moving(table, game.cars[game.fighters[self.actor].vehicle], False)


class Ram(Action):
    """Drive into something smaller. It is an attack on DEX, with the vehicle's damage."""

    verb = "ram"

    target: Target
    edge: Granted = None

    def check(self, game: Wasteland) -> str | None:
        driver, target = game.get(self.actor, Fighter), body(game, self.target)
        if reason := cannot_drive(game, driver) or out_of_turn(game, driver):
            return reason
        car = game.cars[driver.vehicle]
        if not car.model.ram:
            return f"{car.name} cannot ram."
        if type(target) is Car:
            if not car.outsizes(target):
                return f"Ramming hurts only what is smaller, and {target.name} is not."
        elif target.vehicle:
            return f"{target.name} is aboard {target.vehicle}: ram that."
        if gap(car, target) > car.model.speed:
            far = range_name(gap(car, target))
            return f"{target.name} is {far}: too far for {car.name} to ram."
        return cannot_attack(game, driver, target) or elsewhere(game, driver, target)

    def as_option(self, game: Wasteland) -> Command | None:
        """The options ram only opponents and their vehicles."""
        foes = opponents(game, game.fighters[self.actor])
        return self if self.target in [it.vehicle or it.name for it in foes] else None

    def run(self, table: Play) -> None:
        game = table.game
        driver, target = game.fighters[self.actor], body(game, self.target)
        car = _set_off(table, driver)
        approach(table, car, target, car.model.speed)
        table.emit(Rammed(car.name, target.name))
        edges = GRANTED[self.edge] + (
            (("rolling over it", ADVANTAGE),) if car.rolls_over(target) else ()
        )
        scene = Scene(table, driver, car.name, target, "DEX", edges, feat=(RAMMING,))
        scene.attack("melee", (Effect(damage=car.model.ram),), [target])
        end_action(table, driver)
