"""Vehicles: riding, driving, and the countdown that starts at 0 BP."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Final

from msgspec import field

from ..aggregates import Arrival, Vehicle
from ..commands import After, Pick, any_of
from ..events import Change, Event
from ..refusal import AgainstTheRules
from ..sheet import Gauge, Row, Section, Sheet
from ..text.names import listed
from .effects import ROUND, Effect, EffectBegan, Span, duration
from .fighter import Cover, Fighter
from .pools import pool_of
from .rolls import check, require_usable
from .tables import Count, Position, Positive
from .turns import Deed, actor_of, require_reach, spend_action, turn_of
from .wounds import Blow, get_through

if TYPE_CHECKING:
    from .game import Fallout, FalloutTable

RUNNING_CAP: Final = 4
_BODY_POINTS: Final = {"bp": "health", "max_bp": "full_health"}
"""What this game calls the numbers that every vehicle has."""


class Car(Vehicle, kw_only=True):
    sealed: ClassVar[bool] = False
    FIELDS = {
        "bp": Count,
        "max_bp": Positive,
        "armour": Count,
        "move": Positive,
        "position": Position,
    }
    cover: ClassVar[Cover] = "none"

    armour: int
    move: int
    position: int
    wrecked: bool = False
    """Its countdown has run or been stopped, and does not start again until it is repaired."""
    exploded: bool = False
    effects: dict[Effect, Span] = field(default_factory=dict[Effect, Span])
    treated: dict[str, int] = field(default_factory=dict[str, int])

    def read(self, field: str) -> Any:
        return super().read(_BODY_POINTS.get(field, field))

    def write(self, field: str, value: Any) -> None:
        super().write(_BODY_POINTS.get(field, field), value)

    def fault(self) -> str | None:
        if self.health > self.full_health:
            return f"{self.name}'s BP are at most max_bp, which is {self.full_health}."
        return None

    def strike(self, table: FalloutTable, blow: Blow) -> None:
        """A vehicle has no Endurance, so its armour alone resists."""
        resisted = get_through(blow, self.name, None, self.armour)
        table.emit(resisted)
        self.lose_health(table, resisted.through)
        self.settle(table)

    def settle(self, table: FalloutTable) -> None:
        for who in self.crew:
            if table.game.named[who].position != self.position:
                table.emit(CarriedAlong(who, self.name, self.position))
        if self.wrecked == (not self.health):
            return
        table.emit(VehicleWrecked(self.name, not self.health))
        if self.wrecked:
            now, rounds = table.game.clock, table.die(self.name, "countdown", 6) + 1
            table.emit(EffectBegan(self.name, "overheating", now, now + rounds * ROUND))

    def sheet(self, game: Fallout) -> Sheet:
        state = ["exploded"] if self.exploded else ["wrecked"] * self.wrecked
        state += [f"{it} ({duration(span.end - game.clock)})" for it, span in self.effects.items()]
        rows = [Row(it.capitalize(), self.read(it), it) for it in ("armour", "move", "position")]
        numbers = Section("Numbers", (*rows, Row("Aboard", listed(self.crew))))
        bp = Gauge("BP", self.health, self.full_health, "bp")
        return Sheet(self.name, "vehicle", f"at {self.position} m", (bp,), tuple(state), (numbers,))


class CarArrived(Arrival):
    bp: int
    armour: int
    move: int
    position: int

    def build(self) -> Car:
        return Car(
            name=self.who,
            health=self.bp,
            full_health=self.bp,
            armour=self.armour,
            move=self.move,
            position=self.position,
        )

    def tell(self) -> str:
        return f"The {self.who} stands at {self.position} m, with {self.bp} BP."


class VehicleWrecked(Change):
    wrecked: bool

    def apply(self, car: Car) -> None:
        car.wrecked, car.exploded = self.wrecked, False
        car.effects.clear()

    def tell(self) -> str:
        return f"The {self.who} {'is wrecked' if self.wrecked else 'runs again'}."


class Boarded(Event):
    who: str
    vehicle: str

    def apply(self, game: Fallout) -> None:
        car: Car = game.named[self.vehicle]
        car.crew.append(self.who)
        fighter: Fighter = game.named[self.who]
        fighter.position, fighter.cover = car.position, "none"

    def tell(self) -> str:
        return f"{self.who} boards the {self.vehicle}."


class CarriedAlong(Change):
    """The GM has moved a vehicle with this character aboard."""

    vehicle: str
    position: int

    def apply(self, fighter: Fighter) -> None:
        fighter.position = self.position

    def tell(self) -> str:
        return f"{self.who} goes with the {self.vehicle} to {self.position} m."


class Alighted(Change):
    character: str

    def apply(self, car: Car) -> None:
        car.crew.remove(self.character)

    def tell(self) -> str:
        return f"{self.character} gets out of the {self.who}."


class Driven(Event):
    who: str
    vehicle: str
    position: int

    def apply(self, game: Fallout) -> None:
        for name in (self.vehicle, *game.named[self.vehicle].crew):
            game.named[name].position = self.position
        if encounter := game.named[self.who].encounter:
            game.named[encounter].moved.add(self.vehicle)

    def tell(self) -> str:
        return f"{self.who} drives the {self.vehicle} to {self.position} m."


def _targets(game: Fallout, _: Mapping[str, Any]) -> Iterable[str]:
    return [it.name for it in (*game.each(Fighter), *game.each(Car))]


Target = Annotated[str, Pick("target", _targets)]


def target_named(game: Fallout, name: str) -> Fighter | Car:
    return game.get(name, Car) if type(game.named.get(name)) is Car else game.get(name, Fighter)


def vehicle_of(game: Fallout, fighter: Fighter) -> Car | None:
    for it in game.named.values():
        if type(it) is Car and fighter.name in it.crew:
            return it
    return None


def leave_if_elsewhere(table: FalloutTable, fighter: Fighter) -> None:
    """A passenger whom the GM has put in another place is no longer aboard."""
    car = vehicle_of(table.game, fighter)
    if car and car.position != fighter.position:
        table.emit(Alighted(car.name, fighter.name))


def run_difficulty(game: Fallout, metres: int, move: int) -> int:
    """5 for each multiple of Move beyond the first."""
    if game.house.cap_running and metres > RUNNING_CAP * move:
        raise AgainstTheRules(f"A round covers at most {RUNNING_CAP * move} m: four Moves.")
    return 5 * ((metres - 1) // move)


def _aboard(game: Fallout, deed: Deed, leaving: bool = False) -> tuple[Fighter, Car]:
    fighter = actor_of(game, deed)
    turn_of(game, fighter, "retreating" if leaving else "other")
    if not (car := vehicle_of(game, fighter)):
        raise AgainstTheRules(f"{fighter.name} is aboard no vehicle.")
    return fighter, car


class Board(Deed):
    """Get into a vehicle."""

    verb = "board"

    vehicle: Annotated[str, any_of(Car, "vehicle")]

    def prepare(self, game: Fallout) -> Fighter:
        fighter, car = actor_of(game, self), game.get(self.vehicle, Car)
        turn_of(game, fighter)
        require_reach(fighter, car)
        if aboard := vehicle_of(game, fighter):
            raise AgainstTheRules(f"{self.actor} is already aboard the {aboard.name}.")
        return fighter

    def run(self, table: FalloutTable) -> None:
        fighter = self.prepare(table.game)
        table.emit(Boarded(self.actor, self.vehicle))
        spend_action(table, fighter)


class Alight(Deed):
    """Get out of a vehicle."""

    verb = "get out"

    def prepare(self, game: Fallout) -> tuple[Fighter, Car]:
        return _aboard(game, self, leaving=True)

    def run(self, table: FalloutTable) -> None:
        fighter, car = self.prepare(table.game)
        table.emit(Alighted(car.name, self.actor))
        spend_action(table, fighter)


class Drive(Deed):
    """Drive to a position. In a fight, going beyond the vehicle's Move takes a drive roll."""

    verb = "drive"

    position: Annotated[Position, After("to")]

    def prepare(self, game: Fallout) -> tuple[Fighter, Car, int]:
        fighter, car = _aboard(game, self)
        if car.wrecked:
            raise AgainstTheRules(f"The {car.name} is wrecked.")
        if not fighter.encounter:
            return fighter, car, 0
        if car.name in game.named[fighter.encounter].moved:
            raise AgainstTheRules(f"The {car.name} has already moved this round.")
        difficulty = run_difficulty(game, abs(self.position - car.position), car.move)
        require_usable(game, fighter, "drive", False, 0)
        return fighter, car, difficulty

    def run(self, table: FalloutTable) -> None:
        (fighter, car, difficulty), goal = self.prepare(table.game), self.position
        pool = pool_of(table.game, fighter, "drive")
        if difficulty > 0 and not check(table, fighter, "driving", pool, difficulty):
            goal = car.position + (car.move if goal > car.position else -car.move)
        table.emit(Driven(self.actor, car.name, goal))
        spend_action(table, fighter)
