"""Healing, cures and rescues."""

from ...events import Change
from ...text.names import counted
from ..state.car import Body, Car
from ..state.fighter import Fighter
from .time import EffectEnded


class Healed(Change):
    amount: int
    bp: int
    injury: int

    def apply(self, fighter: Fighter) -> None:
        fighter.bp, fighter.injury = self.bp, self.injury

    def tell(self) -> str:
        return f"{self.who} gets {counted(self.amount, 'point')} of healing and has {self.bp} BP."


class LocationCured(Change):
    location: str

    def apply(self, fighter: Fighter) -> None:
        fighter.cripple(self.location, 0)
        fighter.aimed_damage.pop(self.location, None)

    def tell(self) -> str:
        return f"{self.who} is no longer Crippled in the {self.location}."


class AimedDamageHealed(Change):
    """With every wound healed, no location carries damage towards its crippling."""

    def apply(self, fighter: Fighter) -> None:
        fighter.aimed_damage.clear()


class MedicineUsed(Change):
    item: str
    patient: str

    def apply(self, fighter: Fighter) -> None:
        fighter.stock[self.item] -= 1

    def tell(self) -> str:
        on = "" if self.patient == self.who else f" on {self.patient}"
        return f"{self.who} uses the {self.item}{on}."


class Treated(Change):
    """A treatment that is given once a day."""

    treatment: str
    day: int

    def apply(self, patient: Body) -> None:
        patient.treated[self.treatment] = self.day


class VehicleRepaired(Change):
    amount: int

    def apply(self, car: Car) -> None:
        car.health += self.amount

    def tell(self) -> str:
        return f"The {self.who} regains {self.amount} BP."


class RescueTried(Change):
    rescuer: str
    revived: bool

    def apply(self, fighter: Fighter) -> None:
        fighter.rescuers += (self.rescuer,)
        fighter.dead = not self.revived

    def tell(self) -> str:
        return f"{self.rescuer} {'brings' if self.revived else 'cannot bring'} {self.who} back."


class CountdownStopped(EffectEnded):
    def tell(self) -> str:
        return f"{self.who} will not explode after all."
