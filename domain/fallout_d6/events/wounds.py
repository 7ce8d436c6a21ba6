"""Damage, Wound Levels and Crippled locations."""

from ...encounter import Died, Downed
from ...events import Change, Event, Modifiers
from ...game import Game
from ..state.car import Car
from ..state.codes import Code
from ..state.fighter import Fighter
from ..state.levels import Wound
from ..state.wasteland import Wasteland
from .rolls import working


class Harmed(Event):
    who: str
    damage: int
    code: Code

    def tell(self) -> str:
        rolled = f" ({self.code})" if self.code.dice else ""
        return f"The GM deals {self.damage} damage{rolled} to {self.who}."


class DamageResisted(Event):
    who: str
    damage: int
    modifiers: Modifiers
    roll: int | None
    """A vehicle makes none."""
    armour: int
    through: int

    def tell(self) -> str:
        added = f" ({working(self.modifiers).removeprefix(', ')})" if self.modifiers else ""
        means = [] if self.roll is None else [f"a resistance roll of {self.roll}"]
        if self.armour or not means:
            means.append(f"{self.armour} armour")
        return (
            f"{self.who} meets {self.damage} damage{added} with {' and '.join(means)}: "
            f"{self.through} gets through."
        )


class DamageTaken(Change):
    amount: int
    bp: int
    """What is left."""
    location: str = ""
    """Where it was aimed."""

    def apply(self, fighter: Fighter) -> None:
        fighter.injury += fighter.bp - self.bp
        fighter.bp = self.bp
        if location := self.location:
            fighter.aimed_damage[location] = fighter.aimed_damage.get(location, 0) + self.amount

    def tell(self) -> str:
        where = f" to the {self.location}" if self.location else ""
        return f"{self.who} takes {self.amount} damage{where} and has {self.bp} BP."


class WoundLevelChanged(Change):
    level: Wound
    eased: bool = False

    def apply(self, fighter: Fighter) -> None:
        fighter.wound = self.level
        fighter.sum_up_condition()

    def tell(self) -> str:
        if self.eased and self.level != "Unhurt":
            return f"{self.who}'s Wound Level eases to {self.level}."
        return f"{self.who} is {self.level}."


class KnockedOut(Downed):
    def tell(self) -> str:
        return f"{self.who} collapses."


class Killed(Died):
    at: int
    """On the game's clock, from which the hour for a rescue runs."""

    def apply(self, game: Game) -> None:
        super().apply(game)
        fighter = game.the(self.who, Fighter)
        fighter.wound, fighter.died_at, fighter.rescuers = "Dead", self.at, ()
        # A fusion core goes on overheating.
        fighter.effects = {it: span for it, span in fighter.effects.items() if it == "overheating"}
        fighter.sum_up_condition()


class LocationCrippled(Change):
    location: str
    count: int = 1
    """How many times it is now Crippled: once or twice."""

    def apply(self, fighter: Fighter) -> None:
        fighter.cripple(self.location, self.count)

    def tell(self) -> str:
        return f"{self.who} is Crippled in the {self.location}{', again' * (self.count > 1)}."


class WeaponDropped(Change):
    weapon: str

    def apply(self, fighter: Fighter) -> None:
        fighter.held = ""
        fighter.sum_up_gear()

    def tell(self) -> str:
        return f"{self.who} drops the {self.weapon}."


class Fell(Change):
    def apply(self, fighter: Fighter) -> None:
        fighter.grounded = True

    def tell(self) -> str:
        return f"{self.who} falls to the ground."


class VehicleWrecked(Change):
    wrecked: bool

    def apply(self, car: Car) -> None:
        car.wrecked, car.exploded = self.wrecked, False
        car.effects.clear()

    def tell(self) -> str:
        return f"The {self.who} {'is wrecked' if self.wrecked else 'runs again'}."


class Exploded(Event):
    who: str
    damage: int

    def apply(self, game: Wasteland) -> None:
        if car := game.find(self.who, Car):
            car.exploded = True

    def tell(self) -> str:
        return f"{self.who} goes up in a nuclear blast of {self.damage} damage."
