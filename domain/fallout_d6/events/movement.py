"""Walking, flying and riding."""

from ...events import Change, Event
from ...kit.crew import crew_of
from ..state.car import Car
from ..state.fighter import Fighter
from ..state.wasteland import Wasteland


class Moved(Event):
    who: str
    start: int
    position: int

    def apply(self, game: Wasteland) -> None:
        fighter = game.fighters[self.who]
        fighter.position, fighter.cover = self.position, "none"
        if fight := game.fight_of(fighter):
            fight.moved.add(self.who)

    def tell(self) -> str:
        return f"{self.who} moves {abs(self.position - self.start)} m, to {self.position} m."


class TookOff(Change):
    def apply(self, fighter: Fighter) -> None:
        fighter.grounded = False

    def tell(self) -> str:
        return f"{self.who} takes to the air again."


class Boarded(Event):
    who: str
    vehicle: str

    def apply(self, game: Wasteland) -> None:
        car = game.the(self.vehicle, Car)
        car.crew.append(self.who)
        fighter = game.fighters[self.who]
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

    def apply(self, game: Wasteland) -> None:
        car = game.the(self.vehicle, Car)
        for body in (car, *crew_of(game, car, Fighter)):
            body.position = self.position
        if fight := game.fight_of(game.fighters[self.who]):
            fight.moved.add(self.vehicle)

    def tell(self) -> str:
        return f"{self.who} drives the {self.vehicle} to {self.position} m."
